// Bare tags and motefx/react, with next/image's markup, rendered by React in Node and hydrated in the page.

import { spawnSync } from "node:child_process";
import { expect, test } from "./fixtures.js";
import { bundle, VERSIONS, warningsOf } from "./react/bundle.js";

test.use({ viewport: { width: 200, height: 700 } });

/** As Tailwind writes a class: in a layer, which any rule outside one would defeat. */
const SHEET = "@layer theme, base, utilities; @layer utilities { .grid { display: grid } } body, p { margin: 0 }";
const READY = ["plain", "grid", "layers", "scene", "hidden", "picture", "own", "steps", "mistaken"];
const EVENTS = [...READY.map((id) => `${id} ready`), "failed error unknown-effect", "mistaken error invalid-value"];

for (const version of VERSIONS) {
  test(`React ${version} hydrates with no shift or warning, early or late, and tells each event once`, async ({
    open,
    page,
    server,
  }) => {
    const input = await bundle("hydration/server.js", version, "node");
    const { stdout: html, stderr } = spawnSync(process.execPath, ["--input-type=module"], { input, encoding: "utf8" });
    expect(stderr).toBe("");
    server.routes.set("/client.js", { body: await bundle("hydration/client.js", version, "browser") });
    server.routes.set("/base.css", { body: SHEET });
    const warnings = warningsOf(page);

    for (const isLate of [false, true]) {
      await open(`<main>${html.trim()}</main><p>After</p>`, { library: false });
      await page.waitForLoadState();
      const styles = (name) =>
        page.$$eval(
          "mote-fx[id]",
          (tags, name) => Object.fromEntries(tags.map((tag) => [tag.id, getComputedStyle(tag)[name]])),
          name,
        );
      expect(await styles("display")).toMatchObject({ plain: "block", grid: "grid", hidden: "none" });
      expect(await styles("backgroundImage")).toMatchObject({
        plain: expect.stringContaining("rgb(255, 0, 0)"),
        grid: expect.stringContaining("rgb(0, 255, 0)"),
        layers: expect.stringContaining("rgb(0, 0, 255)"),
        picture: "none",
        own: "none",
      });

      const result = await page.evaluate(async (isLate) => {
        const laidOut = [...document.querySelectorAll("mote-fx, p, img:first-child")];
        const boxes = () => JSON.stringify(laidOut.map((each) => each.getBoundingClientRect()));
        const before = boxes();
        const tags = [...document.querySelectorAll("mote-fx")];
        const { hydrate } = await import("/client.js");
        const settled = Promise.allSettled(tags.map((tag) => tag.ready));
        hydrate(isLate ? settled : undefined);
        await settled;
        await until(() => !one("main > style") && one("#bare").tabIndex === 0);
        await ticks();
        const sizes = tags.slice(0, 3).map((tag) => `${canvasOf(tag).offsetWidth}x${canvasOf(tag).offsetHeight}`);
        const flags = [one("#plain").paused, one("#plain").controls];
        return { sizes, flags, heard: heard.sort(), isSame: boxes() === before };
      }, isLate);
      const sizes = ["200x40", "60x40", "200x40"];
      expect(result).toEqual({ sizes, flags: [true, false], heard: EVENTS.toSorted(), isSame: true });
      expect(warnings.splice(0).sort()).toEqual([expect.stringContaining('"fog"'), expect.stringContaining('"huge"')]);
    }
  });
}
