import { readdirSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../../scripts/lib/serve.js";
import { expect, hasSamples, png, SAMPLES, screenshot, test } from "./fixtures.js";
import { crop, difference, pixelAt } from "./in-page/pixels.js";

/** Shows each URL as an <img>, through `src` and as a file, side by side, and compares what the screen has. */
async function compareWithImg(page, urls, scaledTo) {
  const rows = await page.evaluate(
    async ({ urls, scaledTo }) => {
      document.body.replaceChildren();
      let top = 0;
      const rows = [];
      for (const url of urls) {
        const image = Object.assign(new Image(), { src: url });
        const isShown = await image.decode().then(
          () => true,
          () => false,
        );
        const scale = scaledTo ? scaledTo / image.naturalWidth : 1;
        const size = isShown
          ? [image.naturalWidth, image.naturalHeight].map((side) => Math.round(side * scale))
          : [9, 9];
        const tags = [
          add({ effect: "haze", amplitude: 0, size, src: url }),
          add({ effect: "haze", amplitude: 0, size }),
        ];
        tags[1].source = new File([await (await fetch(url)).arrayBuffer()], url);
        Object.assign(document.body.appendChild(image).style, {
          width: `${size[0]}px`,
          height: `${size[1]}px`,
          objectFit: "cover",
        });
        for (const [column, { style }] of [image, ...tags].entries())
          Object.assign(style, { position: "absolute", left: `${column * size[0]}px`, top: `${top}px` });
        rows.push({ url, size, top, isShown, tags });
        top += size[1];
      }
      window.rows = rows;
      return rows.map(({ tags, ...row }) => row);
    },
    { urls, scaledTo },
  );
  await page.setViewportSize({
    width: 3 * Math.max(...rows.map(({ size }) => size[0])),
    height: rows.at(-1).top + rows.at(-1).size[1],
  });
  const outcomes = await page.evaluate(async () => {
    const outcomes = await Promise.all(rows.map(({ tags }) => Promise.all(tags.map((tag) => outcome(tag.ready)))));
    await until(() => rows.every(({ isShown, tags }) => !isShown || spy.errors.length || tags.every(canvasOf)));
    await ticks();
    return outcomes;
  });
  const screen = await screenshot(page);
  return rows.flatMap(({ url, size, top, isShown }, row) =>
    [1, 2].map((column) => ({
      url,
      column,
      isShown,
      outcome: outcomes[row][column - 1],
      ...difference(crop(screen, 0, top, size), crop(screen, column * size[0], top, size)),
    })),
  );
}

test.describe("real files", () => {
  test.skip(!hasSamples, "There are no sample pictures here.");
  const list = (folder) =>
    readdirSync(join(SAMPLES, folder))
      .filter((name) => /\.(jpg|png|gif|webp|avif|heic|bmp|svg)$/.test(name))
      .map((name) => `/samples/${folder}/${name}`);
  const isStill = (url) => !url.includes("animated");

  function expectMatches(results, isClose) {
    for (const result of results.filter(({ isShown }) => !isShown))
      expect(result.outcome).toMatch(/^source-format.*HEIC/);
    expect(results.filter((result) => result.isShown && (result.outcome !== "ok" || !isClose(result)))).toEqual([]);
  }

  test("PngSuite matches the <img> at natural size", async ({ open, page }) => {
    await open();
    const urls = list("pngsuite");
    for (let from = 0; from < urls.length; from += 54)
      expectMatches(await compareWithImg(page, urls.slice(from, from + 54)), ({ max }) => max <= 2);
  });

  test("other formats match the <img> at natural size", { tag: "@swiftshader" }, async ({ open, page }) => {
    await open();
    for (const url of [
      ...list("formats").filter(isStill),
      "/samples/photos/rocket.jpg",
      "/samples/photos/red-hibiscus.webp",
    ]) {
      // Chromium decodes this JPEG on the GPU for an <img> and on the CPU for a file, and the two differ by 4.
      const limit = (column) => (url.endsWith("rocket.jpg") && column === 2 ? 4 : 2);
      // The screen and a canvas smooth a vector's edges in different ways.
      expectMatches(await compareWithImg(page, [url]), ({ max, mean, column }) =>
        url.endsWith(".svg") ? mean < 0.5 : max <= limit(column),
      );
    }
  });

  test("photos, orientations and formats match the <img> when scaled", async ({ open, page }) => {
    await open();
    for (const folder of ["photos", "exif", "formats"])
      expectMatches(await compareWithImg(page, list(folder).filter(isStill), 333), ({ mean }) => mean < 3);
  });

  test("an animated picture shows its first frame", async ({ open, page }) => {
    await open();
    for (const src of list("formats").filter((url) => !isStill(url))) {
      const { max } = await page.evaluate(async (src) => {
        const data = await (await fetch(src)).arrayBuffer();
        const { image } = await new ImageDecoder({ data, type: `image/${src.split(".")[1]}` }).decode({
          frameIndex: 0,
        });
        const size = [image.displayWidth, image.displayHeight];
        return difference(await shoot(add({ effect: "haze", amplitude: 0, src, size })), await read(image, { size }));
      }, src);
      expect(max).toBeLessThanOrEqual(2);
    }
  });
});

test("a soft edge has no dark fringe, fine detail does not alias, and a bare viewBox stays sharp", async ({
  open,
  page,
  server,
}) => {
  server.routes.set("/soft.png", { body: png(64, 64, (x) => (x < 40 ? [255, 230, 200, 255 - x * 6] : [0, 0, 0, 0])) });
  server.routes.set("/lines.png", { body: png(1500, 900, (x) => Array(3).fill(x % 2 ? 255 : 0)) });
  server.routes.set("/bare.svg", {
    body: '\ufeff<?xml version="1.0"?>\r\n<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2"><path d="M1 0h1v1H1z"/></svg>',
  });
  await open();
  for (const { url, outcome, max } of await compareWithImg(page, ["/soft.png", "/lines.png", "/bare.svg"], 320)) {
    expect({ url, outcome, isClose: max <= 4 }).toEqual({ url, outcome: "ok", isClose: true });
  }
});

for (const fit of ["cover", "contain", "fill"]) {
  test(`fit="${fit}" is object-fit`, async ({ open, page }) => {
    const style = "display:block;width:200px;height:280px";
    await open(
      `<img src="/chart.png" style="${style};object-fit:${fit}"><mote-fx effect="explode" progress="0" src="/chart.png" fit="${fit}" style="${style}"></mote-fx>`,
    );
    await page.evaluate(() => one().ready);
    expect(
      difference(await screenshot(page.locator("mote-fx")), await screenshot(page.locator("img"))).mean,
    ).toBeLessThan(3);
  });
}

test("a file that cannot be read is named for what it is, and the previous picture stays", async ({ open, page }) => {
  await open('<mote-fx effect="haze" amplitude="0" src="/red.png" class="box"></mote-fx>');
  const messages = await page.evaluate(async () => {
    await one().ready;
    const picture = new Uint8Array(await (await fetch("/chart.png")).arrayBuffer());
    const vast = picture.slice();
    vast.set([0, 1, 0, 0, 0, 1, 0, 0], 16);
    const megabyte = new Blob([new Uint8Array(2 ** 20)]);
    const messages = [];
    for (const parts of [
      [],
      ["hello"],
      ["\n".repeat(2 ** 20)],
      ["\0\0\0\x18ftypheic\0\0\0\0mif1heic"],
      ["<!DOCTYPE html><svg></svg>"],
      ["<svg><g></svg>"],
      [picture.slice(0, 30)],
      [vast],
      Array(257).fill(megabyte),
    ]) {
      one().source = new File(parts, "holiday.jpg");
      messages.push(await outcome(one().ready));
    }
    Object.assign(one(), { source: null, src: "/gone.jpg" });
    return [...messages, await outcome(one().ready)];
  });
  const causes = [
    "holiday.jpg.*empty",
    "is text",
    "is text",
    "HEIC",
    "web page",
    "SVG",
    "damaged",
    "^limit.*268 megapixels",
    "^limit.*256 MB",
    "gone.jpg.*404",
  ];
  expect(messages).toEqual(causes.map((cause) => expect.stringMatching(new RegExp(cause))));
  expect(pixelAt(await screenshot(page), 9, 9)).toEqual([255, 0, 0, 255]);
});

test("a 100-megapixel photo is ordinary", async ({ open, page }) => {
  await open();
  const corners = await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(12000, 8400);
    const context = canvas.getContext("2d", { willReadFrequently: true });
    context.fillStyle = "#fff";
    context.fillRect(6000, 0, 6000, 4200);
    const tag = add({ effect: "haze", amplitude: 0 });
    tag.source = await canvas.convertToBlob({ type: "image/jpeg" });
    const image = await shoot(tag);
    return [pixelAt(image, 140, 90)[0], pixelAt(image, 160, 90)[0], pixelAt(image, 160, 110)[0]];
  });
  expect(corners).toEqual([0, 255, 0]);
});

