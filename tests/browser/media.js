import { execFileSync } from "node:child_process";
import { findProgram } from "../../scripts/lib/shell.js";

export const hasFfmpeg = !!findProgram("ffmpeg") && !!findProgram("ffprobe");

/** The video stream, with each frame's duration in seconds. */
export function probe(file) {
  const args = ["-v", "error", "-count_frames", "-show_streams", "-show_packets", "-show_format", "-of", "json", file];
  const { streams, packets, format } = JSON.parse(execFileSync("ffprobe", args));
  const [{ codec_name: codec, width, height, nb_read_frames }] = streams;
  return {
    codec,
    width,
    height,
    frames: Number(nb_read_frames),
    seconds: Number(format.duration),
    delays: packets.map((each) => Number(each.duration_time)),
  };
}

export function decodeFrame(file, index) {
  const { width, height } = probe(file);
  const args = [
    "-v",
    "error",
    "-i",
    file,
    "-vf",
    `select=eq(n\\,${index})`,
    "-frames:v",
    "1",
    "-f",
    "rawvideo",
    "-pix_fmt",
    "rgba",
    "-",
  ];
  return { width, height, data: execFileSync("ffmpeg", args, { maxBuffer: 1e8 }) };
}
