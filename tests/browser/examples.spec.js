import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, ROOT, screenshot, test } from "./fixtures.js";
import { difference, share } from "./in-page/pixels.js";

test.use({ viewport: { width: 390, height: 300 } });

async function visit({ page, server }, name) {
  const warnings = [];
  page.on("console", (message) => message.text().startsWith("motefx") && warnings.push(message.text()));
  await page.goto(`${server.origin}/examples/${name}.html`);
  await page.evaluate(() => import("/in-page/kit.js").then(() => one().ready));
  return warnings;
}

/** How far what the tag shows is from one of the pictures, laid out by the browser. */
function distanceFrom(page, name) {
  return page.evaluate(async (name) => {
    const [shown, image] = [await shoot(one(), {}, "#fff"), Object.assign(new Image(), { src: `art/${name}.svg` })];
    await image.decode();
    const width = (shown.height * image.width) / image.height;
    const size = [Math.min(Math.round(width), shown.width), shown.height];
    return difference(
      crop(shown, (shown.width - size[0]) >> 1, 0, size),
      await read(image, { size, background: "#fff" }),
    ).mean;
  }, name);
}

test("each example is ten lines or fewer, apart from its styles", () => {
  const pages = readdirSync(join(ROOT, "examples")).filter((file) => file.endsWith(".html"));
  expect(pages.length).toBeGreaterThanOrEqual(4);
  for (const file of pages) {
    const markup = readFileSync(join(ROOT, "examples", file), "utf8").replace(/<style>.*<\/style>\n/s, "");
    expect(markup.trim().split("\n").length, file).toBeLessThanOrEqual(10);
  }
});

test("the slideshow shows its five pictures in turn, and the first without the script", async ({
  page,
  server,
  browser,
}) => {
  const warnings = await visit({ page, server }, "slideshow");
  await page.getByRole("button", { name: "Pause animation" }).click();
  await page.evaluate(() => Object.assign(one(), { currentTime: 0, speed: 20 }));
  for (const name of ["peaks", "sea", "forest", "dunes", "night", "peaks"]) {
    await page.mouse.move(0, 0);
    await page.evaluate(() => one().set({ pointer: 0 }));
    await expect.poll(() => distanceFrom(page, name)).toBeLessThan(2);
    await page.getByRole("button", { name: "Next slide" }).click();
  }
  expect(warnings).toEqual([]);

  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.goto(`${server.origin}/examples/slideshow.html`);
  await expect(plain.getByRole("img")).toHaveAccessibleName("Violet peaks at dawn");
  await plain.close();
});

test("four logos morph through a pinned section", async ({ page, server }) => {
  const warnings = await visit({ page, server }, "pinned-logos");
  // The section starts at 150, and is pinned for 900 pixels.
  for (const [y, name] of [
    [150, "bolt"],
    [450, "leaf"],
    [1050, "bloom"],
    [750, "orbit"],
  ]) {
    await page.evaluate((y) => scrollTo(0, y), y);
    await expect.poll(() => distanceFrom(page, name)).toBeLessThan(1);
  }
  await page.evaluate(() => scrollTo(0, 600));
  await page.waitForFunction(() => one().step === 1.5);
  expect(Math.min(await distanceFrom(page, "leaf"), await distanceFrom(page, "orbit"))).toBeGreaterThan(5);
  expect(warnings).toEqual([]);
});

test("the same logos morph on a GSAP timeline", async ({ page, server }) => {
  const warnings = await visit({ page, server }, "gsap-logos");
  const scrub = (timeS) =>
    page.evaluate(async (timeS) => {
      const { gsap } = await import("/node_modules/gsap/index.js");
      gsap.globalTimeline.getChildren(false, false)[0].pause(timeS, false);
      return [one().step, one().params.swirl];
    }, timeS);
  for (const [timeS, name] of [
    [0, "bolt"],
    [2.7, "leaf"],
    [5.3, "orbit"],
    [7.8, "bloom"],
  ]) {
    await scrub(timeS);
    await expect.poll(() => distanceFrom(page, name)).toBeLessThan(1);
  }
  expect(await scrub(4.2)).toEqual([1.5, expect.closeTo(0.9)]);
  expect(warnings).toEqual([]);
});

test("the voice orb glides through its four states, and swells with the microphone", async ({ page, server }) => {
  const warnings = await visit({ page, server }, "voice-orb");
  const looks = [];
  for (const [state, rate] of [
    ["Listening", 0.9],
    ["Thinking", 3],
    ["Speaking", 1.5],
    ["Idle", 0.4],
  ]) {
    await page.evaluate(() => {
      window.isBetween = until(() => ![0.4, 0.9, 3, 1.5].includes(one().params.rate));
    });
    await page.getByText(state).click();
    await page.evaluate(() => isBetween);
    await page.waitForFunction((rate) => one().params.rate === rate, rate);
    looks.push(await screenshot(page.locator("mote-fx")));
  }
  for (const [index, look] of looks.entries()) expect(difference(look, looks.at(index - 1)).mean).toBeGreaterThan(5);

  await page.evaluate(() => {
    navigator.mediaDevices.getUserMedia = async () => {
      const voice = new OscillatorNode(new AudioContext());
      voice.start();
      return voice.connect(voice.context.createMediaStreamDestination()).stream;
    };
  });
  await page.getByRole("button", { name: "Use my microphone" }).click();
  await page.waitForFunction(() => one().params.energy > 0.9);
  const covered = (image) => share(image, (red, green, blue) => Math.min(red, green, blue) < 170);
  expect(covered(await screenshot(page.locator("mote-fx")))).toBeGreaterThan(1.3 * covered(looks[0]));
  expect(warnings).toEqual([]);
});
