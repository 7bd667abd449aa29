import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { PNG } from "pngjs";
import { transformSync } from "rolldown/utils";
import { serve } from "../../scripts/lib/serve.js";
import { ROOT } from "../../scripts/lib/shell.js";
import { toneFile } from "../../scripts/lib/tone.js";
import { RESPONSE_MS, stretchTimeouts } from "./timeouts.js";

export { expect, ROOT };
export const SAMPLES = process.env.MOTEFX_SAMPLES ?? join(ROOT, "..", "shared", "samples");
export const hasSamples = existsSync(SAMPLES);
/** Set by `npm test -- --all`. */
export const runsAll = !!process.env.MOTEFX_TEST_ALL;

export const MOUNTS = {
  "/dist/": join(ROOT, "dist"),
  "/examples/": join(ROOT, "examples"),
  "/node_modules/": join(ROOT, "node_modules"),
  "/art/": join(ROOT, "www/art"),
  "/in-page/": join(ROOT, "tests/browser/in-page"),
  "/references/": join(ROOT, "tests/references"),
  "/samples/": SAMPLES,
  "/any/sub/path/": join(ROOT, "site"),
};

/** A PNG whose pixels come from `color(x, y)`. */
export function png(width, height, color) {
  const image = new PNG({ width, height });
  for (let index = 0; index < width * height; index++) {
    const levels = color(index % width, Math.floor(index / width));
    for (let channel = 0; channel < 4; channel++) image.data[index * 4 + channel] = levels[channel] ?? 255;
  }
  return encodePng(image);
}

/** With one filter, since choosing the best for each row takes seconds. */
export const encodePng = ({ width, height, data }) => PNG.sync.write({ width, height, data }, { filterType: 1 });

export const isf = (header, code) => `/*${JSON.stringify({ ISFVSN: "2", ...header })}*/\n${code}`;
export const main = (color) => `void main() { gl_FragColor = ${color}; }`;
export const IMAGE = { NAME: "inputImage", TYPE: "image" };

const withoutTypes = (path) => transformSync(path, readFileSync(join(ROOT, path), "utf8")).code;

export const ROUTES = [
  ["/red.png", { body: png(60, 40, () => [255, 0, 0]) }],
  ["/green.png", { body: png(60, 40, () => [0, 255, 0]) }],
  ["/blue.png", { body: png(60, 40, () => [0, 0, 255]) }],
  ["/chart.png", { body: png(300, 200, (x, y) => [x * 0.85, y * 1.27, ((x >> 4) + (y >> 4)) % 2 ? 230 : 20]) }],
  ["/in-page/effects.js", { body: `export default ${readFileSync(join(ROOT, "dist/parameters.json"))}` }],
  ["/in-page/virtual-display.js", { body: withoutTypes("www/site/bench/harness/display.ts") }],
  [
    "/trail.fs",
    {
      body: isf(
        { INPUTS: [IMAGE], PASSES: [{ TARGET: "past", PERSISTENT: true }] },
        main("max(IMG_THIS_PIXEL(past) - 1. / 255., IMG_THIS_PIXEL(inputImage))"),
      ),
    },
  ],
  [
    "/meter.fs",
    {
      body: isf(
        {
          INPUTS: [
            { NAME: "level", TYPE: "float", DEFAULT: 0.5, MIN: -1, MAX: 2 },
            { NAME: "ink", TYPE: "color", DEFAULT: [0, 0, 0, 1] },
            { NAME: "inked", TYPE: "bool" },
          ],
        },
        // Red and green are the level's two bytes.
        main("inked ? ink : vec4(floor((level + 1.) / 3. * 255.) / 255., fract((level + 1.) / 3. * 255.), 0, 1)"),
      ),
    },
  ],
  ["/swap.glsl", { body: "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p / iResolution.xy).gbra; }" }],
  ["/orb.motefx.json", { body: '{ "motefx": 3, "layers": [{ "effect": "orb" }] }' }],
  ["/tone.wav", { body: toneFile() }],
  ["/sail.obj", { body: "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 3 4\nf 2 4 3\n" }],
  ["/base.css", { body: "body{margin:0}mote-fx{display:block}.box{width:300px;height:200px}" }],
];

/** Holds back the responses to these, until the function returned is called. */
export function hold(server, paths) {
  let release;
  const wait = new Promise((resolve) => {
    release = resolve;
  });
  for (const path of paths) {
    const route = server.routes.get(path) ?? { body: readFileSync(join(ROOT, path)) };
    server.routes.set(path, { ...route, wait });
  }
  return release;
}

export async function screenshot(target, options) {
  return PNG.sync.read(await target.screenshot(options));
}

export const withoutWebGl = (page) =>
  page.addInitScript(() => {
    for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
      const { getContext } = prototype;
      prototype.getContext = function (kind, ...rest) {
        return kind === "webgl2" ? null : getContext.call(this, kind, ...rest);
      };
    }
  });

export const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  server: async ({}, use) => {
    const server = await serve(MOUNTS, new Map(ROUTES));
    await use(server);
    server.close();
  },

  /** Fails any test in which the page sees an exception, an unhandled rejection or a GL error. */
  page: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(`${error.stack}`));
    page.on(
      "console",
      (message) =>
        /INVALID_|GL_OUT_OF|Too many active|ResizeObserver loop/.test(message.text()) && faults.push(message.text()),
    );
    await page.addInitScript(stretchTimeouts, RESPONSE_MS);
    await use(page);
    expect(faults).toEqual([]);
  },

  /** Opens a page with this body, the helpers of in-page/ as globals, and the library as `motefx`. */
  open: async ({ page, server }, use) => {
    await page.addInitScript({ path: join(MOUNTS["/in-page/"], "spy.js") });
    await use(async (body = "", { headers, library = true } = {}) => {
      const head = '<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/base.css">';
      server.routes.set("/", {
        body: `${head}<script type="module" src="/in-page/kit.js"></script><body>${body}`,
        headers,
      });
      await page.goto(server.origin, { waitUntil: "domcontentloaded" });
      // The light Chromium starts with its mouse on the page's corner.
      await page.mouse.move(-9, -9);
      if (library) await page.evaluate(() => loadLibrary());
    });
  },
});
