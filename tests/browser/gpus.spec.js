// Weaker GPUs, by hiding what this one can do.

import { expect, test } from "./fixtures.js";

test("every preset draws with the float extensions hidden", async ({ open, page }) => {
  await open();
  const faults = await page.evaluate(async () => {
    const { getExtension } = WebGL2RenderingContext.prototype;
    const weak = document.createElement("canvas");
    weak.getContext("webgl2").getExtension = function (name) {
      return /float|parallel/.test(name) ? null : getExtension.call(this, name);
    };
    const player = motefx.mount(weak, { effect: "orb", paused: true });
    const faults = [];
    for (const look of everyLook()) {
      const moment = { width: 160, height: 120, time: 2 };
      const tag = add({ ...look, paused: true });
      const { mean } = difference(
        await shoot(Object.assign(player, { src: null, ...look }), moment, "#000"),
        await shoot(tag, moment, "#000"),
      );
      if (mean > 3) faults.push({ ...look, mean });
      tag.remove();
    }
    return faults;
  });
  expect(faults).toEqual([]);
});

test("with textures capped at 2048, extreme pictures keep their shape", async ({ open, page }) => {
  await open();
  const result = await page.evaluate(async () => {
    const gl = WebGL2RenderingContext.prototype;
    const { getParameter, texStorage2D } = gl;
    let largest = 0;
    gl.getParameter = function (name) {
      return name === this.MAX_TEXTURE_SIZE ? 2048 : getParameter.call(this, name);
    };
    gl.texStorage2D = function (...args) {
      largest = Math.max(largest, args[3], args[4]);
      texStorage2D.apply(this, args);
    };
    const tag = add({ effect: "haze", amplitude: 0, fit: "contain", size: [3000, 300] });
    const covered = [];
    for (const [width, height] of [
      [8000, 6000],
      [10000, 1],
      [1, 1],
    ]) {
      const canvas = new OffscreenCanvas(width, height);
      canvas.getContext("2d", { willReadFrequently: true }).fillRect(0, 0, width, height);
      tag.source = canvas.transferToImageBitmap();
      await tag.ready;
      covered.push(share(await shoot(tag, { width: 400, height: 200 }), (_r, _g, _b, a) => a > 200) * 80_000);
      tag.fit = "cover";
      await ticks();
      tag.fit = "contain";
    }
    return { covered: covered.map(Math.round), largest, refusal: await outcome(tag.snapshot({ width: 3000 })) };
  });
  expect(result).toEqual({
    covered: [266 * 200, 400, 200 * 200],
    largest: 2048,
    refusal: expect.stringMatching(/^limit.*2048/),
  });
});

test("no channel ever exceeds alpha, so transparent light composites the same everywhere", async ({ open, page }) => {
  await open();
  const faults = await page.evaluate(async () => {
    const canvas = document.body.appendChild(
      Object.assign(document.createElement("canvas"), { width: 160, height: 120 }),
    );
    const gl = canvas.getContext("webgl2", { preserveDrawingBuffer: true, antialias: false });
    const player = motefx.mount(canvas, { effect: "orb", paused: true });
    const faults = [];
    for (const look of everyLook()) {
      Object.assign(player, { src: null, ...look, currentTime: 2 });
      player.set(
        Object.fromEntries(
          ["background", "top", "bottom"].filter((name) => name in player.params).map((name) => [name, "transparent"]),
        ),
      );
      await player.ready;
      const data = new Uint8Array(160 * 120 * 4);
      gl.readPixels(0, 0, 160, 120, gl.RGBA, gl.UNSIGNED_BYTE, data);
      if (share({ data }, (r, g, b, a) => Math.max(r, g, b) > a) || !data.some(Boolean)) faults.push(look);
    }
    return faults;
  });
  expect(faults).toEqual([]);
});

test("on a driver that refuses array constructors, effects, blends and every format of shader draw", async ({
  open,
  page,
  server,
}) => {
  const formats = {
    "/toy.glsl": "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p / iChannelResolution[0].xy).gbra; }",
    "/isf.fs": "/*{}*/ void main() { gl_FragColor = vec4(isf_FragNormCoord, 0, 1); }",
    "/canvas.frag":
      "uniform vec2 u_resolution; void main() { gl_FragColor = vec4(gl_FragCoord.xy / u_resolution, 0, 1); }",
    "/wipe.glsl": "vec4 transition(vec2 p) { return getFromColor(p).gbra; }",
  };
  for (const [path, body] of Object.entries(formats)) server.routes.set(path, { body });
  await open();
  const faults = await page.evaluate(async (shaders) => {
    const { shaderSource } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.shaderSource = function (shader, code) {
      shaderSource.call(this, shader, /\]\s*\(/.test(code) ? "S0032: no default precision defined" : code);
    };
    const faults = [];
    for (const look of [...everyLook(), ...shaders.map((shader) => ({ shader, src: "/chart.png" }))]) {
      const tag = add({ ...look, paused: true, size: [90, 60] });
      tag.layers = [{ effect: "bokeh", blend: "screen", opacity: 0.1 }];
      const result = await shoot(tag, { time: 1.5 }, "#000").then(hasDetail, (error) => error.message);
      if (result !== true) faults.push({ ...look, result });
      tag.remove();
    }
    return faults;
  }, Object.keys(formats));
  expect(faults).toEqual([]);
});
