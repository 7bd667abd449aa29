// How a scene's words are set. The reader has broken them into lines, so only their size depends on the system's font.

import { LINE_HEIGHT, WORD_ROOM } from "../../generated/constants.js";
import type { Lines } from "../../generated/document.js";

const MEASURED_PX = 100;

let measurer: CanvasRenderingContext2D | undefined;

/** In hundredths of the frame's width. It is less than the scene's if this system's font is too wide for that. */
export function fittedSize({ lines, size }: Lines): number {
  measurer ??= Object.assign(document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D, {
    font: fontAt(`${MEASURED_PX}px`),
    textRendering: "geometricPrecision",
  });
  const widestEm = Math.max(...lines.map((line) => measurer?.measureText(line).width ?? 0)) / MEASURED_PX;
  return Math.min(size, Math.floor((1e4 * WORD_ROOM) / widestEm) / 100);
}

/** `toLength` makes a CSS length of so many hundredths of the frame's width. */
export function wordStyles(words: Lines, toLength: (size: number) => string): Record<string, string> {
  return {
    font: fontAt(toLength(fittedSize(words))),
    "text-align": "center",
    // Hinted letters would take another share of the frame at each size.
    "text-rendering": "geometricPrecision",
    color: words.color,
  };
}

function fontAt(size: string): string {
  return `700 ${size}/${LINE_HEIGHT} system-ui`;
}
