import { GIFEncoder, nearestColorIndex, type Palette, quantize } from "gifenc";
import { type ClipSettings, type Encoder, flattener, yieldToPage } from "./encoder.js";

/** A palette is chosen from about this many of a frame's pixels. */
const SAMPLES = 20_000;
const PIXELS_PER_YIELD = 200_000;

export function gifEncoder(clip: ClipSettings): Encoder {
  const { width, height, fps } = clip;
  const flatten = flattener(clip);
  const gif = GIFEncoder();
  // Delays are whole hundredths of a second. Rounding each frame's end, not its length, keeps their sum exact.
  const endOf = (frames: number): number => Math.round((frames * 100) / fps);
  return {
    async add(image, frame) {
      const { data } = flatten(image).getImageData(0, 0, width, height);
      const palette = quantize(sample(data), 256);
      gif.writeFrame(await dither(data, palette, clip), width, height, {
        palette,
        delay: (endOf(frame + 1) - endOf(frame)) * 10,
      });
    },
    async finish() {
      gif.finish();
      return new Blob([gif.bytesView()], { type: "image/gif" });
    },
    cancel: async () => {},
  };
}

/** Steps by the golden ratio, which no row length falls in with. */
function sample(rgba: Uint8ClampedArray): Uint8Array {
  const pixels = new Uint32Array(rgba.buffer);
  return new Uint8Array(
    Uint32Array.from(
      { length: SAMPLES },
      (_, index) => pixels[Math.floor(((index * 0.618034) % 1) * pixels.length)] ?? 0,
    ).buffer,
  );
}

/** Floyd-Steinberg: each pixel's error is handed on to its neighbours, which turns bands into grain. */
async function dither(
  rgba: Uint8ClampedArray,
  palette: Palette,
  { width, height, signal }: ClipSettings,
): Promise<Uint8Array> {
  const indices = new Uint8Array(width * height);
  const nearest = new Int16Array(1 << 18).fill(-1);
  const wanted = new Uint8ClampedArray(3);
  let row = new Float32Array(width * 3 + 6);
  let next = new Float32Array(width * 3 + 6);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      let key = 0;
      for (let channel = 0; channel < 3; channel++) {
        wanted[channel] = (rgba[(y * width + x) * 4 + channel] as number) + (row[x * 3 + 3 + channel] as number);
        key = (key << 6) | ((wanted[channel] as number) >> 2);
      }
      if (nearest[key] === -1) nearest[key] = nearestColorIndex(palette, wanted);
      const index = nearest[key] as number;
      indices[y * width + x] = index;
      for (let channel = 0, at = x * 3; channel < 3; channel++, at++) {
        const error = ((wanted[channel] as number) - (palette[index]?.[channel] as number)) / 16;
        row[at + 6] = (row[at + 6] as number) + error * 7;
        next[at] = (next[at] as number) + error * 3;
        next[at + 3] = (next[at + 3] as number) + error * 5;
        next[at + 6] = (next[at + 6] as number) + error;
      }
    }
    [row, next] = [next, row.fill(0)];
    if ((y * width) % PIXELS_PER_YIELD < width) await yieldToPage(signal);
  }
  return indices;
}
