import { fakeDisplay, fakeFrames } from "./display.js";
import effects from "./effects.js";
import * as comparisons from "./pixels.js";

const nextFrame = (window.realFrame ?? requestAnimationFrame).bind(window);

Object.assign(window, comparisons, {
  async loadLibrary(url = "/dist/motefx.js") {
    window.motefx = await import(url);
  },

  /** Adds a tag. `params` are set through `set`, `size` is in CSS pixels, and the rest are attributes. */
  add({ params, size = [300, 200], parent = document.body, ...attributes }) {
    const tag = document.createElement("mote-fx");
    for (const [name, value] of Object.entries(attributes)) tag.setAttribute(name, value === true ? "" : value);
    Object.assign(tag.style, { width: `${size[0]}px`, height: `${size[1]}px` });
    if (params) tag.set(params);
    return parent.appendChild(tag);
  },

  one: (selector = "mote-fx") => document.querySelector(selector),

  async ticks(count = 3) {
    for (let left = count; left > 0; left--) await new Promise(nextFrame);
  },

  async until(isMet) {
    while (!(await isMet())) await ticks(1);
  },

  once: (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true })),

  /** The pixels of a blob, or of anything that can be drawn, over `background` if one is given. */
  async read(source, { size, background } = {}) {
    const drawable = source instanceof Blob ? await createImageBitmap(source) : source;
    const [width, height] = size ?? [drawable.width, drawable.height];
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    Object.assign(context, { fillStyle: background ?? "#0000", imageSmoothingQuality: "medium" });
    context.fillRect(0, 0, width, height);
    context.drawImage(drawable, 0, 0, width, height);
    return context.getImageData(0, 0, width, height);
  },

  shoot: async (player, options, background) => read(await player.snapshot(options), { background }),

  /** How a promise ended: "ok", or the error's code and message. */
  outcome: (promise) =>
    promise.then(
      () => "ok",
      (error) => `${error.code}: ${error.message}`,
    ),

  /** The tables of every effect, also those that load on first use. */
  tables: effects,

  /** Every effect with its defaults and with each preset, as attributes. */
  everyLook: () =>
    Object.entries(effects).flatMap(([effect, { presets, needsPicture }]) =>
      ["", ...Object.keys(presets)].map((preset) => ({
        effect,
        preset,
        ...((needsPicture || effect === "bloom") && { src: "/art/balloons.svg" }),
      })),
    ),

  /** A look with fewer particles, for checks that draw it many times. */
  sparse: (look, count = 2500) => ({
    ...look,
    ...(/explode|swarm/.test(look.effect) && look.preset !== "shatter" && { count }),
  }),

  /** `fluid` is replayed to any moment, so checks that seek it many times look earlier. */
  paceOf: ({ effect }) => (effect === "fluid" ? 0.1 : 1),

  /** What the library does during a few frames. */
  async activity() {
    await ticks(5);
    const before = [spy.draws.length, spy.frames, spy.copies];
    await ticks(6);
    return { draws: spy.draws.length - before[0], frames: spy.frames - before[1], copies: spy.copies - before[2] };
  },

  fakeDisplay,
  fakeFrames,

  /** The colour in the middle of what a player shows, or would at a time. */
  async colorOf(player, time) {
    const image = await shoot(player, { time });
    return pixelAt(image, image.width / 2, image.height / 2);
  },

  setHidden(hidden) {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  },

  async loseContext(context = spy.contexts.at(-1)) {
    context.loser.loseContext();
    await once(context.canvas, "webglcontextlost");
    await new Promise((resume) => setTimeout(resume));
  },

  async restoreContext(context = spy.contexts.at(-1)) {
    context.loser.restoreContext();
    await once(context.canvas, "webglcontextrestored");
  },

  /** The shared context has one pixel while it only tries shaders. */
  widgetContext: () => spy.contexts.find(({ canvas }) => canvas.width > 1),

  canvasOf: (tag) => tag.shadowRoot.querySelector("canvas"),
});
