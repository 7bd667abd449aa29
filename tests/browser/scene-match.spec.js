// One scene file, in the playground and in the tag.

import { strFromU8 } from "fflate";
import { toneFile } from "../../scripts/lib/tone.js";
import { choose, expect } from "./fixtures.js";
import { difference, hasDetail } from "./in-page/pixels.js";
import { openInPlayground, SCENES } from "./stored-scenes.js";
import {
  alert,
  button,
  CHART,
  drop,
  expectOpen,
  file,
  flat,
  frameOf,
  give,
  savedFile,
  step,
  stepNames,
  test,
  words,
  zipOf,
} from "./studio.js";

/** In the starters these fall on a step that is held, on one that is becoming the next, and on the last. */
const TIMES_S = [1, 3.2, 8];

async function framesOf(page, size) {
  const frames = [];
  for (const time of TIMES_S) frames.push(await frameOf(page, { ...size, time }));
  return frames;
}

async function previewOf(page) {
  const { width, height } = await page.locator("#preview").boundingBox();
  const size = { width: 240, height: Math.round((240 * height) / width) };
  return { size, frames: await framesOf(page, size) };
}

function expectAlike(frames, expected) {
  expect(expected.some(hasDetail)).toBe(true);
  for (const [index, frame] of frames.entries())
    expect.soft(difference(frame, expected[index]).mean, `at ${TIMES_S[index]} s`).toBeLessThan(1);
}

for (const [name, json] of SCENES) {
  test(`the tag draws ${name} as the playground does`, async ({ page, home, open, server }) => {
    await openInPlayground(page, home, json);
    const { size, frames } = await previewOf(page);
    server.routes.set("/it.motefx.json", { body: json });
    await open(`<mote-fx scene="it.motefx.json" style="width:700px"></mote-fx>`);
    expectAlike(await framesOf(page, size), frames);
  });
}

test("the two lines play the zip's scene, which has nothing hidden and opens again with its files", async ({
  page,
  start,
  server,
  stranger,
}) => {
  await start({ steps: [{}, { words: { text: "One" } }], layers: [{ effect: "explode", params: { count: 3000 } }] });
  await drop(step(page, 1), CHART);
  await drop(step(page, 2), flat("private.png", [9, 9, 9]), file("tone.wav", toneFile()));
  await expect.poll(() => stepNames(page)).toEqual([CHART.name, "private.png"]);
  await step(page, 2).check();
  await words(page).fill("Two\nlines");
  const { size, frames } = await previewOf(page);
  await button(page, "Copy code").click();
  await choose(page, "Scene file");
  const code = await page.getByRole("textbox", { name: "Code", exact: true }).inputValue();
  await expect(page.locator("#code-needs")).toContainText(
    "from-a-link.motefx.json, my-chart-1.png and tone.wav in the same folder",
  );
  await page.keyboard.press("Escape");
  expect(code.split("\n")).toEqual([
    '<script type="module" src="motefx/dist/motefx.js"></script>',
    '<mote-fx scene="from-a-link.motefx.json" controls></mote-fx>',
  ]);

  const zip = await zipOf(page);
  expect(Object.keys(zip).join() + strFromU8(zip["from-a-link.motefx.json"])).not.toContain("private");
  for (const [name, bytes] of Object.entries(zip)) server.routes.set(`/site/${name}`, { body: Buffer.from(bytes) });
  server.routes.set("/site/page.html", { body: `<!doctype html><body style="width:700px">${code}` });
  await page.goto(`${server.origin}/site/page.html`);
  expectAlike(await framesOf(page, size), frames);

  const [scene, ...beside] = ["from-a-link.motefx.json", "my-chart-1.png", "tone.wav"].map((name) =>
    file(name, zip[name]),
  );
  await start(undefined, stranger);
  await give(stranger, scene);
  await expect(alert(stranger)).toContainText("not on this device");
  expect(JSON.parse(await savedFile(stranger)).files.map(({ url }) => url)).toEqual(["my-chart-1.png", "tone.wav"]);
  await give(stranger, scene, ...beside);
  await expectOpen(stranger, /from-a-link.*2/);
  expect(await stepNames(stranger)).toEqual([CHART.name, "Two\nlines"]);
  expectAlike(await framesOf(stranger, size), frames);
  await give(stranger, scene, ...beside, flat("my-chart-1.png", [9, 9, 9]));
  await expect(alert(stranger)).toContainText('Two files are called "my-chart-1.png"');
});
