// What is heard in the playground is what its exports have.

import { toneFile } from "../../scripts/lib/tone.js";
import { expect } from "./fixtures.js";
import { beep, clip, decodeFrame, hasFfmpeg, loudSpans, spyOnMedia } from "./media.js";
import {
  alert,
  box,
  button,
  expectOpen,
  exported,
  file,
  give,
  STILL,
  slide,
  slider,
  step,
  test,
  timeOf,
} from "./studio.js";

test.skip(!hasFfmpeg, "ffmpeg is not installed.");

test("a scene is as long as its sound until it is given a length, and a silent video is no sound", async ({
  page,
  start,
}) => {
  const expectLength = (seconds) => expect.soft(slider(page, "Time")).toHaveAttribute("max", `${seconds}`);
  const [short, long] = [file("short.wav", toneFile()), file("long.wav", beep("wav"))];
  // An earlier release's scene does not say how long its sound is.
  const data = `data:audio/wav;base64,${long.buffer.toString("base64")}`;
  const old = { motefx: 3, ...STILL, length: 3, sound: "a", files: [{ id: "a", name: "old.wav", data }] };
  await start();
  await give(page, file("Old.json", JSON.stringify(old)));
  await expectOpen(page, "Old");
  await page.locator("#timeline summary").click();
  await page.getByLabel("Add a sound").setInputFiles(file("silent.webm", clip("webm")));
  await expect.soft(alert(page)).toContainText('"silent.webm" has no sound');
  await give(page, short);
  await expectLength(1);
  await give(page, long);
  await expectLength(3);
  await button(page, "Take out the sound").click();
  await expectLength(10);
  await box(page, "length").fill("2");
  await page.keyboard.press("Enter");
  await give(page, long);
  await expect(page.locator("#slot-note")).toContainText("lasts 3 s, and is cut at 2 s");
});

test("a lone video keeps the clock going under a still effect, and starts at the clock's time", async ({
  page,
  start,
}) => {
  await spyOnMedia(page);
  await start(STILL);
  await slide(page, "Time", "1.5");
  await button(page, "Play").click();
  await page.evaluate(() => {
    const { play } = HTMLVideoElement.prototype;
    HTMLVideoElement.prototype.play = function () {
      window.startS = this.currentTime;
      return play.call(this);
    };
  });
  await give(page, file("beep.mp4", beep("mp4")));
  await expect.poll(() => page.evaluate(() => audible().length)).toBe(1);
  await expect.poll(() => timeOf(page)).toBeGreaterThan(2);
  expect(await page.evaluate(() => startS)).toBeCloseTo(1.5, 1);
});

test("a video step is heard in the preview as in an export, until it is muted", async ({ page, start }) => {
  await spyOnMedia(page);
  await start({ ...STILL, steps: [{ hold: 0 }, { words: { text: "Hi" }, hold: 0 }, { hold: 2 }] });
  await step(page, 3).click();
  await page.getByLabel("Replace").setInputFiles(file("beep.mp4", beep("mp4")));
  await expect(step(page, 3)).toHaveAccessibleName(/beep/);
  // It comes in at 1 s, and is whole from 2 s to 4 s.
  await slide(page, "Time", "2");
  await button(page, "Play").click();
  const lag = await page.waitForFunction(() => {
    const [sound] = audible();
    return sound?.volume === 1 && [document.querySelector("#preview").currentTime - sound.currentTime];
  });
  expect((await lag.jsonValue())[0]).toBeCloseTo(1, 0);

  await page.getByRole("checkbox", { name: "Video's sound" }).uncheck();
  await slide(page, "Time", "2");
  await button(page, "Play").click();
  await page.waitForFunction(() => document.querySelector("#preview").currentTime > 2.3);
  expect(await page.evaluate(() => audible().length)).toBe(0);
  await page.reload();
  await give(page, file("music.wav", toneFile()));
  await expect(page.locator("#sound-name")).toHaveText("music.wav");
  const path = await exported(page, "webm", { seconds: 4, fps: 2 });
  expect(loudSpans(path)).toEqual([expect.closeTo(0, 1), expect.closeTo(1, 1)]);
  expect([5, 7].map((frame) => decodeFrame(path, frame).data[0] > 200)).toEqual([true, false]);
});
