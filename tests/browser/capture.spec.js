import { expect, screenshot, test } from "./fixtures.js";
import { serveHtmlFiles } from "./html-routes.js";
import { CELL, PIECES } from "./in-page/html.js";
import { crop, difference, pixelAt, share } from "./in-page/pixels.js";

const STILL = 'effect="explode" progress="0" pointer="0"';
const isRed = (r, g, b) => r > 200 && g < 60 && b < 60;

test("a capture of each of many pieces of HTML is what the screen shows", async ({ open, page, server }) => {
  const [names, other] = [Object.keys(PIECES), await serveHtmlFiles(server)];
  await page.setViewportSize({ width: 1464, height: 1220 });
  await open();
  const corners = await page.evaluate(
    async ([names, origin]) => {
      window.html = await import("/in-page/html.js");
      window.cells = await html.layOut(names, origin);
      return cells.map((cell) => [cell.offsetLeft, cell.offsetTop]);
    },
    [names, other.origin],
  );
  const screen = await screenshot(page);
  const captures = await page.evaluate(async () => {
    const all = [];
    for (const cell of cells) all.push(new Uint8Array((await html.captureOf(cell)).data));
    return all;
  });
  other.close();
  expect(await page.evaluate(() => window.loads)).toBe(1);
  const means = captures.map((data, index) => [
    names[index],
    difference({ width: CELL[0], height: CELL[1], data }, crop(screen, ...corners[index], CELL)).mean,
  ]);
  expect(means.length).toBeGreaterThanOrEqual(25);
  // A cell is mostly white, so the promised mean of 3 would let a missing word through.
  expect(means.filter(([name, mean]) => mean > (name === "a scrolled table" ? 3 : 0.6))).toEqual([]);
});

test("a password's letters are nowhere in a capture, and 8,000 lines cost what their window does", async ({
  open,
  page,
}) => {
  await open(
    '<form><input type="password" value="attribute-secret"></form><div style="height:200px;overflow:auto"></div>',
  );
  const result = await page.evaluate(async () => {
    const written = [];
    const { serializeToString } = XMLSerializer.prototype;
    XMLSerializer.prototype.serializeToString = function (node) {
      written.push(serializeToString.call(this, node));
      return written.at(-1);
    };
    const capture = (source) => Object.assign(add({ effect: "explode", progress: 0 }), { source }).snapshot();
    one("input").value = "typed-secret";
    await capture(one("form"));
    const [hasSecret, growth] = [written.at(-1).includes("secret"), []];
    for (const wrap of [
      (lines) => `<p>${lines.join("<p>")}`,
      (lines) => `<pre>${lines.join("\n")}</pre>`,
      (lines) => `<b>${lines.join("</b><br><b>")}`,
    ]) {
      const lengths = [];
      for (const count of [80, 8000]) {
        one("div").innerHTML = wrap(Array.from({ length: count }, (_, at) => `line ${at}`));
        one("div").scrollTop = one("div").scrollHeight / 2;
        await capture(one("div"));
        lengths.push(written.at(-1).length);
        one().remove();
      }
      growth.push(lengths[1] / lengths[0]);
    }
    return { hasSecret, growth: Math.max(...growth), isWindow: /line 400\d/.test(written.at(-1)) };
  });
  expect(result).toMatchObject({ hasSecret: false, isWindow: true });
  expect(result.growth).toBeLessThan(1.3);
});

