// What `record` is asked for, checked before anything is drawn.

import { checkOptions } from "../common/arguments.js";
import { toRgba } from "../common/color.js";
import { failure, notOneOf, quote } from "../common/errors.js";
import { resolveOnPage } from "../common/page-value.js";
import type { ParamInfo } from "../common/types.js";
import { readNumber, readValue } from "../common/values.js";

export type Format = "mp4" | "webm" | "gif" | "png" | "zip";

export interface RecordOptions {
  /** `mp4` unless given. `png` is the one frame at `start`, with its alpha, and `zip` has a PNG for each frame. */
  format?: Format;
  /** In pixels. One side keeps the widget's shape. Video sides are rounded down to even numbers. */
  width?: number;
  height?: number;
  /** 30 unless given. A GIF has at most 50. */
  fps?: number;
  /** Seconds. Unless given, one `period`, or the length of its scene, its keyframes or its sequence, or else 5. */
  duration?: number;
  /** The player's time at the first frame. */
  start?: number;
  /** The CSS colour under every format but `png`. Unless given, its scene's backdrop, or black. Only an MP4 cannot be seen through. */
  background?: string;
  /** Whether it is transparent, in place of having a `background`. A zip is unless given one. An MP4 cannot be. */
  alpha?: boolean;
  /** Whether a video has the sound of its source and of `audio`. It does unless this is false. */
  sound?: boolean;
  signal?: AbortSignal;
  /** Called after each frame, with the share that is done and an estimate of the seconds left. */
  onProgress?: (done: number, secondsLeft: number) => void;
}

export interface Settings extends RecordOptions {
  format: Format;
  fps: number;
  start: number;
  sound: boolean;
}

export interface Background {
  /** CSS colours to put under each frame, from the top down. */
  backdrop: string[];
  alpha: boolean;
}

export const FORMATS: Format[] = ["mp4", "webm", "gif", "png", "zip"];
export const MAX_FPS = 120;
const MAX_GIF_FPS = 50;
const MAX_LONG_SIDE = 3840;
const MAX_SHORT_SIDE = 2160;
const MAX_DURATION_S = 600;

export function isVideo(format: Format): format is "mp4" | "webm" {
  return format === "mp4" || format === "webm";
}

export function readOptions(given: RecordOptions | null | undefined): Settings {
  const options = checkOptions("record", given);
  const number = (name: "width" | "height" | "duration", min: number): number | undefined =>
    options[name] === undefined ? undefined : readNumber(name, options[name], min);
  const format = options.format ?? "mp4";
  if (!FORMATS.includes(format)) throw notOneOf("invalid-value", "a format", format, FORMATS);
  const { onProgress, signal } = options;
  if (onProgress !== undefined && typeof onProgress !== "function")
    throw failure("invalid-value", `${quote(onProgress)} is not a valid onProgress. Use a function.`);
  const duration = number("duration", 0);
  return {
    format,
    width: number("width", 1),
    height: number("height", 1),
    fps: readNumber("fps", options.fps ?? 30, 1, format === "gif" ? MAX_GIF_FPS : MAX_FPS),
    duration: duration && checkDuration(duration),
    start: readNumber("start", options.start ?? 0, 0),
    background: options.background,
    alpha: options.alpha,
    sound: readFlag("sound", options.sound ?? true),
    signal,
    onProgress,
  };
}

function readFlag(name: string, value: unknown): boolean {
  return readValue(name, { type: "boolean" } as ParamInfo, value) as boolean;
}

/** `probe` gives a colour such as `var(--page)` its value. */
export function readBackground(
  options: Settings,
  sceneBackdrop: string | null | undefined,
  probe: HTMLElement,
): Background {
  const { format } = options;
  const usual = format === "zip" ? "#0000" : (sceneBackdrop ?? "#000");
  const css = readValue("background", { type: "color" } as ParamInfo, options.background ?? usual) as string;
  const [red, green, blue, opacity] = toRgba(resolveOnPage(css, probe)) as [number, number, number, number];
  const color = `rgb(${255 * red} ${255 * green} ${255 * blue} / ${opacity})`;
  const asked = options.alpha === undefined ? undefined : readFlag("alpha", options.alpha);
  const alpha = asked ?? opacity < 1;
  if (alpha && format !== "mp4") return { backdrop: asked || !opacity ? [] : [color], alpha };
  const refusal = "An MP4 cannot be transparent. For that, use webm, gif, zip or png.";
  if (asked) throw failure("invalid-value", refusal);
  if (alpha) console.warn(`motefx: ${refusal}`);
  return { backdrop: [color, "#000"], alpha: false };
}

export function checkDuration(durationS: number): number {
  if (durationS <= MAX_DURATION_S) return durationS;
  throw failure("limit", `${durationS} s is past the limit of ${MAX_DURATION_S} s for a recording.`);
}

export function isWithinLimit(sides: [number, number]): boolean {
  return Math.max(...sides) <= MAX_LONG_SIDE && Math.min(...sides) <= MAX_SHORT_SIDE;
}

export function checkSize(sides: [number, number]): [number, number] {
  if (isWithinLimit(sides)) return sides;
  throw failure("limit", `${sides.join("x")} is past the limit of ${MAX_LONG_SIDE}x${MAX_SHORT_SIDE}, either way up.`);
}
