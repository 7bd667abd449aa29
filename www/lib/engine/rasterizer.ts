// Lays a picture out for the engine with the browser's own `drawImage`. So orientation, colour profiles, vector sharpness
// and scaling all agree with an <img>, and a texture is never larger than its widget needs.

import type { Rasterizer as EngineRasterizer } from "../../generated/engine.js";
import type { Picture } from "../pictures/picture.js";

/** The x, y, width and height of each of some rectangles. The first is what the canvas covers. */
type Rects = Float32Array;

export class Rasterizer implements EngineRasterizer {
  #canvas: HTMLCanvasElement | undefined;

  constructor(private readonly picture: Picture) {}

  get width(): number {
    return this.picture.width;
  }

  get height(): number {
    return this.picture.height;
  }

  get isWords(): boolean {
    return !!this.picture.redrawable;
  }

  /** The second rectangle is the picture's, and the third the part that shows. Nothing if the source is broken. */
  draw(rects: Rects, cornerPx: number, smooths: boolean): HTMLCanvasElement | undefined {
    try {
      const [, , columns = 0, rows = 0] = rects;
      const context = this.#paint(this.picture.drawable, rects, columns, rows, smooths, this.#canvas);
      if (cornerPx) {
        context.globalCompositeOperation = "destination-in";
        context.beginPath();
        context.roundRect(...([...rects.subarray(8)] as [number, number, number, number]), cornerPx);
        context.fill();
      }
      this.#canvas = context.canvas;
      return context.canvas;
    } catch {}
  }

  /** Squeezes the picture into a square. False if it is broken or tainted. */
  thumbnail(rects: Rects, bytes: Uint8Array): boolean {
    const side = Math.sqrt(bytes.length / 4);
    try {
      const context = this.#paint(this.picture.pairingImage ?? this.picture.drawable, rects, side, side, true);
      bytes.set(context.getImageData(0, 0, side, side).data);
      return true;
    } catch {
      return false;
    }
  }

  /** Safari counts a canvas against its memory limit until it is collected. A live source keeps its own while it is seen. */
  release(isParked?: boolean): void {
    if (this.#canvas && (isParked || this.picture.feed !== "live")) {
      this.#canvas.width = 0;
      this.#canvas = undefined;
    }
  }

  #paint(
    drawable: CanvasImageSource,
    rects: Rects,
    columns: number,
    rows: number,
    smooths: boolean,
    kept?: HTMLCanvasElement,
  ): CanvasRenderingContext2D {
    const { width, height, feed } = this.picture;
    const [left = 0, top = 0, across = 0, down = 0, x = 0, y = 0, wide = 0, high = 0] = rects;
    const scaleX = columns / across;
    const scaleY = rows / down;
    const shrink = Math.max(width / wide / scaleX, height / high / scaleY);
    // A GPU canvas decodes exactly as an <img> does, but what it makes of scaling down depends on what it has cached.
    const willReadFrequently = shrink > 1 && feed !== "live";
    const open = (
      width: number,
      height: number,
      canvas = document.createElement("canvas"),
    ): CanvasRenderingContext2D => {
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      const context = canvas.getContext("2d", { willReadFrequently }) as CanvasRenderingContext2D;
      return Object.assign(context, {
        imageSmoothingQuality: "medium",
        imageSmoothingEnabled: smooths,
        globalCompositeOperation: "copy",
      });
    };
    let source = drawable;
    for (
      let times = 2 ** Math.floor(Math.log2(shrink));
      feed === "stillToHalve" && smooths && shrink > 2 && times > 1;
      times /= 2
    ) {
      const size = [Math.min(wide * scaleX * times, width), Math.min(high * scaleY * times, height)].map((side) =>
        Math.max(Math.round(side), 1),
      ) as [number, number];
      const half = open(...size);
      half.drawImage(source, 0, 0, ...size);
      source = half.canvas;
    }
    const context = open(columns, rows, kept);
    context.setTransform(scaleX, 0, 0, scaleY, -left * scaleX, -top * scaleY);
    context.drawImage(source, x, y, wide, high);
    return context;
  }
}
