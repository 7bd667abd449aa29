// Times the `motefx` command against `record` in Chromium. docs/performance.md has the method.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { geometricMean, rendererOf } from "./bench-tools.js";
import { launchChromium, RENDERERS, setUpFfmpeg, setUpNativeGl } from "./browsers.js";
import { COMMAND_FEATURES, commandPath } from "./command.js";
import { serve } from "./serve.js";
import { announce, ROOT, run } from "./shell.js";

const CLIP = { width: 1280, height: 720, fps: 30, duration: 3 };
const ROUNDS = 3;
const PICTURE = "balloons.svg";
const WITH_PICTURE = ["explode", "haze", "glass", "swarm", "bloom"];
const env = { ...process.env, ...RENDERERS.llvmpipe.env };

export async function benchCommand(folder) {
  setUpNativeGl();
  setUpFfmpeg();
  run("cargo", ["build", "--locked", "--release", ...COMMAND_FEATURES]);
  announce("Measuring the command");
  const command = commandPath("release");
  const page = { body: '<!doctype html><script type="module" src="/dist/motefx.js"></script>' };
  const server = await serve({ "/dist/": join(ROOT, "dist"), "/art/": join(ROOT, "www/art") }, new Map([["/", page]]));
  const browser = await launchChromium("llvmpipe");
  mkdirSync(folder, { recursive: true });
  console.log(`\nChromium ${browser.version()} and the command on ${await rendererOf(browser)}\n`);
  console.log("| Default | Command, s | `record`, s | Ratio | PSNR of each, dB | Size of each, kB |");
  console.log("|---|---|---|---|---|---|");
  const ratios = [];
  const effects = Object.keys(JSON.parse(readFileSync(join(ROOT, "dist/parameters.json"))));
  // A beam follows its tag's outline, and the command has no tag, so the two would draw different pictures.
  for (const effect of effects.filter((name) => name !== "beam")) {
    const files = ["command", "record"].map((side) => join(folder, `${effect}-${side}.mp4`));
    const times = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      times[0].push(timeCommand(command, effect, files[0]));
      times[1].push(await timeRecord(browser, server.origin, effect, files[1]));
    }
    const [ours, theirs] = times.map((each) => each.toSorted((a, b) => a - b)[ROUNDS >> 1]);
    ratios.push(theirs / ours);
    const frames = join(folder, "frames");
    timeCommand(command, effect, join(frames, "%d.png"));
    const cells = [
      ...[ours, theirs].map((seconds) => seconds.toFixed(2)),
      `${(theirs / ours).toFixed(2)}x`,
      files.map((file) => psnr(file, join(frames, "%d.png"))).join(", "),
      files.map((file) => Math.round(statSync(file).size / 1000)).join(", "),
    ];
    rmSync(frames, { recursive: true });
    console.log(`| \`${effect}\` | ${cells.join(" | ")} |`);
  }
  const mean = geometricMean(ratios);
  console.log(`\nThe geometric mean is ${mean.toFixed(2)}x. The target is 1.5x${mean < 1.5 ? ", **missed**" : ""}.`);
  await browser.close();
  server.close();
}

/** From starting the program to its end. */
function timeCommand(command, effect, output) {
  const { width, height, fps, duration } = CLIP;
  const source = WITH_PICTURE.includes(effect) ? ["--src", join(ROOT, "www/art", PICTURE)] : [];
  const clip = ["--size", `${width}x${height}`, "--fps", fps, "--duration", duration, "--background", "black"];
  const startMs = performance.now();
  execFileSync(command, ["render", "--quiet", "--effect", effect, ...source, ...clip, "-o", output], { env });
  return (performance.now() - startMs) / 1000;
}

/** From asking for the page to having the blob, in a browser that is already running. */
async function timeRecord(browser, origin, effect, output) {
  const page = await browser.newPage();
  const startMs = performance.now();
  await page.goto(origin);
  await page.evaluate(
    async ([effect, src, clip]) => {
      const { record } = await import("/dist/export.js");
      // Small and paused, so that the widget itself costs next to nothing.
      const tag = Object.assign(document.createElement("mote-fx"), { effect, src, paused: true });
      tag.style.cssText = "display: block; width: 64px; height: 36px";
      window.blob = await record(document.body.appendChild(tag), { format: "mp4", ...clip });
    },
    [effect, WITH_PICTURE.includes(effect) ? `/art/${PICTURE}` : null, CLIP],
  );
  const seconds = (performance.now() - startMs) / 1000;
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.evaluate(() =>
      Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: "" }).click(),
    ),
  ]);
  await download.saveAs(output);
  await page.close();
  return seconds;
}

/** Of a clip against the same frames with no loss. */
function psnr(clip, frames) {
  const inOrder = `settb=1/${CLIP.fps},setpts=N`;
  const toVideo = "scale=out_color_matrix=bt709:flags=area+accurate_rnd,format=yuv420p";
  const graph = `[0]${inOrder}[clip];[1]${toVideo},${inOrder}[frames];[clip][frames]psnr`;
  const { stderr } = spawnSync("ffmpeg", ["-i", clip, "-i", frames, "-lavfi", graph, "-f", "null", "-"]);
  return Number(/average:(\S+)/.exec(stderr)[1]).toFixed(1);
}
