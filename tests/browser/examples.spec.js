import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../../scripts/lib/serve.js";
import { expect, ROOT, screenshot, test } from "./fixtures.js";
import { centreOf, crop, difference, share } from "./in-page/pixels.js";
import { contrastsWith } from "./react/contrast.js";
import { coarse } from "./studio.js";

test.use({ viewport: { width: 390, height: 300 } });

async function visit({ page, server }, name) {
  const warnings = [];
  page.on("console", (message) => message.text().startsWith("motefx") && warnings.push(message.text()));
  await page.goto(`${server.origin}/examples/${name}.html`);
  await page.evaluate(async () => {
    await import("/in-page/kit.js");
    // A software renderer takes a second over each frame of a full morph.
    if (one()?.effect === "explode") one().set({ count: 10_000 });
    await one()?.ready;
  });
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
  expect(pages.length).toBeGreaterThanOrEqual(10);
  for (const file of pages) {
    const markup = readFileSync(join(ROOT, "examples", file), "utf8").replace(/<style>.*<\/style>\n/s, "");
    expect(markup.trim().split("\n").length, file).toBeLessThanOrEqual(10);
  }
});

test("each example's Copy works beside motefx/dist and the files that it names", async ({ page, server, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  // The running example is not what is tried here.
  await page.route("**/motefx/examples/*.html", (route) => route.fulfill({ body: "" }));
  await page.goto(`${server.origin}/any/sub/path/examples.html`);
  const routes = new Map();
  const host = await serve({ "/motefx/dist/": join(ROOT, "dist") }, routes);
  const own = await context.newPage();
  const missing = [];
  own.on("response", (response) => response.ok() || missing.push(response.url()));
  for (const name of ["headline", "gsap-logos", "chat"]) {
    await page.evaluate((name) => Object.assign(location, { hash: name }), name);
    await expect(page.getByRole("link", { name: "Open by itself" })).toHaveAttribute("href", new RegExp(name));
    await page.getByRole("button", { name: "Copy" }).click();
    await expect(page.getByRole("status")).toHaveText("Copied.");
    routes.set("/", { body: await page.evaluate(() => navigator.clipboard.readText()) });
    const files = await page.locator("a[download]").evaluateAll((links) => links.map((a) => [a.download, a.href]));
    for (const [file, url] of files) routes.set(`/${file}`, { body: await (await page.request.get(url)).body() });
    await own.goto(host.origin);
    await own.evaluate(() => document.fonts.ready);
    expect([name, missing, await own.evaluate(() => !!customElements.get("mote-fx"))]).toEqual([name, [], true]);
    await own.goto("about:blank");
  }
  host.close();
});

/** The lowest WCAG contrast between the headline and any pixel behind the hero's words. */
async function worstContrast(page) {
  const color = await page.getByRole("heading").evaluate((heading) => getComputedStyle(heading).color);
  const { data } = await screenshot(page.getByRole("heading"), { style: "h1 { opacity: 0 }" });
  return contrastsWith(color, data).reduce((worst, ratio) => Math.min(worst, ratio));
}

for (const name of ["hero", "react/hero"]) {
  test(`${name} is on the Examples page, has five colours, and can be read in both themes`, async ({
    page,
    server,
  }) => {
    const warnings = [];
    page.on("console", (message) => message.text().startsWith("motefx") && warnings.push(message.text()));
    await page.setViewportSize({ width: 320, height: 480 });
    await page.goto(`${server.origin}/any/sub/path/examples.html#${name}`);
    await expect(page.locator("#source")).toContainText('colors="var(--palette)"');
    await page.getByRole("link", { name: "Open by itself" }).click();
    const tag = page.locator("mote-fx:defined");
    await tag.evaluate((tag) => Object.assign(tag, { paused: true }).ready);
    const palette = () => tag.evaluate(({ params }) => [1, 2, 3, 4, 5, 6].map((place) => params[`color${place}`]));
    const light = await palette();
    expect([new Set(light).size, light[5]]).toEqual([6, "none"]);
    await expect.poll(() => worstContrast(page)).toBeGreaterThan(4.5);

    await page.getByRole("switch", { name: "Dark mode" }).click();
    await expect(page.getByRole("heading")).toHaveCSS("color", "rgb(255, 255, 255)");
    await expect.poll(() => worstContrast(page)).toBeGreaterThan(4.5);
    expect((await palette()).filter((color) => light.includes(color))).toEqual(["none"]);
    expect(warnings).toEqual([]);
  });
}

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
    page.evaluate((timeS) => {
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
    navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", "NotAllowedError"));
  });
  await page.getByRole("button", { name: "Use my microphone" }).click();
  await expect(page.getByRole("status")).toContainText("Allow it in the browser");

  await page.evaluate(() => {
    navigator.mediaDevices.getUserMedia = async () => {
      const voice = new OscillatorNode(new AudioContext());
      voice.start();
      return voice.connect(voice.context.createMediaStreamDestination()).stream;
    };
  });
  await page.getByRole("button", { name: "Use my microphone" }).click();
  await page.waitForFunction(() => one().params.energy > 0.9);
  await expect(page.getByRole("status")).toBeEmpty();
  const covered = (image) => share(image, (red, green, blue) => Math.min(red, green, blue) < 170);
  expect(covered(await screenshot(page.locator("mote-fx")))).toBeGreaterThan(1.3 * covered(looks[0]));
  expect(warnings).toEqual([]);
});

