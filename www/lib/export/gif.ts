import { GIFEncoder, nearestColorIndex, type Palette, quantize } from "gifenc";
import { BlobWriter } from "./blob-writer.js";
import { type ClipSettings, type Encoder, flattener, yieldToPage } from "./encoder.js";

/** A palette is chosen from about this many of a frame's pixels. */
const SAMPLES = 20_000;
const PIXELS_PER_YIELD = 200_000;
/** An alpha this near to clear or to solid counts as that, since it would show only as stray dots. */
const FAINTEST = 8;

export function gifEncoder(clip: ClipSettings): Encoder {
  const { width, height, fps, alpha, loops } = clip;
  const flatten = flattener(clip);
  const gif = GIFEncoder();
  const file = new BlobWriter();
  const flush = async (): Promise<void> => {
    await file.write([gif.bytesView()]);
    gif.stream.reset();
  };
  // Delays are whole hundredths of a second. Rounding each frame's end, not its length, keeps their sum exact.
  const endOf = (frames: number): number => Math.round((frames * 100) / fps);
  return {
    async add(image, frame) {
      const { data } = flatten(image);
      const palette = quantize(sample(data, alpha), alpha ? 255 : 256);
      gif.writeFrame(await dither(data, palette, clip), width, height, {
        // The entry after the colours stands for none.
        palette: alpha ? [...palette, [0, 0, 0]] : palette,
        transparent: alpha,
        transparentIndex: alpha ? palette.length : 0,
        delay: (endOf(frame + 1) - endOf(frame)) * 10,
        repeat: loops ? 0 : -1,
      });
      await flush();
    },
    async finish() {
      gif.finish();
      await flush();
      return file.toBlob("image/gif");
    },
  };
}

/** Of the pixels that can be seen. It steps by the golden ratio, which no row length falls in with. */
function sample(rgba: Uint8ClampedArray, hasAlpha: boolean): Uint8Array {
  const all = new Uint32Array(rgba.buffer);
  const pixels = hasAlpha ? all.filter((_, at) => rgba[at * 4 + 3]) : all;
  return new Uint8Array(
    Uint32Array.from(
      { length: SAMPLES },
      (_, index) => pixels[Math.floor(((index * 0.618034) % 1) * pixels.length)] ?? 0,
    ).buffer,
  );
}

/** A GIF's pixel is clear or solid, so a faint glow is a few solid ones. They stay in place from frame to frame. */
function isClear(alpha: number, x: number, y: number): boolean {
  // The R2 sequence spreads the thresholds evenly.
  return alpha <= FAINTEST + (255 - 2 * FAINTEST) * ((x * 0.7548777 + y * 0.5698403) % 1);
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
      if (isClear(rgba[(y * width + x) * 4 + 3] as number, x, y)) {
        indices[y * width + x] = palette.length;
        continue;
      }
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
