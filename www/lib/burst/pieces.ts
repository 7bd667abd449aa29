// The table of pieces that `shaders/burst/piece.vs` reads.

import { PIECE_CLOCK_WRAP_S, TABLE_WIDTH, TEXELS_PER_PIECE } from "../../generated/constants.js";
import type { BurstSettings } from "./options.js";

/** The shader has the same number. */
const SHELLS = 4;
const FLOATS_PER_PIECE = TEXELS_PER_PIECE * 4;
const FIREWORKS = 2;
/** On a smaller screen than this, pieces are thrown less far. */
const ROOMY_PX = 700;

/** `cells` is the place in the strip of each of its sprites. */
export function piecesOf(
  settings: BurstSettings,
  from: DOMRect,
  view: DOMRect,
  birthS: number,
  cells: number[],
): Float32Array {
  const { presetIndex, count, colors, durationS, direction, spread } = settings;
  const shortPx = Math.min(view.width, view.height);
  const launch = [
    direction,
    spread,
    settings.reachPx / Math.max(shortPx, (shortPx + ROOMY_PX) / 2),
    settings.sizePx / shortPx,
  ];
  const packed = colors.map(([red = 0, green = 0, blue = 0, alpha = 1]) => [
    (Math.round(red * 255) << 16) | (Math.round(green * 255) << 8) | Math.round(blue * 255),
    alpha,
  ]);
  const pieces = new Float32Array(count * FLOATS_PER_PIECE);
  const firstSerial = Math.floor(Math.random() * 1e5) * SHELLS;
  const widthPx = presetIndex === FIREWORKS ? 0 : Math.min(from.width * 0.6, 240);
  for (let index = 0; index < count; index++) {
    const at = index * FLOATS_PER_PIECE;
    pieces[at] = (from.x + from.width / 2 + (Math.random() - 0.5) * widthPx - view.x) / view.width;
    pieces[at + 1] = 1 - (from.y + from.height / 2 - view.y) / view.height;
    pieces[at + 2] = birthS % PIECE_CLOCK_WRAP_S;
    pieces[at + 3] = durationS;
    pieces.set(launch, at + 4);
    // A shell has a colour or two of its own.
    const color = presetIndex === FIREWORKS ? index % (SHELLS * Math.ceil(colors.length / SHELLS)) : index;
    pieces.set(packed[color % packed.length] as number[], at + 8);
    pieces[at + 10] = (firstSerial + index) * 4 + presetIndex;
    pieces[at + 11] = cells[index % cells.length] ?? -1;
  }
  return pieces;
}

export interface PieceTable {
  /** In whole rows. */
  readonly texels: Float32Array;
  readonly count: number;
}

export function tableOf(bursts: readonly Float32Array[]): PieceTable {
  const count = bursts.reduce((sum, { length }) => sum + length / FLOATS_PER_PIECE, 0);
  const texels = new Float32Array(Math.ceil((count * TEXELS_PER_PIECE) / TABLE_WIDTH) * TABLE_WIDTH * 4);
  let at = 0;
  for (const pieces of bursts) {
    texels.set(pieces, at);
    at += pieces.length;
  }
  return { texels, count };
}
