// The bursts that are under way. They share one overlay, which goes with the last of them.

import type { Picture } from "../pictures/picture.js";
import { MAX_SPRITES, stripOf } from "../sources/sprite-strip.js";
import { type BurstSettings, MAX_COUNT } from "./options.js";
import { BurstOverlay } from "./overlay.js";
import { piecesOf, tableOf } from "./pieces.js";

/** Past this many pieces, the oldest bursts end early. */
const MOST_PIECES = 3 * MAX_COUNT;
/** A burst ends this long after it is due, if its clock has not got there: the tab is hidden, or the context is lost. */
const GRACE_MS = 2000;

interface ActiveBurst {
  pieces: Float32Array;
  count: number;
  timer?: number;
  end(): void;
}

let overlay: BurstOverlay | undefined;
/** The oldest first. */
const activeBursts = new Set<ActiveBurst>();
/** The sprites of the strip, by name. */
const cells = new Map<string, HTMLCanvasElement>();
let strip: Picture | undefined;
let activePieces = 0;
let isQueued = false;

export function loadedCell(name: string): HTMLCanvasElement | undefined {
  return cells.get(name);
}

/** Resolves when its last piece is gone, or `signal` has taken it away. */
export function startBurst(
  settings: BurstSettings,
  from: DOMRect,
  sprites: [name: string, cell: HTMLCanvasElement][],
  signal: AbortSignal,
): Promise<void> {
  if (new Set([...cells.keys(), ...sprites.map(([name]) => name)]).size > MAX_SPRITES) endAll();
  for (const oldest of activeBursts) if (activePieces + settings.count > MOST_PIECES) oldest.end();
  for (const [name, cell] of sprites) {
    if (!cells.has(name)) strip = undefined;
    cells.set(name, cell);
  }
  overlay ??= new BurstOverlay(() => queueMicrotask(endAll));
  const { drawing } = overlay;
  const names = [...cells.keys()];
  const birthS = drawing.time ?? 0;
  const dueMs = performance.now() + settings.durationS * 1000;
  const pieces = piecesOf(
    settings,
    from,
    overlay.raise(),
    birthS,
    sprites.map(([name]) => names.indexOf(name)),
  );

  return new Promise((resolve) => {
    const end = (): void => {
      if (!activeBursts.delete(burst)) return;
      activePieces -= burst.count;
      clearTimeout(burst.timer);
      signal.removeEventListener("abort", end);
      if (activeBursts.size) showSoon();
      else clear();
      resolve();
    };
    const watch = (): void => {
      const leftMs = (birthS + settings.durationS - (drawing.time ?? Infinity)) * 1000;
      if (leftMs <= 0 || document.hidden || performance.now() > dueMs + GRACE_MS) end();
      else burst.timer = window.setTimeout(watch, Math.min(leftMs + 10, GRACE_MS));
    };
    const burst: ActiveBurst = { pieces, count: settings.count, end };
    activeBursts.add(burst);
    activePieces += burst.count;
    signal.addEventListener("abort", end);
    showSoon();
    watch();
  });
}

function endAll(): void {
  for (const burst of activeBursts) burst.end();
}

/** Many may come or go in one task, and the table is written once. */
function showSoon(): void {
  if (isQueued) return;
  isQueued = true;
  setTimeout(() => {
    isQueued = false;
    if (cells.size) strip ??= stripOf([...cells.values()]);
    overlay?.show(tableOf([...activeBursts].map(({ pieces }) => pieces)), strip);
  });
}

function clear(): void {
  overlay?.close();
  cells.clear();
  overlay = undefined;
  strip = undefined;
}
