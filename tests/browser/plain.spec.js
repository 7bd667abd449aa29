// A plain program stands in for the whole one in the usual case, so the two must draw the same there.

import { expect, isf, main, test } from "./fixtures.js";

/** Each with a change that is too small to see, and takes it out of the usual case. */
const LOOKS = [
  [
    { effect: "haze", src: "/chart.png" },
    { region: "band", reach: 2, y: 0.5, softness: 0.01, period: 600 },
  ],
  [{ effect: "bokeh" }, { shade: 0.001 }],
  [{ effect: "orb" }, { ripple: 0.001 }],
  [{ effect: "swarm", src: "/chart.png" }, {}, { to: "/red.png" }],
  [{ effect: "gradient" }, { dim: 1 }, { src: "/chart.png" }],
  [{ effect: "glass", src: "/chart.png" }, { frost: 0.0001 }],
  [{ effect: "links" }, { tilt: 0.0001 }],
  [{ effect: "rays" }, { dim: 1, through: "air" }, { src: "/chart.png" }],
  [{ effect: "fluid" }, { dim: 1 }, { src: "/chart.png" }],
];

test("an effect looks the same on either side of its usual case", async ({ open, page }) => {
  await open();
  const means = await page.evaluate(async (looks) => {
    const shot = (look, params) => {
      const tag = Object.assign(document.createElement("mote-fx"), look);
      tag.set(params);
      return shoot(tag, { width: 150, height: 100, time: 0.05 }, "#000");
    };
    const all = [];
    for (const [look, params, more] of looks)
      all.push([look.effect, difference(await shot(look, {}), await shot({ ...look, ...more }, params)).mean]);
    return all;
  }, LOOKS);
  expect(means.filter(([, mean]) => mean > 1)).toEqual([]);
});

test("a shader's PLAIN is true while its formula is 0", async ({ open, page, server }) => {
  const header = { MOTEFX: 1, PLAIN: "$level + $PICTURE", INPUTS: [{ NAME: "level", TYPE: "float", DEFAULT: 0 }] };
  server.routes.set("/a.fs", { body: isf(header, main("vec4(PLAIN, 0, 0, 1)")) });
  await open();
  const reds = await page.evaluate(async () => {
    const tag = add({ shader: "/a.fs", paused: true });
    const red = async () => (await shoot(tag, { width: 4, height: 4, time: 0 })).data[0];
    const reds = [await red()];
    tag.set({ level: 1 });
    reds.push(await red());
    Object.assign(tag, { src: "/blue.png" }).set({ level: 0 });
    return [...reds, await red()];
  });
  expect(reds).toEqual([255, 0, 0]);
});