const isColored = (r, g, b) => Math.max(r, g, b) - Math.min(r, g, b) > 60;

test("the headline assembles in its web font, on the left, scatters from the pointer and changes its last word", async ({
  page,
  server,
  browser,
}) => {
  const warnings = await visit({ page, server }, "headline");
  const plain = await browser.newPage({ javaScriptEnabled: false, viewport: page.viewportSize() });
  await plain.goto(page.url());
  const letters = await screenshot(plain.locator("mote-fx"));
  await plain.close();
  const { width, height, shots } = await page.evaluate(async () => {
    one().pause();
    const shots = [];
    for (const time of [0, 3, 6]) shots.push(await shoot(one(), { time }, "#fff"));
    return { width: shots[0].width, height: shots[0].height, shots: shots.map(({ data }) => new Uint8Array(data)) };
  });
  const [empty, first, second] = shots.map((data) => ({ width, height, data }));
  expect(share(empty, isColored)).toBe(0);
  const fromLetters = (image) => difference(image, crop(letters, 0, 1, [width, height])).mean;
  expect(fromLetters(first)).toBeLessThan(fromLetters(empty) * 0.45);
  const change = (y) => difference(...[first, second].map((image) => crop(image, 0, y, [width, height >> 1]))).mean;
  expect(change(height >> 1)).toBeGreaterThan(change(0) * 2);
  await expect(page.getByRole("heading")).toHaveCount(1);

  const box = await page.locator("mote-fx").boundingBox();
  const clip = { x: box.x + 54, y: box.y + 16, width: 14, height: 14 };
  await page.evaluate(() => Object.assign(one(), { currentTime: 2.5, step: 0 }).play());
  await expect.poll(async () => share(await screenshot(page, { clip }), isColored)).toBeGreaterThan(0.3);
  await page.mouse.move(clip.x + 7, clip.y + 7);
  await expect.poll(async () => share(await screenshot(page, { clip }), isColored)).toBeLessThan(0.1);
  expect(warnings).toEqual([]);
});

test("the logo cloud takes the shape of each of its four logos", async ({ page, server }) => {
  const warnings = await visit({ page, server }, "logo-cloud");
  const names = ["bolt", "leaf", "orbit", "bloom"];
  for (const [step, name] of names.entries()) {
    await page.evaluate((step) => Object.assign(one(), { paused: true, step }).ready, step);
    const distances = [await distanceFrom(page, name), await distanceFrom(page, names[(step + 1) % 4])];
    expect(distances[0], name).toBeLessThan(distances[1] * 0.45);
  }
  expect(warnings).toEqual([]);
});

test("the Buy button throws confetti above itself, also from the keyboard", async ({ page, server }) => {
  const warnings = await visit({ page, server }, "buy-button");
  const clip = { x: 0, y: 0, width: 390, height: (await page.getByRole("button").boundingBox()).y };
  await page.evaluate(() => {
    // Glyphs are drawn in black or white, and so is the box for a missing one. An emoji has colours of its own.
    window.inColor = new Set();
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      fillText.call(this, text, ...place);
      const cell = this.getImageData(0, 0, this.canvas.width, this.canvas.height);
      if (share(cell, (red, green, blue) => Math.max(red, blue) - Math.min(green, blue) > 40) > 0.02) inColor.add(text);
    };
  });
  await page.getByRole("button").press("Enter");
  await expect
    .poll(async () => share(await screenshot(page, { clip }), isColored), { intervals: [50] })
    .toBeGreaterThan(0.02);
  await expect(page.locator("canvas")).toHaveCount(0);
  expect(await page.evaluate(() => [...inColor])).toEqual(["🎉", "☕", "💜", "✨"]);
  expect(warnings).toEqual([]);
});