test("a capture lets the page run, and is right even if that scrolls or rewrites it meanwhile", async ({
  open,
  page,
}) => {
  await open(`<div style="height:3000px"><section style="display:flex;flex-wrap:wrap;width:200px"></section></div>`);
  const results = await page.evaluate(async () => {
    const [section, results] = [one("section"), []];
    const fill = (color) => {
      section.innerHTML = `<i style="width:20px;height:20px;background:${color}"></i>`.repeat(100);
    };
    // Every slice is over as soon as it starts, whatever this machine's speed.
    const [now, { cloneNode }] = [performance.now.bind(performance), Node.prototype];
    let [copied, onTurn] = [0];
    performance.now = () => now() + copied * 100;
    Node.prototype.cloneNode = function (...args) {
      if (this.localName === "i" && ++copied % 100 === 10) setTimeout(onTurn);
      return cloneNode.apply(this, args);
    };
    for (const disturb of [() => scrollTo(0, 900), () => fill("blue")]) {
      let copiedThen;
      scrollTo(0, 0);
      fill("red");
      onTurn = () => {
        onTurn = () => {};
        copiedThen = copied % 100;
        disturb();
      };
      const tag = Object.assign(add({ effect: "explode", progress: 0 }), { source: section });
      const context = new OffscreenCanvas(10, 10).getContext("2d");
      context.drawImage(await createImageBitmap(await tag.snapshot({ width: 200, height: 200 })), 0, 0, 10, 10);
      const colors = new Set(new Uint32Array(context.getImageData(0, 0, 10, 10).data.buffer));
      results.push([copiedThen, [...colors].map((color) => color.toString(16))]);
      tag.remove();
    }
    return results;
  });
  expect(results).toEqual([
    [10, ["ff0000ff"]],
    [10, ["ffff0000"]],
  ]);
});

test("captured content looks the same, stays real, and is captured again when it changes", async ({ open, page }) => {
  await page.setViewportSize({ width: 500, height: 400 });
  const content =
    '<h1 style="transition:all .2s">Ship <em>magic</em></h1>bare words <button onclick="window.clicks=1">Go</button><input aria-label="Name">';
  const layouts = [
    "display:block;padding:9px;border:3px solid;background:#fe9",
    "display:block",
    "display:flex;gap:9px;align-items:center;justify-content:end;height:120px",
  ];
  await open(
    `<style>.red h1{background:red}</style>${layouts.map((style) => `<mote-fx ${STILL} capture style="${style}">${content}</mote-fx>`).join("")}`,
    { library: false },
  );
  const plain = await screenshot(page);
  await page.evaluate(() =>
    loadLibrary().then(() => Promise.all([...document.querySelectorAll("mote-fx")].map((tag) => tag.ready))),
  );
  expect(difference(await screenshot(page), plain).mean).toBeLessThan(1);

  // Only the drawing shows, so with that gone there is only the tag's own box.
  await page.evaluate(() => one().set({ progress: 1 }));
  await expect
    .poll(async () => share(await screenshot(page, { clip: { x: 4, y: 4, width: 490, height: 100 } }), (r) => r < 200))
    .toBe(0);
  await expect(page.getByRole("heading", { name: "Ship magic" })).toHaveCount(3);
  await page.getByRole("button", { name: "Go" }).first().click();
  expect(await page.evaluate(() => window.clicks)).toBe(1);
  await page.locator("em").first().dblclick();
  expect(await page.evaluate(() => `${getSelection()}`)).toBe("magic");

  const changes = await page.evaluate(async () => {
    one().set({ progress: 0 });
    const results = [];
    for (const change of [
      () => one("em").replaceChildren("something else"),
      () => document.body.classList.add("red"),
      () => Object.assign(one("input"), { value: "typed" }).dispatchEvent(new Event("input")),
      () => Object.assign(one("input"), { value: "set by a script" }),
      () => Object.assign(one().style, { width: "200px" }),
    ]) {
      const before = await shoot(one(), { width: 200, height: 100 });
      change();
      await once(one(), "ready");
      await until(async () => difference(before, await shoot(one(), { width: 200, height: 100 })).max > 50);
      results.push(spy.errors.length);
    }
    getSelection().empty();
    return results;
  });
  expect(changes).toEqual([0, 0, 0, 0, 0]);
  await page.mouse.move(-9, -9);
  await expect.poll(() => page.evaluate(() => activity())).toMatchObject({ draws: 0, frames: 0 });
  const drawn = await screenshot(page);
  await page.evaluate(() => loseContext());
  expect(difference(await screenshot(page), drawn).mean).toBeLessThan(1);
  expect(share(drawn, isRed)).toBeGreaterThan(0.03);
});

