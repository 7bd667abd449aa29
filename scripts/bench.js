// Runs the site's benchmark page in headless Chromium and prints its table.
//   npm run bench -- [row ... | cold | play60 | play120 | long | work | costs | busy | command]
//                    [--renderer swiftshader | llvmpipe] [--no-build]

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { COMPARISON_HEADER, comparisonRow, ISOLATED, saveScreenshot } from "./lib/bench-tools.js";
import { launchChromium, RENDERERS, setUpChromium, setUpNativeGl } from "./lib/browsers.js";
import { buildPackage, buildSite } from "./lib/build.js";
import { benchColdStart } from "./lib/cold-bench.js";
import { hasCommand } from "./lib/command.js";
import { benchCommand } from "./lib/command-bench.js";
import { benchLongPage } from "./lib/long-bench.js";
import { benchPlay } from "./lib/play-bench.js";
import { serve } from "./lib/serve.js";
import { announce, ROOT, stop } from "./lib/shell.js";
import { toneFile } from "./lib/tone.js";
import { setUpBuild } from "./lib/toolchain.js";

/** These have tables of their own. Any other name is a row of the page's table. */
const SITELESS_TABLES = ["command", "cold", "long"];
const TABLES = [...SITELESS_TABLES, "play60", "play120", "work", "costs", "busy"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { "no-build": { type: "boolean" }, renderer: { type: "string", default: "swiftshader" } },
});
const { renderer } = values;
if (!Object.hasOwn(RENDERERS, renderer)) stop(`--renderer is one of: ${Object.keys(RENDERERS).join(", ")}.`);
const isAsked = (name) => !positionals.length || positionals.includes(name);
setUpBuild();
setUpChromium();
if (renderer === "llvmpipe") setUpNativeGl();
if (!values["no-build"]) await buildPackage();

const folder = join(ROOT, "target", "bench");
mkdirSync(folder, { recursive: true });
if (hasCommand && isAsked("command")) await benchCommand(join(folder, "command"));
if (isAsked("cold")) await benchColdStart(renderer);
if (isAsked("long")) await benchLongPage(renderer);
if (positionals.length && positionals.every((name) => SITELESS_TABLES.includes(name))) process.exit();
if (!values["no-build"]) await buildSite();

announce("Measuring");
const server = await serve({ "/": join(ROOT, "site") }, new Map([["/tone.wav", { body: toneFile() }]]), ISOLATED);
const url = `${server.origin}/bench.html`;
for (const hertz of [60, 120]) if (isAsked(`play${hertz}`)) await benchPlay(hertz, { url, renderer, folder });

const browser = await launchChromium(renderer);
const page = await browser.newPage({ viewport: { width: 1300, height: 800 } });
await page.goto(url);
const rows = positionals.length ? positionals.filter((name) => !TABLES.includes(name)) : undefined;
const measured = await page.evaluate((rows) => runBenchmark(rows), rows);

await page.screenshot({ path: join(folder, "page.png"), fullPage: true });
console.log(`\nChromium ${browser.version()} on ${measured.renderer}\n`);
if (measured.results.length) console.log(COMPARISON_HEADER);
for (const result of measured.results) {
  console.log(comparisonRow(result));
  for (const [index, picture] of result.screenshots.entries())
    if (picture) saveScreenshot(folder, `${result.work} ${["motefx", result.peer][index]}`, picture);
}
if (isAsked("work")) {
  console.log("\n| Default | Passes | Shaded pixels, in frames | Uploaded, kB |\n|---|---|---|---|");
  for (const { effect, passes, shaded, uploadedBytes } of await page.evaluate(() => runWork()))
    console.log(`| \`${effect}\` | ${passes} | ${shaded.toFixed(2)} | ${(uploadedBytes / 1000).toFixed(0)} |`);
}
await page.close();
if (isAsked("costs")) {
  const dense = await browser.newPage({ viewport: { width: 1300, height: 800 }, deviceScaleFactor: 2 });
  await dense.goto(url);
  printCosts(await dense.evaluate(() => runCosts()));
  await dense.close();
}
if (isAsked("busy")) {
  const busy = await browser.newPage({ viewport: { width: 1300, height: 800 } });
  const driver = await driverFor(busy);
  await busy.exposeFunction("drive", (name, ...args) => driver[name](...args));
  await busy.goto(url);
  printCosts(await busy.evaluate(() => measureBusyPage(new Proxy({}, { get: (_, name) => drive.bind(null, name) }))));
}
console.log(`\nEach side's picture is in ${folder}`);
await browser.close();
server.close();

function printCosts(costs) {
  console.log("\n| Cost | Measured | Target |\n|---|---|---|");
  for (const { work, amount, most, unit } of costs) {
    const figure = amount.toFixed(unit === "%" ? 1 : 0);
    console.log(`| ${work} | ${figure} ${unit} | Under ${most}${amount < most ? "" : ", **missed**"} |`);
  }
}

/** The `Driver` of www/site/bench/busy.ts. */
async function driverFor(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const bytesIn = ({ selfSize, children }) => children.reduce((sum, child) => sum + bytesIn(child), selfSize);
  const sampling = {
    samplingInterval: 512,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  };
  return {
    async threadMs() {
      const { metrics } = await devtools.send("Performance.getMetrics");
      return metrics.find(({ name }) => name === "TaskDuration").value * 1000;
    },
    async allocated() {
      const last = await devtools.send("HeapProfiler.stopSampling").catch(() => undefined);
      await devtools.send("HeapProfiler.startSampling", sampling);
      return last ? bytesIn(last.profile.head) : 0;
    },
    moveMouse: (x, y) => page.mouse.move(x, y),
    type: (text) => page.keyboard.type(text, { delay: 120 }),
  };
}
