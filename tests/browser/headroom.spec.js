import { expect, isf, main, png, test } from "./fixtures.js";

test("particles that are brighter than white glow, on a clear background too, and paint does not", async ({
  open,
  page,
}) => {
  await open();
  const [sparks, discs] = await page.evaluate(async () => {
    const inks = { color1: "#f40", color2: "#f40", color3: "#f40" };
    const heap = {
      ...inks,
      count: 40,
      burst: 40,
      rate: 1,
      lifetime: 0,
      launch: 0,
      gravity: 0,
      variety: 0,
      size: 0.2,
      y: 0.5,
      breadth: 0,
      collisions: "off",
    };
    const results = [];
    for (const shape of ["spark", "disc"]) {
      const image = await shoot(add({ effect: "bounce", params: { ...heap, shape }, paused: true }), { time: 0.5 });
      // Its radius is 9.5 pixels.
      results.push([0, 14, 24, 90].map((away) => pixelAt(image, 150, 100 - away)));
    }
    return results;
  });
  const [core, near, far, clear] = sparks;
  expect([core[3], near[3] > far[3], far[3] > 4, clear[3]]).toEqual([255, true, true, 0]);
  expect(far[0] > 2 * far[1] && far[1] >= far[2], `${far}`).toBe(true);
  expect(discs.map((pixel) => pixel[3])).toEqual([255, 0, 0, 0]);
});

test("layers keep more than eight bits between them, and are dithered once", async ({ open, page, server }) => {
  for (const [name, color] of Object.entries({
    faint: "vec4(vec3(isf_FragNormCoord.x / 64.), 1)",
    lift: "vec4(IMG_THIS_PIXEL(inputImage).rgb * 64., 1)",
    between: "vec4(vec3(100.3 / 255.), 1)",
  }))
    server.routes.set(`/${name}.fs`, { body: isf({ INPUTS: [{ NAME: "inputImage", TYPE: "image" }] }, main(color)) });
  server.routes.set("/grey.png", { body: png(8, 8, () => [90, 90, 90]) });
  await open();
  const { stray, between, stacked } = await page.evaluate(async () => {
    const reds = async (...layers) => {
      const { data } = await shoot(Object.assign(add({ src: "/grey.png", paused: true }), { layers }), {
        width: 255,
        height: 40,
      });
      return [...data.filter((_, at) => at % 4 === 0)];
    };
    const ramp = await reds({ shader: "/faint.fs" }, { shader: "/lift.fs" });
    const still = { effect: "haze", params: { amplitude: 0 } };
    const between = await reds({ shader: "/between.fs" }, still, still);
    return {
      stray: Math.max(...ramp.map((red, at) => Math.abs(red - (at % 255) - 0.5))),
      between: [Math.min(...between), between.reduce((a, b) => a + b) / between.length, Math.max(...between)],
      stacked: [...new Set(await reds(still, still, still))],
    };
  });
  // In eight bits the faint ramp would have five steps.
  expect(stray).toBeLessThan(2);
  expect(between).toEqual([100, expect.closeTo(100.3, 0.7), 101]);
  expect(stacked).toEqual([90]);
});
