import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { choose, expect, ROOT } from "./fixtures.js";
import { difference, hasDetail } from "./in-page/pixels.js";
import {
  alert,
  button,
  CHART,
  editor,
  expectOpen,
  frameOf,
  give,
  params,
  sceneNames,
  showScenes,
  slide,
  slider,
  test,
  violations,
} from "./studio.js";

const EFFECTS = JSON.parse(readFileSync(join(ROOT, "dist/parameters.json")));
const offered = (page) => page.locator("#effects input").evaluateAll((radios) => radios.map(({ value }) => value));

test.use({ isFolded: true });

test("every effect is offered with its main controls first, and a search finds purposes and presets", async ({
  page,
  start,
}) => {
  await start();
  expect((await offered(page)).sort()).toEqual([...Object.keys(EFFECTS), "shader"].sort());
  // All are looked at before a frame is drawn, which would take a software renderer seconds for each.
  const counts = await page.evaluate(
    (effects) =>
      effects.map((effect) => {
        document.querySelector(`#effects [value=${effect}]`).click();
        return ["#params > :not(details)", "#params .control"].map(
          (selector) => document.querySelectorAll(selector).length,
        );
      }),
    Object.keys(EFFECTS),
  );
  for (const [index, [effect, { params }]] of Object.entries(EFFECTS).entries()) {
    const [main, all] = counts[index];
    // The palette is one control.
    const controls = Object.values(params).filter(({ optional }) => !optional);
    expect([main >= 4 && main <= 6, all], effect).toEqual([true, controls.length]);
  }
  const search = page.getByRole("searchbox");
  await search.fill(" Headline");
  expect(await offered(page)).toEqual(["swarm"]);
  await search.fill("confet");
  await choose(page, "bounce confetti");
  expect(await params(page)).toMatchObject({ effect: "bounce", shape: "confetti" });
  await expect(slider(page, "drag")).toBeHidden();
  await page.getByText("Motion", { exact: true }).click();
  await expect(slider(page, "drag")).toBeVisible();
  await search.fill("xyzzy");
  await expect(page.locator("#search-note")).toContainText("No look");
});

test("a shader effect is remixed into a shader that draws the same, with its values and keys", async ({
  page,
  start,
}) => {
  const names = ["gradient", "rays"];
  await start({ aspect: "3:1", layers: [{ effect: "haze" }] });
  await page.addStyleTag({ content: "#frame { width: 90px !important }" });
  await expect(button(page, "Remix")).toBeHidden();
  await give(page, CHART);
  await expect(page.locator("#steps label")).toHaveAttribute("title", CHART.name);
  for (const name of names) {
    await choose(page, name);
    await page.locator("#presets label").nth(2).click();
    await page.locator("#params > .control:has([type=range]) .key").first().click();
    const [ours, keys] = [await frameOf(page, { time: 0.3 }), await page.locator("#tracks").textContent()];
    await button(page, "Remix").click();
    await expect(editor(page)).toContainText("void main()");
    expect(difference(await frameOf(page, { time: 0.3 }), ours).max, name).toBeLessThan(2);
    await expect(page.locator("#tracks")).toHaveText(keys);
  }
  // A remix never takes the place of the one before it.
  await showScenes(page);
  expect(await sceneNames(page)).toHaveLength(names.length);
});

test("every shader effect's source draws as that effect does, as a user's shader", async ({ open, page, server }) => {
  const folder = join(ROOT, "www/generated/effects");
  const names = readdirSync(folder).flatMap((file) => /(.*)-source/.exec(file)?.[1] ?? []);
  expect(names).toHaveLength(10);
  for (const name of names)
    server.routes.set(`/${name}.fs`, {
      body: JSON.parse(/= (.*);/.exec(readFileSync(join(folder, `${name}-source.ts`), "utf8"))[1]),
    });
  await open();
  const differences = await page.evaluate(async (names) => {
    const all = {};
    const shot = (look) =>
      shoot(Object.assign(document.createElement("mote-fx"), look, { src: "/chart.png" }), {
        width: 60,
        height: 40,
        time: 0.1,
      });
    for (const name of names)
      all[name] = difference(await shot({ effect: name }), await shot({ shader: `/${name}.fs` })).max;
    return all;
  }, names);
  expect(Object.entries(differences).filter(([, max]) => max > 1)).toEqual([]);
});

test("each starter opens as a scene of its own that moves, and the user's scene stays", async ({ page, start }) => {
  await start();
  await page.addStyleTag({ content: "#frame { width: 90px !important }" });
  await slide(page, "wind", "1");
  const names = await page.locator("#starters b").allTextContents();
  expect(names).toHaveLength(6);
  for (const name of names) {
    await button(page, "Starters").click();
    await page.getByRole("button", { name }).click();
    await expectOpen(page, name);
    const [early, late] = [await frameOf(page, { time: 1 }), await frameOf(page, { time: 4.6 })];
    expect([hasDetail(early), hasDetail(late), difference(early, late).mean > 1], name).toEqual([true, true, true]);
    await expect(alert(page)).toBeEmpty();
  }
  await showScenes(page);
  expect(await sceneNames(page)).toContain("Untitled");
});

test("the examples page is on the first screen, and runs each example beside its source", async ({ page, start }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await start();
  for (const name of ["Examples", "Showcase", "Benchmark"])
    await expect(page.getByRole("link", { name })).toBeInViewport();
  await page.getByRole("link", { name: "Examples" }).click();
  await expect(page.locator("pre")).toContainText("<mote-fx");
  expect(await violations(page)).toEqual([]);
  const failures = [];
  page.on("response", (response) => response.status() > 399 && failures.push(response.url()));
  for (const name of readdirSync(join(ROOT, "examples")).filter((name) => name.endsWith(".html"))) {
    const source = readFileSync(join(ROOT, "examples", name), "utf8");
    const title = /<title>(.*?)</.exec(source)[1];
    await page.getByRole("link", { name: title, exact: true }).click();
    // What is shown names its files as they would lie on the visitor's own site.
    const withoutFolders = (text) => text.replace(/(?<=["(])(art|\.\.?)\/([^")]*\/)?/g, "");
    await expect.poll(async () => withoutFolders(await page.locator("pre").textContent())).toBe(withoutFolders(source));
    const frame = page.frames()[1];
    await frame.waitForURL(new RegExp(name));
    await frame.evaluate(() =>
      Promise.all([customElements.whenDefined("mote-fx"), document.querySelector("mote-fx")?.ready]),
    );
  }
  expect([failures, await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([[], 390]);
});
