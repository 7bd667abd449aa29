// The checks that run in every browser engine. Each returns a list of faults; the page posts them all back.

import "./kit.js";
import { hostChecks } from "./host-checks.js";
import { motionChecks } from "./motion.js";

const checks = {
  async "every effect draws something other than its picture"() {
    const src = "/art/balloons.svg";
    const untouched = await shoot(add({ effect: "haze", amplitude: 0, src }), {}, "#000");
    const drawsAnew = async (look) => {
      const tag = add({ ...look, paused: true });
      tag.currentTime = 2.2 * paceOf(look);
      await tag.ready;
      const image = await shoot(tag, {}, "#000");
      tag.remove();
      return hasDetail(image) && difference(image, untouched).mean > 0.3;
    };
    const idle = { effect: "explode", progress: 0, src };
    const faults = (await drawsAnew(idle)) ? ["the untouched picture passes"] : [];
    for (const look of [
      ...everyLook().filter(({ preset }) => ["", "classic"].includes(preset)),
      { shader: "/swap.glsl", src },
      { effect: "swarm", src },
      { effect: "bounce", sprites: "/chart.png" },
      { effect: "explode", src: "/sail.obj", count: 20_000, progress: 0.1 },
    ]) {
      if (!(await drawsAnew(look))) faults.push(look);
    }
    return faults;
  },

  async "a long tag draws the part near the view in its place"() {
    const tag = add({ effect: "gradient", grain: 0, speed: 0.001, fps: 60, size: [40, innerHeight * 6] });
    tag.style.cssText += "position: fixed; top: -200vh";
    await tag.ready;
    // Scaled alike, since its resolution may drop on a busy machine.
    const shown = () => read(canvasOf(tag), { size: [8, 240] });
    const whole = await shown();
    await until(() => widgetContext()?.canvas.height < canvasOf(tag).height / 2);
    const { max } = difference(whole, await shown());
    tag.remove();
    return hasDetail(whole) && max <= 8 ? [] : [{ max }];
  },

  async "eight colours and a number follow the page, and so does the stand-in"() {
    const colors = "light-dark(var(--ink), currentColor) ".repeat(8);
    const tag = add({
      effect: "gradient",
      colors,
      direction: "calc(var(--n) * -15)",
      poster: "/red.png",
      paused: true,
    });
    tag.style.cssText += "--ink: red; --n: 2; color: blue";
    await null;
    const { backgroundImage } = getComputedStyle(tag);
    const shown = [await colorOf(tag)];
    tag.style.colorScheme = "dark";
    shown.push(await colorOf(tag));
    const { direction } = tag.params;
    tag.remove();
    const isRight = `${shown.flat().map((level) => Math.round(level / 255))}` === "1,0,0,1,0,0,1,1";
    return isRight && direction === -30 && /red\.png.*linear-gradient/.test(backgroundImage)
      ? []
      : [{ shown, direction, backgroundImage }];
  },

  async "motefx.css gives light words a dark ground before the script"() {
    const frame = document.createElement("iframe");
    frame.srcdoc = `<link rel="stylesheet" href="/dist/motefx.css">
      <mote-fx effect="aurora" style="color: white"></mote-fx><mote-fx effect="gradient" colors="navy, teal" style="color: white"></mote-fx>`;
    await once(document.body.appendChild(frame), "load");
    const images = [...frame.contentDocument.body.children].map((tag) => getComputedStyle(tag).backgroundImage);
    frame.remove();
    // Where CSS cannot read the colours, the ground is made from the words' colour.
    return /rgb\(3, 6, 22\)/.test(images[0]) && /rgb\(0, 0, 128\)|oklch\((0\.2|from)/.test(images[1]) ? [] : images;
  },

  async "feedback is kept through a snapshot of another size"() {
    const tag = add({ effect: "orb", size: [90, 60], paused: true });
    Object.assign(tag, { layers: [{ shader: "/trail.fs" }], currentTime: 0.4 });
    await tag.ready;
    const before = await shoot(tag, {}, "#000");
    const grown = brightness(await shoot(tag, { width: 180 }, "#000")) / brightness(before);
    const { max } = difference(await shoot(tag, { time: 0.4 }, "#000"), before);
    return hasDetail(before) && Math.abs(grown - 1) < 0.15 && !max ? [] : [{ grown, max }];
  },

  async "a picture matches its <img>"() {
    const faults = [];
    for (const [src, size, limit] of [
      ["/chart.png", [300, 200], 0.1],
      ["/chart.png", [210, 140], 3],
      ["/art/balloons.svg", [320, 200], 3],
    ]) {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      for (const source of [image, await (await fetch(src)).blob()]) {
        const tag = Object.assign(add({ effect: "haze", amplitude: 0, size }), { source });
        const { mean } = difference(await shoot(tag), await read(image, { size }));
        if (mean > limit) faults.push({ src, size, mean });
        tag.remove();
      }
    }
    return faults;
  },

  async "fine lines average out, and a bare viewBox keeps its shape"() {
    const lines = await shoot(add({ effect: "haze", amplitude: 0, src: "/lines.png", size: [173, 100] }));
    const square = await shoot(add({ effect: "haze", amplitude: 0, src: "/square.svg", fit: "contain" }));
    const aliased = share(lines, (red) => Math.abs(red - 128) > 40);
    const covered = share(square, (_r, _g, _b, alpha) => alpha > 128);
    return aliased < 0.02 && Math.abs(covered - 2 / 3) < 0.01 ? [] : [{ aliased, covered }];
  },

  async "many widgets"() {
    const tags = Array.from({ length: 24 }, (_, seed) =>
      add({ effect: "bokeh", seed, paused: true, size: [60 + seed, 20] }),
    );
    await Promise.all(tags.map((tag) => tag.ready));
    const errors = await Promise.all(
      tags.map(async (tag) => difference(await read(canvasOf(tag)), await shoot(tag)).mean),
    );
    return errors.filter((mean) => mean > 1);
  },

  async "a burst is drawn and goes, and HTML dissolves"() {
    const [draws, children] = [spy.draws.length, document.documentElement.children.length];
    await motefx.burst({ x: 90, y: 90 }, { count: 7, duration: 0.3, sprites: ["/chart.png"] });
    const isDrawn = spy.draws.slice(draws).some(({ count }) => count === 42);
    document.body.innerHTML = "<p>Dust</p>";
    // It lasts until it is ended here. A short one can be over within one slow frame, and is then never seen.
    const done = motefx.dissolve(one("p"), { duration: 50, collapse: true });
    const timeline = () => one("p").getAnimations()[0];
    await until(() => one() && canvasOf(one()) && timeline().playState === "running");
    timeline().currentTime = 49_700;
    await done;
    const isClean = document.documentElement.children.length === children && !document.body.offsetHeight && !one();
    return isDrawn && isClean ? [] : [{ isDrawn, isClean }];
  },

  ...motionChecks,

  async "context loss"() {
    const tags = [1, 2].map(() => add({ effect: "explode", progress: 0.4, src: "/chart.png", paused: true }));
    await Promise.all(tags.map((tag) => tag.ready));
    const before = await read(canvasOf(tags[0]));
    await loseContext();
    const stayed = !!canvasOf(tags[0]);
    await restoreContext();
    await until(() => canvasOf(tags[0]));
    const { max } = difference(await read(canvasOf(tags[0])), before);
    return hasDetail(before) && !stayed && !max ? [] : [{ stayed, max }];
  },

  async "a scene takes its shape, and shows its picture and then its words in the middle"() {
    const steps = [{ picture: { kind: "url", url: "/red.png" } }, { words: { text: "HHH\nHHH", color: "lime" } }];
    const scene = { motefx: 3, aspect: "3:1", steps, layers: [{ effect: "haze", params: { amplitude: 0 } }] };
    const tag = Object.assign(add({ paused: true }), { scene });
    tag.style.height = "";
    await tag.ready;
    const { x, y } = centreOf(await shoot(tag, { time: 4 }), (_, green, __, alpha) => green > 200 && alpha > 128);
    const found = [tag.offsetHeight, await colorOf(tag, 0), Math.hypot(x - 0.5, y - 0.5) < 0.05];
    return `${found}` === "100,255,0,0,255,true" ? [] : [{ found, x, y }];
  },

  async "layers keep to their boxes, and fill only the tag's words"() {
    const flat = (colors, box) => ({ effect: "gradient", colors, params: { grain: 0 }, box });
    const tag = add({ paused: true, clip: "source", text: "HH", style: "font: 900 150px sans-serif; color: blue" });
    await Object.assign(tag, { layers: [flat("red", [0, 0, 0.5, 1]), flat("lime", [0.5, 0, 0.5, 0.5])] }).ready;
    const image = await shoot(tag);
    const middleOf = (channel) => centreOf(image, (...pixel) => pixel[channel] > 200 && pixel[3] > 128);
    const [red, green, blue] = [0, 1, 2].map(middleOf);
    const inked = share(image, (...pixel) => pixel[3] > 128);
    const isRight = red.x < 0.45 && green.x > 0.55 && green.y < 0.45 && blue.y > 0.55 && inked > 0.1 && inked < 0.5;
    return isRight ? [] : [{ red, green, blue, inked }];
  },

  ...hostChecks,
};

const report = {};
await loadLibrary();
for (const [name, check] of Object.entries(checks)) {
  report[name] = await check().catch((error) => [`${error}`]);
  document.body.replaceChildren();
}
await fetch(`/report?${new URLSearchParams({ json: JSON.stringify(report) })}`);