test("where capture is impossible the content stays, a dissolve fades, and an error names the cause", async ({
  open,
  page,
  server,
}) => {
  const other = await serveHtmlFiles(server);
  other.routes.set("/red.png", server.routes.get("/red.png"));
  await open(`<mote-fx ${STILL} capture><p><img src="${other.origin}/red.png" alt=""></p></mote-fx>`);
  await page.waitForLoadState("load");
  await expect.poll(() => page.evaluate(() => outcome(one().ready))).toMatch(/^source-cors.*red\.png/);
  expect(share(await screenshot(page), isRed)).toBeGreaterThan(0.002);
  other.close();

  const headers = { "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };
  await open('<h1>Words</h1><img src="/red.png" alt=""><mote-fx class="box" effect="explode" text="Plain"></mote-fx>', {
    headers,
  });
  server.requests.length = 0;
  await page.evaluate(() => Promise.all([one().ready, motefx.dissolve(one("img"), { duration: 0.1, preset: "sand" })]));
  expect(server.requests.filter((path) => /^\/dist\/(?!motefx)/.test(path))).toEqual([]);
  const faded = await page.evaluate(async () => {
    const done = motefx.dissolve(one("h1"), { duration: 50 });
    const [fade] = one("h1").getAnimations();
    fade.playbackRate = 0;
    await until(() => fade.playState === "running");
    fade.currentTime = fade.effect.getTiming().duration / 2;
    const { opacity } = getComputedStyle(one("h1"));
    fade.playbackRate = 1;
    await done;
    return { opacity, errors: spy.errors };
  });
  expect(faded).toEqual({ opacity: "0.5", errors: [{ code: "csp", message: expect.stringContaining("img-src") }] });
});

test("the steps of a sequence may be any HTML, and the present one is real", async ({ open, page }) => {
  await open(`<style>section{display:flex;justify-content:end;background:lime}</style>
    <mote-fx effect="explode" pointer="0" sequence step="0" style="width:300px"><h1 style="margin:0">Short</h1>
    <section><h2 style="height:90px;margin:0">Tall</h2><a href="#gone" style="width:80px;background:red">Link</a></section>
    <figure style="margin:0"><img src="/blue.png" alt="" loading="lazy"><figcaption style="background:red">Caption</figcaption></figure></mote-fx><p>After</p>`);
  const show = async (step) => {
    await page.evaluate(
      (step) =>
        Object.assign(one(), { step })
          .ready.then(() => until(() => one().children[step].offsetHeight))
          .then(() => ticks(4)),
      step,
    );
    return [
      await page.evaluate(() =>
        shoot(one()).then((image) => ({ width: image.width, data: new Uint8Array(image.data) })),
      ),
      (await page.locator("p").boundingBox()).y,
    ];
  };
  const [[, firstY], [tall, tallY]] = [await show(0), await show(1)];
  expect([pixelAt(tall, 5, 80), pixelAt(tall, 290, 80)]).toEqual([
    [0, 255, 0, 255],
    [255, 0, 0, 255],
  ]);
  await expect(page.getByRole("heading")).toHaveText(["Tall"]);
  await page.getByRole("link").click();
  expect(page.url()).toContain("#gone");
  const [figure, figureY] = await show(2);
  expect([pixelAt(figure, 30, 20), pixelAt(figure, 290, 52)]).toEqual([
    [0, 0, 255, 255],
    [255, 0, 0, 255],
  ]);
  expect([tallY, figureY]).toEqual([firstY, firstY]);
});

test("the page stays put whatever its steps' margins, and the buttons of a low sequence lie apart", async ({
  open,
  page,
}) => {
  await open(`<p>Before</p><mote-fx effect="explode" sequence controls step="0"><p>One</p><h1>Two</h1>
    <div><h2>Three</h2></div><div style="display:flex"><h3>Four</h3></div></mote-fx><p id="after">After</p>`);
  const tops = await page.evaluate(async () => {
    const tops = [];
    for (const step of [0, 1, 2, 3]) {
      await Object.assign(one(), { step }).ready;
      await until(() => one().children[step].offsetHeight);
      tops.push(one("#after").offsetTop);
    }
    one().removeAttribute("step");
    return tops;
  });
  expect(new Set(tops).size).toBe(1);
  await expect(page.getByRole("button")).toHaveCount(3);
  const boxes = await Promise.all((await page.getByRole("button").all()).map((button) => button.boundingBox()));
  const lefts = boxes.map(({ x }) => x).sort((a, b) => a - b);
  expect([lefts[1] - lefts[0], lefts[2] - lefts[1]]).toEqual([48, 48]);
});

test("a tag that wraps in a line is drawn whole, and what is cut off takes no click", async ({ open, page }) => {
  await open(`<h1 style="width:300px">Make <mote-fx ${STILL} capture style="display:inline">magic things that wrap round</mote-fx> now</h1>
    <mote-fx ${STILL} capture><nav style="position:relative">Menu<a href="#" style="position:absolute;top:100%;left:0;padding:20px">Item</a></nav></mote-fx>`);
  const hit = await page.evaluate(async () => {
    await Promise.all([...document.querySelectorAll("mote-fx")].map((tag) => tag.ready));
    await ticks(9);
    const { x, y } = one("a").getBoundingClientRect();
    return document.elementFromPoint(x + 20, y + 20).localName;
  });
  expect(hit).toBe("html");
  const drawn = await screenshot(page.locator("h1"));
  await page.evaluate(() => loseContext());
  expect(difference(await screenshot(page.locator("h1")), drawn).mean).toBeLessThan(1);
});

test("a capture takes in what a component slots into it, and follows changes in shadow roots", async ({
  open,
  page,
}) => {
  await open('<div id="host"><p style="margin:0;height:40px;background:red"></p></div>');
  const colors = await page.evaluate(async (still) => {
    const root = one("#host").attachShadow({ mode: "open" });
    root.innerHTML = `<mote-fx ${still} capture style="display:block"><slot></slot></mote-fx>`;
    const tag = root.firstChild;
    const colors = [await colorOf(tag)];
    const block = (color) => `<div style="height:40px;background:${color}"></div>`;
    for (const change of [
      () => Object.assign(one("p").style, { background: "lime" }),
      () => Object.assign(one("#host"), { innerHTML: "<late-card style='display:block;height:40px'></late-card>" }),
      () =>
        customElements.define(
          "late-card",
          class extends HTMLElement {
            constructor() {
              super().attachShadow({ mode: "open" }).innerHTML = block("blue");
            }
          },
        ),
      () => Object.assign(one("late-card").shadowRoot, { innerHTML: block("red") }),
    ]) {
      await tag.ready;
      change();
      await Promise.race([once(tag, "ready"), ticks(300)]);
      colors.push(pixelAt(await read(canvasOf(tag)), 9, 9));
    }
    return colors.map(String);
  }, STILL);
  expect(colors).toEqual(["255,0,0,255", "0,255,0,255", "0,0,0,0", "0,0,255,255", "255,0,0,255"]);
});

test("an <svg> step is drawn as the page would draw it", async ({ open, page, server }) => {
  (await serveHtmlFiles(server)).close();
  const drawings = [
    '<path class="main" d="M0 0h2v4H0z"/><path class="off" d="M2 0h2v4H2z"/><path class="faint" d="M2 0h2v2H2z" transform="translate(0 2)"/>',
    '<defs><circle id="dot" cx="2" cy="2" r="2"/></defs><mask id="cut"><use href="#dot" fill="#fff"/></mask><path d="M0 0h4v4H0z" fill="teal" mask="url(#cut)"/>',
    '<use href="/sprite.svg#tile" fill="navy"/>',
    '<use href="#shared" class="main"/>',
  ].map((inside) => `<svg viewBox="0 0 4 4">${inside}</svg>`);
  drawings.push('<svg viewBox="0 0 40 4"><path d="M0 0h4v4H0zM36 0h4v4h-4z"/></svg>');
  await open(`<style>svg{display:block;width:180px;height:120px;color:teal}.main{fill:red;color:blue}.off{display:none}.faint{opacity:.3}</style>
    <div style="display:flex">${drawings.join("")}</div>
    <svg style="display:none"><symbol id="shared" viewBox="0 0 2 1"><path d="M0 0h1v1H0z"/><path d="M1 0h1v1H1z" fill="currentColor"/></symbol></svg>
    <mote-fx effect="haze" amplitude="0" sequence interval="1" paused style="width:180px">${drawings.join("")}</mote-fx>`);
  await page.waitForLoadState("networkidle");
  const screen = await screenshot(page);
  const means = [];
  for (const index of drawings.keys()) {
    const data = await page.evaluate(
      async (time) => new Uint8Array((await shoot(one(), { time }, "#fff")).data),
      index * 2 + 0.5,
    );
    means.push(difference({ width: 180, height: 120, data }, crop(screen, index * 180, 0, [180, 120])).mean < 1);
  }
  expect(means).toEqual(drawings.map(() => true));
});
