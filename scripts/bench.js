// Runs the site's benchmark page in headless Chromium and prints its table.
//   npm run bench -- [row ... | work | costs | busy | command] [--no-build]

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { launchChromium, setUpChromium } from "./lib/browsers.js";
import { buildPackage, buildSite } from "./lib/build.js";
import { hasCommand } from "./lib/command.js";
import { benchCommand } from "./lib/command-bench.js";
import { buildReleased } from "./lib/released.js";
import { serve } from "./lib/serve.js";
import { announce, ROOT } from "./lib/shell.js";
import { toneFile } from "./lib/tone.js";
import { setUpBuild } from "./lib/toolchain.js";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { "no-build": { type: "boolean" } } });
setUpBuild();
setUpChromium();
if (!values["no-build"]) await buildPackage();

const folder = join(ROOT, "target", "bench");
mkdirSync(folder, { recursive: true });
if (hasCommand && (!positionals.length || positionals.includes("command"))) await benchCommand(join(folder, "command"));
// The other rows need the site.
if (positionals.join() === "command") process.exit();
if (!values["no-build"]) await buildSite();

announce("Measuring");
// Isolation gives the page a fine timer.
const isolated = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };
const server = await serve(
  { "/released/": buildReleased(), "/": join(ROOT, "site") },
  new Map([["/tone.wav", { body: toneFile() }]]),
  isolated,
);
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1300, height: 800 } });
await page.goto(`${server.origin}/bench.html`);
const { renderer, results } = await page.evaluate(
  (rows) => runBenchmark(rows),
  positionals.length ? positionals : undefined,
);

await page.screenshot({ path: join(folder, "page.png"), fullPage: true });
const time = ({ ms, low, high }) =>
  `${ms.toPrecision(3)} (${low.toPrecision(3)}–${high.toPrecision(3)})`.replace(/[\d.]+e\+\d/g, Number);
console.log(`\nChromium ${browser.version()} on ${renderer}\n`);
console.log("| Work | Against | motefx, ms | Peer, ms | Ratio | Target |\n|---|---|---|---|---|---|");
for (const { work, peer, target, ours, theirs, note, screenshots } of results) {
  const ratio = theirs.ms / ours.ms;
  const verdict = target ? `${target}x${ratio < target ? ", **missed**" : ""}` : "";
  console.log(
    `| ${work} | ${peer}${note ? `; ${note}` : ""} | ${time(ours)} | ${time(theirs)} | ${ratio.toFixed(2)}x | ${verdict} |`,
  );
  for (const [index, url] of screenshots.entries()) {
    const name = `${work} ${["motefx", peer][index]}`.replace(/\W+/g, "-");
    if (url) writeFileSync(join(folder, `${name}.jpg`), Buffer.from(url.split(",")[1], "base64"));
  }
}
if (!positionals.length || positionals.includes("work")) {
  console.log("\n| Default | Passes | Shaded pixels, in frames | Uploaded, kB |\n|---|---|---|---|");
  for (const { effect, passes, shaded, uploadedBytes } of await page.evaluate(() => runWork()))
    console.log(`| \`${effect}\` | ${passes} | ${shaded.toFixed(2)} | ${(uploadedBytes / 1000).toFixed(0)} |`);
}
await page.close();
if (!positionals.length || positionals.includes("costs")) {
  const dense = await browser.newPage({ viewport: { width: 1300, height: 800 }, deviceScaleFactor: 2 });
  await dense.goto(`${server.origin}/bench.html`);
  printCosts(await dense.evaluate(() => runCosts()));
  await dense.close();
}
if (!positionals.length || positionals.includes("busy")) {
  const busy = await browser.newPage({ viewport: { width: 1300, height: 800 } });
  const driver = await driverFor(busy);
  await busy.exposeFunction("drive", (name, ...args) => driver[name](...args));
  await busy.goto(`${server.origin}/bench.html`);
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