test("a chat bubble blows away with its gradient, and the next takes its place", async ({ page, server }) => {
  const warnings = await visit({ page, server }, "chat");
  const bubble = page.getByRole("button").nth(1);
  const { y } = await bubble.boundingBox();
  await bubble.click();
  const [left, right] = await page.evaluate(async () => {
    await until(() => one() && canvasOf(one()));
    one().set({ progress: 0 });
    const image = await shoot(one());
    return [0.13, 0.87].map((across) => pixelAt(image, image.width * across, image.height * 0.36));
  });
  expect([left[3], right[3], left[2] > right[2] + 60]).toEqual([255, 255, true]);
  await expect(page.getByRole("button")).toHaveCount(2);
  await expect.poll(async () => (await bubble.boundingBox()).y).toBe(y);
  const again = page.getByRole("link", { name: "Start again" });
  await expect(again).toBeHidden();
  await page.getByRole("button").evaluateAll((messages) => messages.map((message) => message.click()));
  await again.click({ timeout: 30_000 });
  await expect(page.getByRole("button")).toHaveCount(3);
  expect(warnings).toEqual([]);
});

test("the spoiler shimmers, and keeps its words from eyes and screen readers until it is pressed", async ({
  page,
  server,
}) => {
  const warnings = await visit({ page, server }, "spoiler");
  expect(await page.locator("body").ariaSnapshot()).not.toContain("lighthouse");
  await expect(page.getByText("lighthouse")).toBeHidden();
  expect(
    await page.evaluate(
      async () => difference(await shoot(one(), { time: 1 }), await shoot(one(), { time: 1.3 })).mean,
    ),
  ).toBeGreaterThan(3);
  await page.getByRole("button", { name: "Show the spoiler" }).press("Enter");
  await expect(page.getByText("lighthouse")).toBeFocused();
  await expect(page.getByRole("button")).toHaveCount(0);
  expect(await page.locator("body").ariaSnapshot()).toContain("lighthouse");
  await expect(page.getByRole("link", { name: "Start again" })).toBeVisible();
  expect(warnings).toEqual([]);
});

test("snow falls over the article, which can still be scrolled and clicked, and it can be paused", async ({
  page,
  server,
}) => {
  const warnings = await visit({ page, server }, "snow");
  await page.getByRole("button", { name: "Pause animation" }).click();
  await page.getByRole("link").scrollIntoViewIfNeeded();
  const margin = await screenshot(page, { clip: { x: 0, y: 0, width: 20, height: 300 } });
  expect(share(margin, (red, _green, blue) => red < 240 && blue > red)).toBeGreaterThan(0.005);
  await page.getByRole("link").click();
  expect([page.url().endsWith("#top"), warnings]).toEqual([true, []]);
});

/** Where the screen now differs from how it was. */
async function changeFrom(page, before) {
  const { data, ...size } = await screenshot(page);
  const differs = (at) => [0, 1, 2].some((channel) => Math.abs(data[at + channel] - before.data[at + channel]) > 12);
  return centreOf({ ...size, data: data.map((_, at) => (at % 4 ? 0 : differs(at))) }, Boolean);
}

/** Lets the page's own time pass, at 20 frames a second. */
const play = (page, seconds) => page.evaluate((seconds) => run(seconds * 20, 50), seconds);

/** Returns the screen as it is without the effect. From then on the effect moves only by `play`. */
async function visitAndHold(fixtures, name) {
  const { page } = fixtures;
  const warnings = await visit(fixtures, name);
  await page.evaluate(async () => {
    one().pause();
    await ticks();
    window.run = fakeFrames();
    one().play();
    canvasOf(one()).parentNode.style.opacity = 0;
  });
  const plain = await screenshot(page);
  await page.evaluate(() => {
    canvasOf(one()).parentNode.style.opacity = "";
  });
  expect(warnings).toEqual([]);
  return plain;
}

