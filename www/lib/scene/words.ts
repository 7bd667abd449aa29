// Draws a scene's words, in the tag and in the playground. The reader has broken them into lines, and no layout of the
// page's rounds their places, so they are the same in a box of any size.

import { LINE_HEIGHT, WORD_ROOM } from "../../generated/constants.js";
import type { Lines } from "../../generated/document.js";
import type { OwnSource, Picture } from "../pictures/picture.js";
import { paintedPicture, paintedWidth } from "../text/painted-picture.js";
import type { TextArea } from "../text/text-source.js";

/** Words are measured and drawn in units of which the frame is this wide. */
const FRAME = 1000;

type Box = { width: number; height: number };

let measurer: CanvasRenderingContext2D | undefined;

export class WordsSource implements OwnSource {
  /** `ratio` is the scene's, and `view` is the player's. */
  constructor(
    private readonly words: Lines,
    private readonly ratio: number,
    private readonly view: TextArea,
  ) {}

  get fingerprint(): string {
    const { width, height } = this.#box;
    return `${paintedWidth(width, this.view.element)} ${height}`;
  }

  async toPicture(): Promise<Picture> {
    const box = this.#box;
    const area = areaOf(box, this.ratio);
    const widthPx = paintedWidth(box.width || FRAME, this.view.element);
    return paintedPicture(document, area, widthPx, (context) => this.#paint(context, area));
  }

  /** On the screen. */
  get #box(): Box {
    const { box, scale } = this.view;
    return { width: box.width * scale, height: box.height * scale };
  }

  #paint(context: CanvasRenderingContext2D, { width, height }: Box): void {
    const { lines, color } = this.words;
    const size = (fittedSize(this.words) * FRAME) / 100;
    const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = measure("");
    const baseline = height / 2 + (size * (ascent - descent)) / (2 * FRAME);
    Object.assign(context, fontAt(`${size}px`), { fillStyle: color, textAlign: "center" });
    for (const [index, line] of lines.entries())
      context.fillText(line, width / 2, baseline + (index - (lines.length - 1) / 2) * LINE_HEIGHT * size);
  }
}

/** In hundredths of the frame's width. It is less than the scene's if this system's font is too wide for that. */
export function fittedSize({ lines, size }: Lines): number {
  const widestEm = Math.max(...lines.map((line) => measure(line).width)) / FRAME;
  return Math.min(size, Math.floor((1e4 * WORD_ROOM) / widestEm) / 100);
}

/** For real text that looks the same. `toLength` makes a CSS length of so many hundredths of the frame's width. */
export function wordStyles(words: Lines, toLength: (size: number) => string): Record<string, string> {
  const { font, textRendering } = fontAt(toLength(fittedSize(words)));
  return { font, "text-align": "center", "text-rendering": textRendering, color: words.color };
}

/** The width of the largest frame of this ratio that fits a box, give or take the rounding of its height. */
export function frameWidthIn({ width, height }: Box, ratio: number): number {
  return width / ratio <= height + 1 ? width : height * ratio;
}

/** In a box of another shape, words are as large as in the frame that fits it. */
function areaOf(box: Box, ratio: number): Box {
  const { width, height } = box;
  if (!(width * height) || Math.abs(width / ratio - height) <= 1) return { width: FRAME, height: FRAME / ratio };
  const scale = FRAME / frameWidthIn(box, ratio);
  return { width: width * scale, height: height * scale };
}

/** Hinted letters would take another share of the frame at each size. */
function fontAt(size: string): { font: string; textRendering: string } {
  return { font: `700 ${size}/${LINE_HEIGHT} system-ui`, textRendering: "geometricPrecision" };
}

/** With a font as large as the frame. */
function measure(text: string): TextMetrics {
  measurer ??= Object.assign(
    document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D,
    fontAt(`${FRAME}px`),
  );
  return measurer.measureText(text);
}
