// What must hold on any GPU. strict-device.spec.js has every effect on a weak one.

import { expect, test } from "./fixtures.js";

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
