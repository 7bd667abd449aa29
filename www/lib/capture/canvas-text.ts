// Text that an SVG picture cannot draw, such as that in a font whose file cannot be had. A canvas can, so each line becomes a picture.

import { decorate } from "../text/decorations.js";
import { layOutText } from "../text/draw-text.js";
import { px, rectIn } from "./boxes.js";

/** Takes the place of the text node's copy. `backgroundOwner` is the element, if any, whose background shows through it. */
export function canvasTextCopy(
  node: Text,
  parent: HTMLElement,
  backgroundOwner: HTMLElement | undefined,
  scale: number,
): HTMLElement {
  const style = getComputedStyle(parent);
  const range = document.createRange();
  const all = document.createElement("span");
  range.selectNodeContents(node);
  const zoom = parent.getBoundingClientRect().width / rectIn(parent, parent.getBoundingClientRect()).width || 1;
  const { paint, shapes } = decorate(node, style, zoom, layOutText(node, style, zoom));
  // Room for what pokes out of a letter's box.
  const marginPx = Math.ceil(px(style.fontSize) / 2);
  for (const [index, rect] of [...range.getClientRects()].entries()) {
    const [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map((each) => each / zoom) as [
      number,
      number,
      number,
      number,
    ];
    const across = Math.ceil(width) + 2 * marginPx;
    const down = Math.ceil(height) + 2 * marginPx;
    const draw = (drawText: typeof paint): string => {
      const canvas = Object.assign(document.createElement("canvas"), { width: across * scale, height: down * scale });
      const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
      context.setTransform(scale, 0, 0, scale, (marginPx - x) * scale, (marginPx - y) * scale);
      // The lines above and below have pictures of their own.
      context.rect(x - marginPx, y - height / 8, across, height * 1.25);
      context.clip();
      drawText(context);
      return `url("${canvas.toDataURL()}") 0 0/100% 100%`;
    };
    const line = document.createElement("span");
    const picture = document.createElement("span");
    const linePx = px(style.lineHeight) || height;
    line.style.cssText = `display:inline-block;position:relative;vertical-align:top;width:${width - 0.01}px;height:${linePx}px`;
    picture.style.cssText = `position:absolute;left:${-marginPx}px;top:${Math.floor((linePx - height) / 2) - marginPx}px;width:${across}px;height:${down}px`;
    if (backgroundOwner) {
      const backdrop = picture.cloneNode() as HTMLElement;
      const corner = rectIn(backgroundOwner, rect);
      Object.assign(backdrop.style, backgroundAt(backgroundOwner, corner.x - marginPx, corner.y - marginPx), {
        webkitMask: draw(shapes),
      });
      line.append(backdrop);
    }
    picture.style.background = draw(paint);
    line.append(picture);
    all.append(...(index ? [document.createElement("br")] : []), line);
  }
  return all;
}

/** An element's background, for a box whose corner is here in it. */
export function backgroundAt(backgroundOwner: HTMLElement, left: number, top: number): Partial<CSSStyleDeclaration> {
  const { backgroundImage, backgroundColor, backgroundSize } = getComputedStyle(backgroundOwner);
  const width = backgroundOwner.offsetWidth;
  const height = backgroundOwner.offsetHeight;
  const [across = "auto", down = "auto"] = backgroundSize.split(/[ ,]/);
  const side = (size: string, whole: number): number =>
    size.endsWith("px") ? px(size) : (px(size) / 100 || 1) * whole;
  return {
    backgroundImage,
    backgroundColor,
    backgroundSize: `${side(across, width)}px ${side(down, height)}px`,
    backgroundPosition: `${-left}px ${-top}px`,
  };
}
