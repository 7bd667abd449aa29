// The bursts that are in the air. They share one sheet, which goes with the last of them.

import type { Picture } from "../pictures/picture.js";
import { MAX_SPRITES, stripOf } from "../pictures/sprite-strip.js";
import { MAX_COUNT, type Volley } from "./options.js";
import { Sheet } from "./overlay.js";
import { piecesOf, tableOf } from "./pieces.js";
import type { BurstTools } from "./tools.js";

/** Past this many pieces, the oldest bursts end early. */
const MOST_PIECES = 3 * MAX_COUNT;
/** A burst ends this long after it is due, if its clock has not got there: the tab is hidden, or the context is lost. */
const GRACE_MS = 2000;

interface Flight {
  pieces: Float32Array;
  count: number;
  timer?: number;
  land(): void;
}

let sheet: Sheet | undefined;
/** The oldest first. */
const flights = new Set<Flight>();
/** The sprites of the strip, by name. */
const cells = new Map<string, HTMLCanvasElement>();
let strip: Picture | undefined;
let piecesAloft = 0;
let isQueued = false;

export function loadedCell(name: string): HTMLCanvasElement | undefined {
  return cells.get(name);
}

/** Resolves when its last piece is gone, or `signal` has taken it away. */
export function fly(
  volley: Volley,
  from: DOMRect,
  sprites: [name: string, cell: HTMLCanvasElement][],
  tools: BurstTools,
  signal: AbortSignal,
): Promise<void> {
  if (new Set([...cells.keys(), ...sprites.map(([name]) => name)]).size > MAX_SPRITES) landAll();
  for (const oldest of flights) if (piecesAloft + volley.count > MOST_PIECES) oldest.land();
  for (const [name, cell] of sprites) {
    if (!cells.has(name)) strip = undefined;
    cells.set(name, cell);
  }
  sheet ??= new Sheet(tools, () => queueMicrotask(landAll));
  const [{ drawing }, names] = [sheet, [...cells.keys()]];
  const [birthS, dueMs] = [drawing.time ?? 0, performance.now() + volley.durationS * 1000];
  const pieces = piecesOf(
    volley,
    from,
    sheet.raise(),
    birthS,
    sprites.map(([name]) => names.indexOf(name)),
  );

  return new Promise((resolve) => {
    const land = (): void => {
      if (!flights.delete(flight)) return;
      piecesAloft -= flight.count;
      clearTimeout(flight.timer);
      signal.removeEventListener("abort", land);
      if (flights.size) showSoon();
      else clear();
      resolve();
    };
    const watch = (): void => {
      const leftMs = (birthS + volley.durationS - (drawing.time ?? Infinity)) * 1000;
      if (leftMs <= 0 || document.hidden || performance.now() > dueMs + GRACE_MS) land();
      else flight.timer = window.setTimeout(watch, Math.min(leftMs + 10, GRACE_MS));
    };
    const flight: Flight = { pieces, count: volley.count, land };
    flights.add(flight);
    piecesAloft += flight.count;
    signal.addEventListener("abort", land);
    showSoon();
    watch();
  });
}

function landAll(): void {
  for (const flight of flights) flight.land();
}

/** Many may come or go in one task, and the table is written once. */
function showSoon(): void {
  if (isQueued) return;
  isQueued = true;
  setTimeout(() => {
    isQueued = false;
    if (cells.size) strip ??= stripOf([...cells.values()]);
    sheet?.show(tableOf([...flights].map(({ pieces }) => pieces)), strip);
  });
}

function clear(): void {
  sheet?.close();
  cells.clear();
  [sheet, strip] = [undefined, undefined];
}