test("large photos from another origin are decoded off the main thread, and downloaded once", async ({
  open,
  page,
}) => {
  const headers = { "cache-control": "no-cache", "access-control-allow-origin": "*" };
  const other = await serve({}, new Map([["/large.png", { body: png(2400, 1800, () => [0, 0, 255]), headers }]]));
  await open();
  const result = await page.evaluate(async (src) => {
    const [{ drawImage }, scaled] = [CanvasRenderingContext2D.prototype, new Set()];
    CanvasRenderingContext2D.prototype.drawImage = function (from, ...place) {
      if (from.width === 2400) scaled.add(from.constructor.name);
      drawImage.call(this, from, ...place);
    };
    const [decode, decoded] = [createImageBitmap, []];
    window.createImageBitmap = (from, ...options) => {
      decoded.push(from.constructor.name);
      return decode(from, ...options);
    };
    const tags = [1, 2, 3].map(() => add({ effect: "haze", amplitude: 0, src, size: [60, 40] }));
    await Promise.all(tags.map((tag) => tag.ready));
    return { decoded: [...decoded], isUsed: scaled.has("ImageBitmap"), color: pixelAt(await shoot(tags[2]), 9, 9) };
  }, `${other.origin}/large.png`);
  other.close();
  expect(result).toEqual({ decoded: ["Blob", "Blob", "Blob"], isUsed: true, color: [0, 0, 255, 255] });
  expect(other.requests).toEqual(["/large.png"]);
});

