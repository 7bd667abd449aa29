import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findProgram } from "../../scripts/lib/shell.js";

export const hasFfmpeg = !!findProgram("ffmpeg") && !!findProgram("ffprobe");

/** The video stream, with each frame's duration in seconds. */
export function probe(file) {
  const args = ["-v", "error", "-count_frames", "-show_streams", "-show_packets", "-show_format", "-of", "json", file];
  const { streams, packets, format } = JSON.parse(execFileSync("ffprobe", args));
  const [{ codec_name: codec, width, height, nb_read_frames, ...stream }] = streams;
  return {
    ...stream,
    codec,
    width,
    height,
    frames: Number(nb_read_frames),
    seconds: Number(format.duration),
    delays: packets.map((each) => Number(each.duration_time)),
  };
}

/** `decoder` has the arguments that choose one: ffmpeg's own for VP9 leaves out alpha. */
export function decodeFrame(file, index, decoder = []) {
  const frame = ["-vf", `select=eq(n\\,${index})`, "-frames:v", "1"];
  const output = ["-f", "image2pipe", "-c:v", "pam", "-pix_fmt", "rgba", "-"];
  const image = execFileSync("ffmpeg", ["-v", "error", ...decoder, "-i", file, ...frame, ...output], {
    maxBuffer: 1e8,
  });
  const [width, height] = /WIDTH (\d+)\sHEIGHT (\d+)/
    .exec(image.toString("latin1", 0, 99))
    .slice(1)
    .map(Number);
  return { width, height, data: image.subarray(-4 * width * height) };
}

const BT709 = "-pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc bt709";
/** For each kind of clip: its ending, more filters, and the encoder's settings. */
const KINDS = {
  mp4: ["mp4", ",scale=out_color_matrix=bt709", `${BT709} -movflags +faststart`],
  untagged: ["mp4", "", "-pix_fmt yuv420p"],
  webm: ["webm", ",scale=out_color_matrix=bt709", BT709],
  gif: ["gif", ",split[a][b];[a]palettegen[p];[b][p]paletteuse", "-loop 0"],
  png: ["png", "", "-f apng -plays 0"],
  webp: ["webp", "", "-lossless 1 -loop 0"],
};

/** Three seconds at five frames a second. Each frame's red is 16 more than the last's, from 16. */
export function clip(kind) {
  const [ending, filters, settings] = KINDS[kind];
  const folder = mkdtempSync(join(tmpdir(), "motefx-"));
  const frames = "color=s=64x48:r=5:d=3,format=rgb24,geq=r=16+16*N:g=160:b=60";
  const file = join(folder, `clip.${ending}`);
  execFileSync("ffmpeg", ["-v", "error", "-filter_complex", frames + filters, ...settings.split(" "), file]);
  const bytes = readFileSync(file);
  rmSync(folder, { recursive: true });
  return bytes;
}

/** A route that takes Range requests. A plain one does not. */
export const ranged = (body) => (request) => {
  const [, from, to] = /bytes=(\d+)-(\d*)/.exec(request.headers.range) ?? [];
  if (!from) return { body, headers: { "accept-ranges": "bytes" } };
  const last = Math.min(Number(to || Infinity), body.length - 1);
  const headers = { "accept-ranges": "bytes", "content-range": `bytes ${from}-${last}/${body.length}` };
  return { status: 206, body: body.subarray(Number(from), last + 1), headers };
};

/** Three seconds, with a tone of 1500 Hz from 1 s to 2 s. As a video, it is white for just as long. */
export function beep(ending) {
  const folder = mkdtempSync(join(tmpdir(), "motefx-"));
  const file = join(folder, `beep.${ending}`);
  const sound = "aevalsrc='0.4*sin(2*PI*1500*t)*between(t,1,2)':s=44100:d=3";
  const picture =
    ending === "mp4" ? ";color=s=64x48:r=10:d=3,format=gray,geq=lum='255*between(N,10,19)',format=yuv420p" : "";
  execFileSync("ffmpeg", ["-v", "error", "-filter_complex", sound + picture, file]);
  const bytes = readFileSync(file);
  rmSync(folder, { recursive: true });
  return bytes;
}

/** The times in seconds at which a file's sound starts and stops being loud. Nothing if it has no sound. */
export function loudSpans(file) {
  const { streams } = JSON.parse(execFileSync("ffprobe", ["-v", "error", "-show_streams", "-of", "json", file]));
  if (!streams.some(({ codec_type }) => codec_type === "audio")) return;
  const args = ["-v", "error", "-i", file, "-af", "aresample=8000:first_pts=0:min_comp=0", "-ac", "1", "-f", "s8", "-"];
  const samples = new Int8Array(execFileSync("ffmpeg", args, { maxBuffer: 1e8 }));
  const isLoud = (tick) => samples.subarray(tick * 40, tick * 40 + 40).some((sample) => sample > 12);
  const ticks = Array.from({ length: samples.length / 40 + 1 }, (_, tick) => tick);
  return ticks.filter((tick) => isLoud(tick) !== (tick > 0 && isLoud(tick - 1))).map((tick) => tick / 200);
}

/** Gives the page `audible()`, which lists the media elements that are playing aloud. */
export function spyOnMedia(page) {
  return page.addInitScript(() => {
    const { play } = HTMLMediaElement.prototype;
    const played = new Set();
    window.audible = () => [...played].filter(({ paused, muted, volume }) => !paused && !muted && volume > 0);
    HTMLMediaElement.prototype.play = function () {
      played.add(this);
      return play.call(this);
    };
  });
}
