// The `motefx` command as docs/command.md installs it: outside the checkout, from the last commit by its git URL.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { hasCommand } from "../../scripts/lib/command.js";
import { toneFile } from "../../scripts/lib/tone.js";
import { expect, ROOT, runsAll, test } from "./fixtures.js";
import { pixelAt } from "./in-page/pixels.js";
import { decodeFrame, hasFfmpeg } from "./media.js";

test.skip(!runsAll, "It builds the crate once more. Run `npm test -- --all`.");
test.skip(!hasCommand || !hasFfmpeg, "It needs Linux and ffmpeg.");
test.skip(!existsSync(join(ROOT, ".git")), "This is not a git checkout.");
test.describe.configure({ timeout: 1_800_000 });

const LOGOS = Array.from({ length: 20 }, (_, index) => ({
  name: `logo ${index}`,
  color: [40 + 50 * (index % 5), 40 + 60 * Math.floor(index / 5), 160],
}));
const BT709 = { color_range: "tv", color_space: "bt709", color_primaries: "bt709", color_transfer: "bt709" };

test("once it is installed, one command turns twenty logos into twenty clips", () => {
  const folder = mkdtempSync(join(tmpdir(), "motefx-"));
  // Keeping compiled dependencies between runs saves minutes.
  const env = { ...process.env, CARGO_TARGET_DIR: join(ROOT, "target/outside-crate") };
  const run = (program, ...args) => execFileSync(program, args, { cwd: folder, env, stdio: "pipe" });
  run("cargo", "install", "--git", pathToFileURL(ROOT).href, "--locked", "--features", "cli", "--root", folder);

  for (const { name, color } of LOGOS) {
    const disc = `<circle cx="5" cy="5" r="5" fill="rgb(${color})"/>`;
    writeFileSync(
      join(folder, `${name}.svg`),
      `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">${disc}</svg>`,
    );
  }
  writeFileSync(join(folder, "tone.wav"), toneFile());
  const options = "--each --size 320x180 --margin 10% --duration 1 --sound tone.wav -o clips/{name}.mp4".split(" ");
  run(join(folder, "bin/motefx"), "render", "--src", ...LOGOS.map(({ name }) => `${name}.svg`), ...options);

  expect(readdirSync(join(folder, "clips"))).toHaveLength(20);
  for (const { name, color } of LOGOS) {
    const clip = join(folder, `clips/${name}.mp4`);
    const { streams } = JSON.parse(run("ffprobe", "-of", "json", "-count_frames", "-show_streams", clip));
    expect(streams).toMatchObject([
      { codec_name: "h264", width: 320, height: 180, nb_read_frames: "30", duration: "1.000000", ...BT709 },
      { codec_name: "aac", channels: 2, duration: "1.000000" },
    ]);
    const shown = pixelAt(decodeFrame(clip, 0), 160, 90);
    for (const [channel, level] of color.entries()) expect(Math.abs(shown[channel] - level), name).toBeLessThan(5);
  }
  rmSync(folder, { recursive: true });
});
