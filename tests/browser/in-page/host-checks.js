// How a tag behaves in other people's markup, in every engine. Each check returns a list of faults.

const STILL = 'effect="haze" amplitude="0"';
const [GREEN, BLUE] = ["0,255,0,255", "0,0,255,255"];
const box = (css, html = "") => `<div style="${css}">${html}</div>`;
const triggered = (attributes) =>
  `<mote-fx effect="explode" count="300" duration=".05" src="/red.png" ${attributes} style="display:block;flex:none;width:90px;height:60px"></mote-fx>`;
const column = (tag) => box("height:2000px") + tag + box("height:2000px");
const row = (tag, css = "") =>
  box(`display:flex;width:300px;overflow:auto;${css}`, box("flex:0 0 900px") + tag + box("flex:0 0 900px"));

function show(html) {
  document.body.innerHTML = html;
  for (const template of document.querySelectorAll("template"))
    template.parentNode.attachShadow({ mode: "open" }).append(template.content);
  return one().ready;
}

/** Nothing if it comes true, or else the fault. */
async function eventually(fault, isMet) {
  for (let frames = 0; frames < 300; frames++) {
    if (await isMet()) return [];
    await ticks(1);
  }
  return [fault];
}

const SCROLLERS = {
  "a body that only seems to scroll": (tag) => `<style>body{height:100vh;overflow-x:hidden}</style>${column(tag)}`,
  "a body that scrolls": (tag) => `<style>html,body{height:100%;margin:0;overflow-x:hidden}</style>${column(tag)}`,
  "a wrapper that overflows by accident": (tag) =>
    box(
      "overflow-x:hidden;position:relative",
      column(tag) + box("position:absolute;bottom:-30px;height:9px;width:9px"),
    ),
  "a scroller in a shadow root": (tag) =>
    `<div><template>${box("height:300px;overflow:auto", "<slot></slot>")}</template>${column(tag)}</div>`,
  "a sideways scroller": (tag) => row(tag),
  "a sideways scroller from right to left": (tag) => row(tag, "direction:rtl"),
  "a chat that starts at its end": (tag) =>
    box("display:flex;flex-direction:column-reverse;height:300px;overflow:auto", box("flex:none", column(tag))),
};

/** Drags the mouse to the left, and ends as a browser does, with a click. */
function drag(target, from = target.getBoundingClientRect()) {
  const at = { bubbles: true, composed: true, cancelable: true, clientY: from.y + from.height / 2 };
  const pointer = { ...at, isPrimary: true, pointerType: "mouse" };
  target.dispatchEvent(new PointerEvent("pointerdown", { ...pointer, clientX: from.right - 4 }));
  target.dispatchEvent(new PointerEvent("pointerup", { ...pointer, clientX: from.right - 80 }));
  target.dispatchEvent(new MouseEvent("click", at));
}

