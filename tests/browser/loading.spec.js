import { readFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../../scripts/lib/serve.js";
import { expect, ROOT, screenshot, test } from "./fixtures.js";
import { pixelAt } from "./in-page/pixels.js";

const TAG =
  '<mote-fx effect="explode" progress="1" controls><img src="/red.png" alt="" width="200" height="200"></mote-fx>';
const built = (name) => readFileSync(join(ROOT, "dist", name));
const result = (page) => page.evaluate(() => outcome(one().ready));
const policy = (script) => ({
  headers: { "content-security-policy": `default-src 'self'; script-src 'self' ${script}` },
  library: false,
});

test("wasm served as octet-stream draws, and nothing else is requested", async ({ open, page, server }) => {
  server.routes.set("/dist/motefx.wasm", {
    body: built("motefx.wasm"),
    headers: { "content-type": "application/octet-stream" },
  });
  const requested = new Set();
  page.on("request", (request) => requested.add(request.url().replace(server.origin, "")));
  await open(TAG);
  expect(await result(page)).toBe("ok");
  // The PNG's header is read from the browser's cache, to see whether it moves. The server is asked for it once.
  for (const paths of [[...requested], server.requests]) {
    const own = paths.filter((path) => !/in-page|base.css|favicon/.test(path));
    expect(own.sort()).toEqual(["/", "/dist/motefx.js", "/dist/motefx.wasm", "/red.png"]);
  }
});

for (const reply of [{ body: "<!doctype html><title>Home</title>" }, { status: 404 }]) {
  test(`${reply.status ?? "HTML"} in place of the wasm names its URL and leaves the picture`, async ({
    open,
    page,
    server,
  }) => {
    server.routes.set("/dist/motefx.wasm", reply);
    await open(TAG);
    expect(await result(page)).toContain(`wasm-load: Could not load ${server.origin}/dist/motefx.wasm`);
    expect(pixelAt(await screenshot(page), 9, 9)).toEqual([255, 0, 0, 255]);
  });
}

test("a strict CSP sees no violation, and one that blocks an SVG file is named", async ({ open, page }) => {
  await open(TAG, policy("'wasm-unsafe-eval'"));
  const seen = await page.evaluate(async () => {
    const violations = [];
    document.addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective));
    await loadLibrary();
    await one().ready;
    for (const source of [{ src: "/art/balloons.svg" }, { source: await one().snapshot() }])
      await Object.assign(one(), source).ready;
    await motefx.mount(document.body.appendChild(document.createElement("canvas")), { effect: "orb", controls: true })
      .ready;
    await ticks();
    const clean = [...violations];
    one().source = await (await fetch("/art/balloons.svg")).blob();
    return { clean, svg: await outcome(one().ready) };
  });
  expect(seen).toEqual({ clean: [], svg: expect.stringMatching(/^csp.*img-src/) });
});

test("a CSP without the keyword is told which one", async ({ open, page }) => {
  await open(`${TAG}<script type="module" src="/dist/motefx.js"></script>`, policy(""));
  expect(await result(page)).toMatch(/^csp.*'wasm-unsafe-eval'/);
});

test("a second copy, from another origin, works beside the first", async ({ open, page }) => {
  const headers = { "access-control-allow-origin": "*" };
  const other = await serve(
    {},
    new Map(["motefx.js", "motefx.wasm"].map((name) => [`/${name}`, { body: built(name), headers }])),
  );
  await open(TAG);
  const state = await page.evaluate(async (origin) => {
    const copy = await import(`${origin}/motefx.js`);
    const player = copy.mount(document.body.appendChild(document.createElement("canvas")), { effect: "bokeh" });
    await Promise.all([player.ready, one().ready]);
    copy.pauseAll();
    return [hasDetail(await shoot(player)), player.paused, one().paused];
  }, other.origin);
  other.close();
  expect(state).toEqual([true, true, true]);
});
