import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, ROOT, screenshot, test } from "./fixtures.js";
import { pixelAt } from "./in-page/pixels.js";
import { clip, hasFfmpeg } from "./media.js";

const SCRIPT = join(ROOT, "dist/motefx.standalone.js");

test("from disk, in a page of another encoding, one classic script has every part and asks for nothing more", async ({
  page,
}, testInfo) => {
  copyFileSync(SCRIPT, testInfo.outputPath("motefx.js"));
  const script = '<script src="motefx.js"></script>';
  const tag = '<mote-fx id="motefx" effect="bokeh" style="height:50px"></mote-fx>';
  writeFileSync(
    testInfo.outputPath("index.html"),
    `<meta charset="shift_jis">${tag}${script}<script>first = motefx</script>${script}`,
  );
  const requests = [];
  page.on(
    "request",
    (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url().split("/").at(-1)),
  );
  await page.goto(pathToFileURL(testInfo.outputPath("index.html")).href);
  const result = await page.evaluate(async (video) => {
    let answers = 0;
    window.Worker = class extends Worker {
      constructor(url) {
        super(url);
        this.addEventListener("message", ({ data }) => data.payload && answers++);
      }
    };
    const looks = [
      { effect: "gradient" },
      { shader: "data:,void main() { gl_FragColor = vec4(gl_FragCoord.xy / 99., 0, 1); }" },
      { effect: "explode", source: new Blob(["\ufeffv 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3"]) },
      ...(video ? [{ effect: "orb", source: new Blob([Uint8Array.fromBase64(video)]) }] : []),
    ];
    const stills = looks.map((look) =>
      Object.assign(document.createElement("mote-fx"), look).snapshot({ width: 99, height: 99, time: 0 }),
    );
    const film = await motefx.record(document.querySelector("mote-fx"), { format: "gif", width: 20, duration: 0.1 });
    const areDrawn = (await Promise.all(stills)).every(({ size }) => size > 600);
    return { areDrawn, answers, type: film.type, isFirst: first === motefx, names: Object.keys(motefx).sort() };
  }, hasFfmpeg && clip("webm").toString("base64"));
  const names = [...Object.keys(await import("motefx")), ...Object.keys(await import("motefx/export"))].sort();
  expect(result).toEqual({ areDrawn: true, answers: 1, type: "image/gif", isFirst: true, names });
  expect([...new Set(requests)]).toEqual(["index.html", "motefx.js"]);
});

test("the docs' embed for a CMS draws, under a policy that allows no connection", async ({ page, server }) => {
  const [, embed] = /## A CMS.*?```html\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/embedding.md"), "utf8"));
  server.routes.set("/uploads/motefx.standalone.js", { body: readFileSync(SCRIPT) });
  server.routes.set("/uploads/road.jpg", server.routes.get("/blue.png"));
  const headers = { "content-security-policy": "script-src 'self' 'wasm-unsafe-eval'; connect-src 'none'" };
  server.routes.set("/", { body: embed, headers });
  await page.goto(server.origin);
  await page.locator("mote-fx").evaluate((tag) => tag.ready);
  await page.locator("mote-fx").evaluate((tag) => tag.set({ tint: "#f00", region: "all" }));
  await expect.poll(async () => pixelAt(await screenshot(page.locator("mote-fx")), 300, 400)[0]).toBeGreaterThan(30);
});