export const hostChecks = {
  async "sparks round an inline button lie on it, and change no layout"() {
    const button = '<button style="display:inline-block;margin:9px">Buy</button>';
    const layout = () =>
      JSON.stringify([
        one("button").getBoundingClientRect(),
        one("div").offsetHeight,
        document.documentElement.scrollWidth,
      ]);
    const faults = [];
    for (const css of ["text-align:right", "display:flex;justify-content:end"]) {
      document.body.innerHTML = box(css, `Or <span>${button}</span>`);
      const plain = layout();
      await show(box(css, `Or <mote-fx effect="emitter" preset="sparks" from="outline">${button}</mote-fx>`));
      const [own, drawn] = [one("button"), canvasOf(one())].map((each) => each.getBoundingClientRect());
      const miss = Math.hypot(
        own.left + own.right - drawn.left - drawn.right,
        own.top + own.bottom - drawn.top - drawn.bottom,
      );
      if (layout() !== plain || miss > 1 || drawn.width < own.width + 200) faults.push([css, layout(), plain, miss]);
    }
    return faults;
  },

  async "triggers follow whatever really scrolls"() {
    const faults = [];
    for (const [name, around] of Object.entries(SCROLLERS)) {
      await show(around(triggered('trigger="scroll"') + triggered('trigger="visible" run="in"')));
      const [scrolled, entering] = document.querySelectorAll("mote-fx");
      const progress = () => scrolled.params.progress;
      scrolled.scrollIntoView({ block: "center", inline: "center" });
      faults.push(
        ...(await eventually(`${name}: no entrance`, () => entering.params.progress === 0 && progress() < 0.02)),
      );
      scrolled.scrollIntoView({ block: "start", inline: "start" });
      faults.push(...(await eventually(`${name}: no run`, () => progress() > 0.3)));
      scrollTo(0, 0);
    }
    return faults;
  },

  async "slides that wait for a lazy loader load"() {
    await show(`<mote-fx ${STILL} sequence interval="1" paused><img src="/red.png">
      <img data-src="/green.png" src="data:image/gif;base64,R0lGODlhAQABAAAAACw=">
      <picture><source data-srcset="/blue.png 60w" data-sizes="auto"><img></picture></mote-fx>`);
    const colors = [];
    for (const time of [2.5, 4.5]) colors.push(await Promise.race([colorOf(one(), time), ticks(300)]));
    return `${colors}` === `${[GREEN, BLUE]}` ? [] : colors;
  },

  async "the real content prints, and the effect then returns"() {
    await show(`<mote-fx ${STILL}><img src="/red.png"></mote-fx><mote-fx ${STILL} capture><h1>Words</h1></mote-fx>`);
    const [picture, words] = document.querySelectorAll("mote-fx");
    await words.ready;
    const state = () => [
      getComputedStyle(one("img")).objectPosition === "50% 50%",
      getComputedStyle(words.shadowRoot.querySelector("slot")).opacity === "1",
      getComputedStyle(canvasOf(picture)).visibility === "hidden",
    ];
    dispatchEvent(new Event("beforeprint"));
    const printed = state();
    dispatchEvent(new Event("afterprint"));
    return printed.every(Boolean) && !state().some(Boolean) ? [] : [[printed, state()]];
  },

  async "dust is at its element, in a frame too, and is in no copy of the body"() {
    document.body.innerHTML = '<iframe style="margin:70px;border:0"></iframe>';
    await ticks(3);
    const page = one("iframe").contentDocument;
    page.body.innerHTML = '<p style="margin:30px;width:60px;background:red">Dust</p>';
    const element = page.querySelector("p");
    const run = new AbortController();
    motefx.dissolve(element, { duration: 50, params: { count: 100 }, signal: run.signal }).catch(() => {});
    const faults = await eventually("no dust in the frame", () => page.querySelector("mote-fx"));
    const [dust, own] = [page.querySelector("mote-fx") ?? one(), element].map((each) => each.getBoundingClientRect());
    if (Math.abs(dust.x + dust.width / 2 - own.x - own.width / 2) > 2) faults.push("the dust is elsewhere");
    if (page.body.querySelector("mote-fx") || document.body.querySelector("mote-fx")) faults.push("it is in the body");
    run.abort();
    return faults;
  },

  async "a morph into the server's markup takes nothing away"() {
    await show(`${triggered('trigger="click"')}<canvas width="40" height="30"></canvas>`);
    const mounted = motefx.mount(one("canvas"), { effect: "bokeh", paused: true });
    await mounted.ready;
    one().removeAttribute("tabindex");
    one("canvas").removeAttribute("style");
    const faults = await eventually("lost", () => one().tabIndex === 0 && one("canvas").style.contain);
    mounted.destroy();
    return faults;
  },

  async "a picture that a view transition moves shows itself meanwhile"() {
    if (!CSS.supports("selector(:active-view-transition)")) return [];
    await show(`<style>::view-transition-group(*){animation-duration:600s}</style>
      <mote-fx ${STILL}><img src="/red.png" style="view-transition-name:hero"></mote-fx>`);
    await ticks(3);
    const isReal = () => getComputedStyle(one("img")).objectPosition === "50% 50%";
    let wasCapturedReal;
    const transition = document.startViewTransition(() => {
      wasCapturedReal = isReal();
    });
    await transition.ready;
    transition.skipTransition();
    return [...(wasCapturedReal ? [] : ["it flies empty"]), ...(await eventually("it stays", () => !isReal()))];
  },

  async "fields and text keep their drags, and a swipe is no click"() {
    await show(`<mote-fx ${STILL} sequence controls step="0" style="display:block;width:300px" onclick="this.title='clicked'">
      <div><input type="range"><p><span>Some words to select</span></p><div role="slider">Knob</div>
      <pre style="overflow:auto;height:20px">${"wide ".repeat(40)}</pre><figure style="margin:0"><img src="/red.png" width="200" height="20"></figure></div>
      <h1>Next</h1></mote-fx>`);
    await eventually("", () => one().shadowRoot.querySelector(".next:not([hidden])"));
    const faults = [];
    for (const selector of ["input", "span", "[role=slider]", "pre", "img"]) {
      one().title = "";
      drag(one(selector));
      const hasTurned = one().getAttribute("step") === "1";
      if (hasTurned !== (selector === "img") || hasTurned === !!one().title) faults.push(selector);
    }
    return faults;
  },

  async "a carousel waits under the mouse"() {
    await show(
      `<mote-fx ${STILL} sequence controls interval="1" speed="20"><img src="/red.png"><img src="/blue.png"></mote-fx>`,
    );
    let changes = 0;
    one().addEventListener("change", () => changes++);
    await until(() => changes);
    one().dispatchEvent(new PointerEvent("pointerenter", { pointerType: "mouse" }));
    const startS = one().currentTime;
    changes = 0;
    // A still effect stops its clock while the loop waits.
    for (let frames = 0; frames < 40 && one().currentTime < startS + 12; frames++) await ticks(1);
    const faults = changes > 1 || one().paused ? [{ changes }] : [];
    one().dispatchEvent(new PointerEvent("pointerleave", { pointerType: "mouse" }));
    return [...faults, ...(await eventually("it does not go on", () => changes > 2))];
  },

  async "an animated picture moves, however it is given"() {
    const gif = await fetch("/steps.gif");
    if (!window.ImageDecoder || !gif.ok) return [];
    const image = Object.assign(new Image(), { src: "/steps.png" });
    const steps = [];
    for (const source of [
      { src: "/steps.gif" },
      { source: await gif.blob() },
      { src: "/steps.png" },
      { source: image },
    ])
      steps.push(stepOf(await shoot(Object.assign(add({ effect: "haze", amplitude: 0 }), source), { time: 1.3 })));
    return steps.every((step) => step === 6) ? [] : steps;
  },
};
