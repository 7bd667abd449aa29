// motefx/export: frames are rendered one by one and handed straight to an encoder.

import { failure, notOneOf } from "../common/errors.js";
import type { Player } from "../common/types.js";
import { readNumber } from "../common/values.js";
import { waitFor } from "../common/waiting.js";
import type { OffscreenRender } from "../playback/offscreen-render.js";
import { type ClipSettings, type Encoder, yieldToPage } from "./encoder.js";
import { framesEncoder } from "./frames.js";
import { gifEncoder } from "./gif.js";
import { refuseLive } from "./live.js";
import { mixSoundtrack } from "./soundtrack.js";
import { videoEncoder, videoEncoding } from "./video.js";

export type Format = "mp4" | "webm" | "gif" | "png" | "zip";

export interface RecordOptions {
  /** `mp4` unless given. `png` is the one frame at `start`, with its alpha, and `zip` has a PNG for each frame. */
  format?: Format;
  /** In pixels. One side keeps the widget's shape. Video sides are rounded down to even numbers. */
  width?: number;
  height?: number;
  /** 30 unless given. A GIF has at most 50. */
  fps?: number;
  /** Seconds. Unless given, one `period`, or the length of its keyframes or its sequence, or else 5. */
  duration?: number;
  /** The player's time at the first frame. */
  start?: number;
  /** The CSS colour under every format but `png`. Black unless given. */
  background?: string;
  /** Whether a WebM or a zip is transparent, in place of having a `background`. A zip is unless given one. */
  alpha?: boolean;
  /** Whether a video has the sound of its source and of `audio`. It does unless this is false. */
  sound?: boolean;
  signal?: AbortSignal;
  /** Called after each frame, with the share that is done and an estimate of the seconds left. */
  onProgress?: (done: number, secondsLeft: number) => void;
}

type Recordable = Pick<Player, "snapshot" | "speed"> & { params: object };

const FORMATS: Format[] = ["mp4", "webm", "gif", "png", "zip"];
const MAX_LONG_SIDE = 3840;
const MAX_SHORT_SIDE = 2160;
const MAX_DURATION_S = 600;
/** A GIF is barely compressed, and is held in memory until it is whole. */
const MAX_GIF_MEGAPIXELS = 1000;

/** The formats that this browser can make at a size and a frame rate. */
export async function availableFormats(width = 1280, height = 720, fps = 30): Promise<Format[]> {
  const [columns, rows] = evenSize([width, height]) as [number, number];
  const shape = { width: columns, height: rows, fps };
  const possible = await Promise.all(FORMATS.map((format) => !isVideo(format) || videoEncoding(format, shape)));
  return FORMATS.filter((_, index) => possible[index]);
}

/** Renders a player to a file, without disturbing it. */
export async function record(player: Recordable, options: RecordOptions = {}): Promise<Blob> {
  const { format = "mp4", background = "#000", signal, onProgress } = options;
  const { alpha = format === "zip" && !options.background } = options;
  if (!FORMATS.includes(format)) throw notOneOf("invalid-value", "a format", format, FORMATS);
  if (!CSS.supports("color", background)) throw failure("invalid-value", "background is not a CSS colour.");
  if (alpha && (format === "mp4" || format === "gif"))
    throw failure("invalid-value", `${format} cannot be transparent here. For alpha, use webm, zip or png.`);
  const { speed } = player;
  const start = readNumber("start", options.start ?? 0, 0);
  const fps = readNumber("fps", options.fps ?? 30, 1, format === "gif" ? 50 : 120);
  if (options.duration !== undefined) checkDuration(options.duration);
  signal?.throwIfAborted();

  const size = isVideo(format) ? evenSize : (sides: [number, number]) => sides;
  const open = (player as unknown as Record<symbol, (...args: unknown[]) => Promise<OffscreenRender>>)[
    Symbol.for("motefx.reel")
  ];
  if (!open) throw failure("invalid-value", "record() needs a <mote-fx>, or the player that mount() returns.");
  const render = await open.call(player, options, (sides: [number, number]) => size(checkSize(sides)), signal);
  let encoder: Encoder | undefined;
  try {
    const { width, height } = render.image;
    if (format === "png") return await waitFor(player.snapshot({ width, height, time: start }), signal);
    // An effect that loads on first use has had no parameters until now.
    const period = (player.params as { period?: number }).period ?? 0;
    const duration = checkDuration(options.duration ?? ((period || render.drawing.lengthS || 0) / (speed || 1) || 5));
    await refuseLive(render, signal);
    const frames = Math.max(Math.round(duration * fps), 1);
    const clip: ClipSettings = { width, height, fps, frames, background, alpha, signal };
    if (isVideo(format) && options.sound !== false) {
      const range = { startS: start, durationS: clip.frames / fps, speed };
      clip.soundtrack = await mixSoundtrack(render, range, signal ?? new AbortController().signal);
    }
    encoder = await createEncoder(format, clip);
    const startedMs = performance.now();
    for (let frame = 0; frame < clip.frames; frame++) {
      await render.drawAt(start + (frame / fps) * speed, signal);
      await encoder.add(render.image, frame);
      const done = (frame + 1) / clip.frames;
      onProgress?.(done, ((performance.now() - startedMs) / 1000) * (1 / done - 1));
      await yieldToPage(signal);
    }
    return await encoder.finish();
  } catch (error) {
    await encoder?.cancel();
    throw error;
  } finally {
    render.close();
  }
}

function isVideo(format: Format): format is "mp4" | "webm" {
  return format === "mp4" || format === "webm";
}

function checkDuration(value: unknown): number {
  const duration = readNumber("duration", value, 0);
  if (duration <= MAX_DURATION_S) return duration;
  throw failure("limit", `${duration} s is past the limit of ${MAX_DURATION_S} s for a recording.`);
}

function checkSize(sides: [number, number]): [number, number] {
  if (Math.max(...sides) <= MAX_LONG_SIDE && Math.min(...sides) <= MAX_SHORT_SIDE) return sides;
  throw failure("limit", `${sides.join("x")} is past the limit of ${MAX_LONG_SIDE}x${MAX_SHORT_SIDE}, either way up.`);
}

/** Video keeps one colour for each two by two pixels. */
function evenSize(sides: [number, number]): number[] {
  return sides.map((side) => Math.max(side - (side % 2), 2));
}

async function createEncoder(format: Format, clip: ClipSettings): Promise<Encoder> {
  const { width, height, fps, frames } = clip;
  if (format === "zip") return framesEncoder(clip);
  if (!isVideo(format)) {
    if (width * height * frames <= MAX_GIF_MEGAPIXELS * 1e6) return gifEncoder(clip);
    throw failure(
      "limit",
      `A GIF's frames are limited to ${MAX_GIF_MEGAPIXELS} megapixels in all. Make it smaller or shorter.`,
    );
  }
  const encoding = await videoEncoding(format, clip);
  if (encoding) return videoEncoder(format, encoding, clip);
  const others = (await availableFormats(width, height, fps)).join(", ");
  throw failure(
    "no-encoder",
    `This browser cannot encode ${format} at ${width}x${height} and ${fps} fps. It can make ${others}.`,
  );
}
