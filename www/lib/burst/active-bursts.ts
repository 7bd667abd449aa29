// The bursts that are under way. They share one overlay, which goes with the last of them.

import { MAX_BURST_PIECES } from "../../generated/constants.js";
import { Shot } from "../../generated/engine.js";
import type { Outline } from "../../generated/types.js";
import { type Effect, handleOf } from "../engine/effect.js";
import type { BurstSettings } from "./options.js";
import { BurstOverlay } from "./overlay.js";
import type { Sprite } from "./strips.js";

/** Past either of these, the oldest bursts end early. */
const MOST_PIECES = 3 * MAX_BURST_PIECES;
const MOST_BURSTS = 1000;
/** A burst ends this long after it is due, if its clock has not got there: the tab is hidden, or the context is lost. */
const GRACE_MS = 2000;
/** The engine is given an id as a float. */
const IDS = 2 ** 24;

/** The element that a burst starts from, or a point. */
export interface Launcher {
  rect: DOMRect;
  radii: Outline["radii"];
}

interface ActiveBurst {
  count: number;
  timer?: number;
  end(): void;
}

let overlay: BurstOverlay | undefined;
/** The oldest first. */
const activeBursts = new Set<ActiveBurst>();
let activePieces = 0;
/** It also chooses a shot's pieces, so no two pages start alike. */
let lastId = Math.floor(Math.random() * IDS);

export function loadedCell(name: string): HTMLCanvasElement | undefined {
  return overlay?.strips.cell(name);
}

/** Resolves when its last piece is gone, or `signal` has taken it away. */
export function startBurst(
  emitter: Effect,
  settings: BurstSettings,
  launcher: Launcher,
  sprites: readonly Sprite[],
  signal: AbortSignal,
): Promise<void> {
  for (const oldest of activeBursts) {
    if (overlay?.strips.hasRoomFor(sprites)) break;
    oldest.end();
  }
  overlay ??= new BurstOverlay(() => queueMicrotask(endAll));
  const { drawing, strips } = overlay;
  const strip = strips.take(sprites);
  const { ids, count, durationS } = fire(overlay, emitter, settings, launcher, strip);
  const endS = (drawing.time ?? 0) + durationS;
  const dueMs = performance.now() + durationS * 1000;

  return new Promise((resolve) => {
    const end = (): void => {
      if (!activeBursts.delete(burst)) return;
      activePieces -= count;
      clearTimeout(burst.timer);
      signal.removeEventListener("abort", end);
      for (const id of ids) drawing.call((widget) => widget.removeShot(id));
      strips.release(strip);
      if (!activeBursts.size) clear();
      resolve();
    };
    const watch = (): void => {
      const leftMs = (endS - (drawing.time ?? Infinity)) * 1000;
      if (leftMs <= 0 || document.hidden || performance.now() > dueMs + GRACE_MS) end();
      else burst.timer = window.setTimeout(watch, Math.min(leftMs + 10, GRACE_MS));
    };
    const burst: ActiveBurst = { count, end };
    activeBursts.add(burst);
    activePieces += count;
    for (const oldest of activeBursts) {
      if (oldest === burst || (activePieces <= MOST_PIECES && activeBursts.size <= MOST_BURSTS)) break;
      oldest.end();
    }
    signal.addEventListener("abort", end);
    watch();
  });
}

function fire(
  overlay: BurstOverlay,
  emitter: Effect,
  { preset, shots, size, power, spread, durationS }: BurstSettings,
  { rect, radii }: Launcher,
  strip: number | undefined,
): { ids: number[]; count: number; durationS: number } {
  const view = overlay.raise();
  const element: Outline = {
    centre: [(rect.x + rect.width / 2 - view.x) / view.width, (rect.y + rect.height / 2 - view.y) / view.height],
    size: [rect.width / view.width, rect.height / view.height],
    radii,
    rotation: 0,
    shortSide: Math.min(view.width, view.height),
    isElement: true,
  };
  const options = { element, widthPx: rect.width, size, power, spread, durationS, strip, share: 1 / shots.length };
  const fired = { ids: [] as number[], count: 0, durationS: 0 };
  for (const params of shots) {
    lastId = (lastId + 1) % IDS;
    fired.ids.push(lastId);
    overlay.drawing.call((widget) => {
      const shot = new Shot(handleOf(emitter), preset, params, { ...options, id: lastId });
      fired.count += shot.count;
      fired.durationS = shot.durationS;
      widget.fire(shot);
    });
  }
  return fired;
}

function endAll(): void {
  for (const burst of activeBursts) burst.end();
}

function clear(): void {
  overlay?.close();
  overlay = undefined;
}
