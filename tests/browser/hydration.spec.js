// The docs' example of server rendering, and next/image's markup, rendered by React in Node and hydrated in the page.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";
import { expect, ROOT, test } from "./fixtures.js";

const HERE = join(ROOT, "tests/browser/hydration");

async function bundle(name, platform, code) {
  const [input, example] = [`${name}.js`, "example.jsx"].map((file) => test.info().outputPath(file));
  writeFileSync(
    example,
    /## Server rendering.*?```jsx\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/embedding.md"), "utf8"))[1],
  );
  writeFileSync(input, `import { page } from ${JSON.stringify(join(HERE, "page.jsx"))};${code}`);
  const alias = {
    "docs-example": example,
    "next/image": join(HERE, "image.jsx"),
    motefx: join(ROOT, "dist/motefx.js"),
  };
  const transform = { define: { "process.env.NODE_ENV": '"development"' } };
  const options = { input, platform, transform, resolve: { alias }, write: false, logLevel: "silent" };
  return (await build({ ...options, output: { codeSplitting: false } })).output[0].code;
}

test("server-rendered tags draw with no layout shift and no hydration warning", async ({ open, page, server }) => {
  const input = await bundle(
    "server",
    "node",
    'import { renderToString } from "react-dom/server"; console.log(renderToString(page()));',
  );
  const html = execFileSync(process.execPath, ["--input-type=module"], { input, encoding: "utf8" }).trim();
  const hydrate =
    'import { hydrateRoot } from "react-dom/client"; hydrateRoot(one("main"), page(new Promise((go) => { window.go = go; })));';
  server.routes.set("/dist/client.js", { body: await bundle("client", "browser", hydrate) });
  server.routes.set("/road.jpg", server.routes.get("/chart.png"));
  const warnings = [];
  page.on("console", (message) => /error|warning/.test(message.type()) && warnings.push(message.text()));
  server.routes.set("/favicon.ico", {});
  await open(`<main>${html}</main><p>After</p>`, { library: false });

  const result = await page.evaluate(async () => {
    const boxes = () =>
      JSON.stringify([...document.body.querySelectorAll("*")].map((each) => each.getBoundingClientRect()));
    const [before, tags] = [boxes(), [...document.querySelectorAll("mote-fx")]];
    await import("/dist/client.js");
    await Promise.all(tags.map((tag) => tag.ready));
    go();
    await until(() => tags.every((tag) => Object.keys(tag).length) && tags[0].tabIndex === 0);
    const sizes = tags.map((tag) => `${canvasOf(tag).offsetWidth}x${canvasOf(tag).offsetHeight}`);
    return { sizes, isSame: boxes() === before && tags[0].isConnected, layer: one("mote-layer").info.needsPicture };
  });
  expect(warnings).toEqual([]);
  expect(result).toEqual({ sizes: ["1000x300", "150x100", "1000x200"], isSame: true, layer: false });
});
