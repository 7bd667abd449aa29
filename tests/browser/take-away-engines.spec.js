import { createWriteStream, readFileSync, writeFileSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { inEveryEngine } from "./engines.js";
import { expect, png, test } from "./fixtures.js";
import { centreOf, pixelAt, share } from "./in-page/pixels.js";
import { clip, decodeFrame, hasFfmpeg, probe } from "./media.js";
import { fragmentOf, STILL } from "./studio.js";

const isNear =
  (color) =>
  (...pixel) =>
    color.every((level, channel) => Math.abs(level - pixel[channel]) < 9);
/** The shader turns the channels round, so these show only where it has run. */
const [PHOTO, SWAPPED] = [
  [200, 120, 40],
  [120, 40, 200],
];
const isSwappedClip = (red, green) => isNear([160, 60])(red, green);

inEveryEngine("copying, the download and every export work", async ({ run, visit, server, screen, click, paste }) => {
  test.skip(!hasFfmpeg, "ffmpeg is not installed.");
  const path = (name) => test.info().outputPath(name);
  const later = (work) => (request) => {
    const reply = {};
    reply.wait = work(request).then((body) => Object.assign(reply, { body }));
    return reply;
  };
  const pressMarked = async ({ url }) => {
    let [image, mark] = [];
    await expect(async () => {
      image = await screen();
      mark = centreOf(image, isNear(url.split("?")[1].split(",")));
      expect(mark.count).toBeGreaterThan(999);
    }).toPass({ timeout: 30_000 });
    await click(Math.round(mark.x * image.width), Math.round(mark.y * image.height));
  };
  server.routes.set("/link", { body: `/any/sub/path/${fragmentOf({ ...STILL, speed: 0 })}` });
  server.routes.set("/photo.png", { body: png(60, 40, () => PHOTO) });
  server.routes.set("/clip.webm", { body: clip("webm") });
  server.routes.set("/click", later(pressMarked));
  server.routes.set("/paste", later(paste));
  server.routes.set(
    "/saved",
    later((request) => pipeline(request, createWriteStream(path(request.url.split("?")[1])))),
  );

  const { error, copies, formats, playsVideo } = await run("/in-page/take-away.js");
  expect(error).toBe(undefined);
  expect(copies).toEqual(copies.map(({ shown }) => ({ shown, status: "Copied.", pasted: shown })));
  expect(copies.map(({ shown }) => /#scene=|<img src="photo.png"/.test(shown))).toEqual([true, true]);
  expect(formats).toEqual(expect.arrayContaining(["gif", "png"]));
  for (const format of formats) {
    const file = path(`export.${format}`);
    if (format === "zip") writeFileSync(file, unzipSync(readFileSync(file))["frame-00005.png"]);
    expect(probe(file)).toMatchObject({ width: 540, height: 360, frames: /png|zip/.test(format) ? 1 : 6 });
    expect([format, isNear(SWAPPED)(...pixelAt(decodeFrame(file, 0), 99, 99))]).toEqual([format, true]);
  }

  if (formats.includes("webm")) {
    const frame = decodeFrame(path("clear.webm"), 0, [
      "-c:v",
      probe(path("clear.webm")).codec === "vp9" ? "libvpx-vp9" : "libvpx",
    ]);
    expect([pixelAt(frame, 9, 99)[3] < 6, isNear([...PHOTO, 255])(...pixelAt(frame, 320, 99))]).toEqual([true, true]);
  }

  const pages = playsVideo ? ["photo", "video"] : ["photo"];
  for (const name of pages)
    writeFileSync(path(`${name}.html`), unzipSync(readFileSync(path(`${name}.zip`)))["index.html"]);
  writeFileSync(path("both.html"), pages.map((name) => `<iframe src="${name}.html"></iframe>`).join(""));
  await visit(pathToFileURL(path("both.html")).href, () =>
    expect(async () => {
      const image = await screen();
      const areas = [isNear(SWAPPED), isSwappedClip].map(
        (matches) => share(image, matches) * image.width * image.height,
      );
      expect(areas.map((area) => area > 200 * 140)).toEqual([true, playsVideo]);
    }).toPass({ timeout: 60_000 }),
  );
});