test("light runs round the pricing card, and its link still clicks", async ({ page, server }) => {
  await page.setViewportSize({ width: 500, height: 460 });
  const plain = await visitAndHold({ page, server }, "pricing-card");
  const quarters = new Set();
  for (let nth = 0; nth < 8; nth++) {
    await play(page, 0.55);
    const { x, y } = await changeFrom(page, plain);
    quarters.add(`${x > 0.5} ${y > 0.5}`);
  }
  expect(quarters.size).toBe(4);
  const { x, y } = await page.getByRole("link").boundingBox();
  await page.mouse.click(x + 5, y + 20);
  await expect(page).toHaveURL(/#trial/);
});

test("the button sheds sparks while it is hovered, and not after", async ({ page, server }) => {
  const plain = await visitAndHold({ page, server }, "spark-button");
  const { x, y } = await page.getByRole("button").boundingBox();
  await page.mouse.move(x + 40, y + 20);
  await play(page, 1);
  expect((await changeFrom(page, plain)).count).toBeGreaterThan(1000);
  await page.mouse.move(1, 1);
  await play(page, 1.5);
  expect((await changeFrom(page, plain)).count).toBeLessThan(5);
});

test("hearts rise from the like button", async ({ page, server }) => {
  await page.setViewportSize({ width: 390, height: 600 });
  const plain = await visitAndHold({ page, server }, "like-button");
  await page.mouse.click(195, 300);
  await page.mouse.move(1, 1);
  const heights = [];
  for (const seconds of [0.4, 0.8]) {
    await play(page, seconds);
    heights.push((await changeFrom(page, plain)).y);
  }
  expect([heights[0] < 0.5, heights[1] < heights[0] - 0.05]).toEqual([true, true]);
});

test("the cursor leaves a trail where it has been", async ({ page, server }) => {
  const plain = await visitAndHold({ page, server }, "cursor-trail");
  for (let x = 20; x <= 200; x += 20) {
    await page.mouse.move(x, 45);
    await play(page, 0.05);
  }
  expect(await changeFrom(page, plain)).toMatchObject({ x: expect.closeTo(0.28, 0.6), y: expect.closeTo(0.15, 1) });
});

test("steam rises above the cup, and the rest of the picture is as it was", async ({ page, server }) => {
  expect(await visit({ page, server }, "steam")).toEqual([]);
  const { above, below } = await page.evaluate(async () => {
    const steaming = await shoot(one(), { width: 300, time: 3 });
    const plain = await shoot(one().set({ rate: 0 }) ?? one(), { width: 300, time: 3 });
    const within = (...part) => difference(crop(steaming, ...part), crop(plain, ...part));
    return { above: within(115, 40, [60, 70]).mean, below: within(0, 150, [300, 50]).max };
  });
  expect([above > 8, below]).toEqual([true, 0]);
});

test("petals are there from the first frame, all over the hero", async ({ page, server }) => {
  expect(await visit({ page, server }, "petals")).toEqual([]);
  const shares = await page.evaluate(async () => {
    const image = await shoot(one(), { time: 0 });
    const quarters = [0, 195].flatMap((x) => [0, 150].map((y) => crop(image, x, y, [195, 150])));
    return quarters.map((quarter) => share(quarter, (red, green, _blue, alpha) => alpha > 200 && red > green));
  });
  expect(Math.min(...shares)).toBeGreaterThan(0.005);
});

for (const name of ["aurora-headline", "snow-behind", "corner-orb", "dithered-video"]) {
  test(`a snapshot and a recording of ${name} match the page`, async ({ page, server }) => {
    const warnings = await visit({ page, server }, name);
    // An export has no pointer.
    await page.mouse.move(-9, -9);
    const [width, height] = [360, 240];
    // On whole pixels, and without the rounding that is the page's and not the drawing's.
    const place = `width: ${width}px !important; height: ${height}px !important; border-radius: 0 !important`;
    await page.addStyleTag({
      content: `mote-fx { position: fixed; inset: 0; z-index: 1; background: #fff } img, mote-fx { ${place} }`,
    });
    await page.evaluate(async () => {
      await document.fonts.ready;
      await Object.assign(one(), { controls: false, paused: true, currentTime: 1 }).ready;
    });
    const [still, recorded] = await page.evaluate(
      async ({ width, height }) => {
        const { record } = await import("/dist/export.js");
        const still = await one().snapshot({ width, height, time: 1 });
        const options = { format: "webm", width, height, background: "#fff", start: 1, duration: 0.1 };
        const video = Object.assign(document.createElement("video"), {
          src: URL.createObjectURL(await record(one(), options)),
        });
        await new Promise((shown) => video.requestVideoFrameCallback(shown));
        const frames = await Promise.all(
          [still, video].map((source) => read(source, { size: [width, height], background: "#fff" })),
        );
        return frames.map(({ data }) => ({ width, height, data: [...data] }));
      },
      { width, height },
    );
    const shown = () => screenshot(page, { clip: { x: 0, y: 0, width, height } });
    await expect.poll(async () => difference(await shown(), still).mean).toBeLessThan(1);
    // A video is compressed.
    expect(difference(coarse(await shown()), coarse(recorded)).mean).toBeLessThan(3);
    expect(warnings).toEqual([]);
  });
}