test("another origin draws with CORS, even once cached without; with none, only that widget fails", async ({
  open,
  page,
}) => {
  const body = png(60, 40, () => [0, 0, 255]);
  const cached = { "cache-control": "max-age=600" };
  const onRequest = ({ headers }) => ({
    body,
    headers: { ...cached, ...(headers.origin && { "access-control-allow-origin": "*" }) },
  });
  const other = await serve(
    {},
    new Map([
      ["/open.png", onRequest],
      ["/closed.png", { body }],
    ]),
  );
  await open(
    ["closed", "open"]
      .map(
        (name) =>
          `<mote-fx id="${name}" effect="explode" progress="1"><img src="${other.origin}/${name}.png" alt=""></mote-fx>`,
      )
      .join(""),
  );
  const outcomes = await page.evaluate(() => Promise.all([outcome(one("#closed").ready), outcome(one("#open").ready)]));
  other.close();
  expect(outcomes).toEqual([expect.stringMatching(/^source-cors.*CORS/), "ok"]);
  const screen = await screenshot(page);
  expect([pixelAt(screen, 9, 9), pixelAt(screen, 9, 60)]).toEqual([
    [0, 0, 255, 255],
    [255, 255, 255, 255],
  ]);
});

test("a picture is scaled the same whatever sizes it had before", async ({ open, page, server }) => {
  const body = png(1600, 1200, (x, y) => [(x * y) % 251, (x * 7) % 256, y % 256]);
  for (const name of ["/first.png", "/second.png"]) server.routes.set(name, { body });
  await open();
  const { max } = await page.evaluate(async () => {
    const [fresh, used] = ["/first.png", "/second.png"].map((src) =>
      add({ effect: "haze", src, paused: true, size: [90, 60] }),
    );
    for (const width of [1600, 700, 40]) await used.snapshot({ width });
    return difference(await shoot(fresh, { width: 170 }), await shoot(used, { width: 170 }));
  });
  expect(max).toBe(0);
});
