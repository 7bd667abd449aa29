import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { isCutShort } from "../../www/playground/storage/cut-short.ts";
import { hasFfmpeg } from "../browser/media.js";

test("a picture, a video or a sound is cut short exactly when its end is missing", () => {
  test.skip(!hasFfmpeg, "ffmpeg is not installed.");
  const endings = ["jpg", "png", "gif", "webp", "mp4", "wav"];
  const pathOf = (ending) => test.info().outputPath(`file.${ending}`);
  const inputs = "-v error -f lavfi -i testsrc=s=64x48:d=0.04 -f lavfi -i sine=d=0.1".split(" ");
  execFileSync("ffmpeg", [...inputs, ...endings.map(pathOf)]);
  const isCut = (bytes, ending) => isCutShort(new Uint8Array(bytes).buffer, ending);
  for (const ending of endings) {
    const whole = readFileSync(pathOf(ending));
    expect([isCut(whole, ending), isCut(whole.subarray(0, whole.length * 0.8), ending)], ending).toEqual([false, true]);
  }
  // A camera puts a whole small JPEG before the picture, and a phone may put a video after it.
  const jpeg = readFileSync(pathOf("jpg"));
  const segment = Buffer.from([0xff, 0xd8, 0xff, 0xe1, (jpeg.length + 2) >> 8, (jpeg.length + 2) & 255]);
  const photo = Buffer.concat([segment, jpeg, jpeg.subarray(2)]);
  const live = Buffer.concat([photo, readFileSync(pathOf("mp4"))]);
  expect([isCut(photo.subarray(0, -99), "jpg"), isCut(live, "jpg")]).toEqual([true, false]);
});
