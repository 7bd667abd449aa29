// A burst's presets, and the checks on what it is given.

import { toRgba } from "../common/color.js";
import { splitList } from "../common/css-text.js";
import { failure, notOneOf, quote } from "../common/errors.js";
import { contentBox } from "../common/geometry.js";
import { resolveOnPage } from "../common/page-value.js";
import type { BurstOptions } from "../common/types.js";
import { keyword, readNumber, readValue } from "../common/values.js";
import { readSprites } from "../sources/sprite-strip.js";

const MAX_DURATION_S = 60;
export const MAX_COUNT = 20_000;

/** In the order of `shaders/burst/piece.vs`. Lengths are in CSS pixels, and a size is half of a piece. */
const PRESETS = {
  confetti: {
    count: 140,
    duration: 3.2,
    spread: 80,
    reachPx: 430,
    sizePx: 6.5,
    colors: ["#ff3d7f", "#ffc629", "#17b8f0", "#7c5cff", "#2fd68a", "#ff7a2e"],
  },
  sparks: {
    count: 90,
    duration: 0.9,
    spread: 360,
    reachPx: 190,
    sizePx: 1.7,
    colors: ["#ffb11a", "#ff7a14", "#ffcf40", "#f5490f"],
  },
  fireworks: {
    count: 640,
    duration: 3.2,
    spread: 120,
    reachPx: 340,
    sizePx: 2,
    colors: ["#ffab1a", "#ff3d8b", "#19bfff", "#a05cff"],
  },
  stars: { count: 44, duration: 1.4, spread: 360, reachPx: 200, sizePx: 13, colors: ["#ffc21a", "#ffa51f", "#ffd84d"] },
};
/** Pictures are larger than scraps of paper, so fewer are needed. */
const SPRITES = { count: 48, sizePx: 19 };

export interface BurstSettings {
  presetIndex: number;
  count: number;
  durationS: number;
  /** In radians. */
  direction: number;
  spread: number;
  reachPx: number;
  sizePx: number;
  /** Each from 0 to 1. */
  colors: number[][];
  sprites: string[];
}

/** `probe` is the element whose `currentColor` and custom properties count. */
export function readOptions(options: BurstOptions, probe: HTMLElement): BurstSettings {
  const names = Object.keys(PRESETS);
  const name = keyword(options.preset ?? "confetti");
  if (!names.includes(name)) throw notOneOf("unknown-preset", "a preset of burst", options.preset, names);
  const known = ["preset", "count", "colors", "sprites", "direction", "spread", "size", "power", "duration", "signal"];
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown) throw notOneOf("unknown-parameter", "an option of burst", unknown, known);

  const sprites = readSprites(options.sprites ?? []);
  const defaults = { ...PRESETS[name as keyof typeof PRESETS], ...(sprites.length ? SPRITES : {}) };
  const durationS = readNumber("duration", options.duration ?? defaults.duration, 0.1);
  if (durationS > MAX_DURATION_S)
    throw failure("limit", `A duration of ${durationS} is past the limit of ${MAX_DURATION_S}. It is in seconds.`);
  const colors = splitList(resolveOnPage([options.colors ?? []].flat().join(), probe));
  return {
    presetIndex: names.indexOf(name),
    count: Math.round(readNumber("count", options.count ?? defaults.count, 0, MAX_COUNT)),
    durationS,
    direction: (readNumber("direction", options.direction ?? 90) * Math.PI) / 180,
    spread: (readNumber("spread", options.spread ?? defaults.spread, 0, 360) * Math.PI) / 180,
    reachPx: defaults.reachPx * readNumber("power", options.power ?? 1, 0, 10),
    sizePx: defaults.sizePx * readNumber("size", options.size ?? 1, 0.1, 10),
    colors: (colors.length ? colors : defaults.colors).map((color) =>
      toRgba(readValue("colour", { type: "color", default: "" }, color) as string),
    ),
    sprites,
  };
}

/** A point is a box of no size. `box` is that of the element, or of the event's target. */
export function readOrigin(from: unknown, box: DOMRect | undefined): DOMRect {
  const { x, y, clientX, clientY, detail, type, changedTouches } = (from ?? {}) as Partial<MouseEvent & TouchEvent>;
  const touch = changedTouches?.[0];
  // A click from the keyboard has no place of its own.
  const hasPlace = clientX !== undefined && (type !== "click" || detail);
  const target = ((from as Event | null)?.target ?? from) as Node | null;
  const page = target?.ownerDocument ?? (target as Document | null);
  if (touch || hasPlace) return fromFrame(new DOMRect(touch?.clientX ?? clientX, touch?.clientY ?? clientY), page);
  if (box) return fromFrame(box, page);
  if (x !== undefined || y !== undefined) return new DOMRect(readNumber("x", x), readNumber("y", y));
  throw failure(
    "invalid-value",
    `${quote(from)} is not a place to burst from. Use an element, a pointer event or { x, y }.`,
  );
}

/** Takes a rectangle from the viewport of a frame's document to that of ours. */
function fromFrame(rect: DOMRect, page: Document | null): DOMRect {
  const frame = page === document ? undefined : (page?.defaultView?.frameElement as HTMLElement | undefined);
  if (!frame) return rect;
  const outer = frame.getBoundingClientRect();
  const { left, top } = contentBox(frame);
  const scale = outer.width / frame.offsetWidth || 1;
  const x = outer.x + (left + rect.x) * scale;
  const y = outer.y + (top + rect.y) * scale;
  return fromFrame(new DOMRect(x, y, rect.width * scale, rect.height * scale), frame.ownerDocument);
}
