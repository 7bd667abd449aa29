import { paintRatio } from "../dom/paint-ratio.js";
import type { Picture } from "../pictures/picture.js";

const MAX_WIDTH_PX = 4096;

/** How many pixels across are worth painting for a box so wide on the screen. */
export function paintedWidth(screenWidth: number, tag: Element): number {
  return Math.min(screenWidth * paintRatio(tag), MAX_WIDTH_PX);
}

/** A picture that is painted afresh for each size. `paint` works in the units of `box`. */
export function paintedPicture(
  page: Document,
  box: { width: number; height: number },
  widthPx: number,
  paint: (context: CanvasRenderingContext2D) => void,
): Picture {
  const drawable = page.createElement("canvas");
  const scale = widthPx / box.width || 1;
  const size = { width: Math.max(Math.round(widthPx), 1), height: Math.max(Math.round(box.height * scale), 1) };
  const keep = (isWanted: boolean): void => {
    if (isWanted === !!drawable.width) return;
    const context = Object.assign(drawable, isWanted ? size : { width: 0 }).getContext("2d");
    if (!isWanted || !context) return;
    context.scale(scale, scale);
    paint(context);
  };
  const paintAt = (px: number): Picture => {
    const picture = paintedPicture(page, box, px, paint);
    picture.redrawable?.keep(true);
    return picture;
  };
  drawable.width = 0;
  return { drawable, ...size, feed: "still", redrawable: { keep, paint: paintAt } };
}
