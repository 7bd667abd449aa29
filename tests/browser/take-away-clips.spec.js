// A clip that is taken from the playground ends, repeats and sounds as it did there, and says so where it cannot.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { choose, expect, isf, main, ROOT } from "./fixtures.js";
import { beep, decodeFrame, hasFfmpeg, loudSpans } from "./media.js";
import { box, button, copiedCode, exported, file, give, STILL, test, zipOf } from "./studio.js";

test.skip(!hasFfmpeg, "ffmpeg is not installed.");

/** Its red is 50 for each second. */
const CLOCK = file("clock.fs", isf({}, main("vec4(TIME * 50. / 255., 0, 0, 1)")));

/** Serves the zip's files and the copied code, and returns the address of each page. */
async function publish(page, server) {
  const code = await copiedCode(page);
  const files = await zipOf(page);
  for (const [path, body] of Object.entries(files)) server.routes.set(`/site/${path}`, { body });
  server.routes.set("/site/own.html", { body: `<!doctype html><body style="width:200px">${code}` });
  return { own: `${server.origin}/site/own.html`, zip: `${server.origin}/site/index.html` };
}

test("with Loop off, the code, the zip and a GIF stop at the end, and words survive a page with no charset", async ({
  page,
  start,
  server,
  stranger,
}) => {
  const text = "Café 東京 🎉";
  await start({ ...STILL, steps: [{ words: { text } }], length: 0.5, loops: false });
  await give(page, CLOCK);
  await expect(page.locator("#shader")).toBeVisible();
  const { own, zip } = await publish(page, server);
  await stranger.emulateMedia({ reducedMotion: "no-preference" });
  for (const url of [own, zip]) {
    await stranger.goto(url);
    const state = () => stranger.locator("mote-fx").evaluate((tag) => [tag.paused, tag.currentTime]);
    await expect.poll(state, { intervals: [100] }).toEqual([true, 0.5]);
    await expect(stranger.locator("mote-fx")).toHaveAttribute("text", text);
  }
  const gif = await exported(page, "gif", { seconds: 3, fps: 1 });
  expect([decodeFrame(gif, 2).data[0], readFileSync(gif).includes("NETSCAPE")]).toEqual([25, false]);
  await button(page, "Copy code").click();
  await expect(page.getByRole("dialog")).toContainText("needs a web server");
});

test("with Loop off, a clip stays at its end though its sound runs late", async ({ page, start, server, stranger }) => {
  await start({ ...STILL, length: 2, loops: false });
  await give(page, file("beep.wav", beep("wav")));
  await expect(page.locator("#sound-name")).toHaveText("beep.wav");
  await stranger.goto((await publish(page, server)).zip);
  await stranger.mouse.click(1, 1);
  const state = await stranger.evaluate(async () => {
    const [tag, sound] = ["mote-fx", "audio"].map((name) => document.querySelector(name));
    await tag.ready;
    await sound.play();
    tag.currentTime = 2.1;
    await new Promise((resolve) => sound.addEventListener("pause", resolve));
    return [tag.paused, tag.currentTime];
  });
  expect(state).toEqual([true, 2]);
});

test("a clip with music keeps time with it in the zip and in each lap of a video, and the dialog claims no more", async ({
  page,
  start,
  server,
  stranger,
}) => {
  await page.addInitScript(() => {
    const { isConfigSupported } = AudioEncoder;
    AudioEncoder.isConfigSupported = async (config) =>
      config.codec.startsWith("mp4a") ? { supported: false } : isConfigSupported.call(AudioEncoder, config);
  });
  await start({ aspect: "9:16", layers: [{ effect: "gradient" }] });
  await give(page, file("beep.wav", beep("wav")));
  await expect(page.locator("#sound-name")).toHaveText("beep.wav");

  await button(page, "Export").click();
  const seamless = page.getByRole("checkbox", { name: "Seamless loop" });
  for (const [seconds, checked] of [
    ["2", false],
    ["6", true],
    ["4", false],
  ]) {
    await box(page, "seconds").fill(seconds);
    await page.keyboard.press("Enter");
    await expect(seamless).toBeChecked({ checked });
  }
  await expect(seamless).toHaveAccessibleDescription("The clip comes round every 3 s, so 4 s of it would jump.");
  await expect(page.getByRole("dialog")).toContainText("some players will leave it silent");
  await button(page, "Use webm").click();
  await expect(page.getByRole("radio", { name: "webm" })).toBeChecked();
  await expect(page.getByText("leave it silent")).toBeHidden();
  await page.getByRole("checkbox", { name: "Transparent background" }).check();
  await expect(page.getByRole("dialog")).toContainText("Safari");
  const encoder = await page.evaluateHandle(() => AudioEncoder);
  await page.evaluate(() => delete window.AudioEncoder);
  await choose(page, "mp4");
  await expect(page.getByRole("dialog")).toContainText("cannot make sound for mp4, so it will be silent");
  await expect(button(page, "Use webm")).toBeHidden();
  await encoder.evaluate((AudioEncoder) => void Object.assign(window, { AudioEncoder }));
  await page.keyboard.press("Escape");
  const spans = loudSpans(await exported(page, "mp4", { seconds: 6, fps: 1 }));
  expect(spans).toEqual([1, 2, 4, 5].map((timeS) => expect.closeTo(timeS, 1)));

  await stranger.setViewportSize({ width: 400, height: 300 });
  await stranger.goto((await publish(page, server)).zip);
  await expect(stranger.locator("audio")).toBeInViewport({ ratio: 1 });
  await expect(stranger.locator("mote-fx")).toBeInViewport({ ratio: 1 });
  await stranger.mouse.click(1, 1);
  const sound = stranger.locator("audio");
  const tag = stranger.locator("mote-fx");
  const expectState = (state) =>
    expect
      .poll(() => tag.evaluate(({ paused, currentTime }) => [paused, currentTime]), { intervals: [50] })
      .toEqual(state);
  await tag.evaluate(({ ready }) => ready);
  await sound.evaluate((audio) => Object.assign(audio, { currentTime: 2.5 }));
  await expectState([true, 2.5]);
  // Both start again at the end.
  await sound.evaluate((audio) => audio.play());
  await stranger.waitForFunction(() =>
    [...document.querySelectorAll("audio, mote-fx")].every(({ paused, currentTime }) => !paused && currentTime < 2),
  );
  await sound.evaluate((audio) => Object.assign(audio, { currentTime: 1.5 }).pause());
  await expectState([true, expect.closeTo(1.5, 0)]);
});

test("dist/, the site and the zip each have the licences of what they hold", async ({ page, start }) => {
  const read = (path) => readFileSync(join(ROOT, path), "utf8");
  const notices = read("dist/NOTICES.txt");
  for (const work of [/^mediabunny [^#]*Mozilla Public License Version 2/m, /^gifenc [^#]*DesLauriers/m, /^glow /m])
    for (const text of [notices, read("site/NOTICES.txt")]) expect(text).toMatch(work);
  for (const work of [/^@codemirror\/view /m, /^gsap /m, /^@fontsource\/unbounded [^#]*OPEN FONT/m])
    expect([work.test(read("site/NOTICES.txt")), work.test(notices)]).toEqual([true, false]);
  const shared = readdirSync(join(ROOT, "site/assets")).find((name) => name.startsWith("mediabunny"));
  expect(read(`site/assets/${shared}`)).toMatch(/Includes mediabunny \S+ \(MPL-2.0\)/);
  await start(STILL);
  expect(Buffer.from((await zipOf(page))["motefx/dist/NOTICES.txt"]).toString()).toBe(notices);
});
