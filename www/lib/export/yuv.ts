// Players assume limited-range BT.709, and a browser that is handed RGB converts it as it likes.

export const BT709: VideoColorSpaceInit = { primaries: "bt709", transfer: "bt709", matrix: "bt709", fullRange: false };

const RED = 0.2126;
const GREEN = 0.7152;
const BLUE = 0.0722;
const LUMA = 219 / 255;
const TO_U = 112 / 255 / (1 - BLUE);
const TO_V = 112 / 255 / (1 - RED);

/**
 * I420: a plane of luma, two of colour with a value for each two by two pixels, and perhaps one of alpha.
 * Both sides must be even.
 */
export function toYuv({ width, height, data }: ImageData, hasAlpha = false): Uint8ClampedArray {
  const area = width * height;
  const planes = new Uint8ClampedArray(area * (hasAlpha ? 2.5 : 1.5));
  let chroma = area;
  for (let row = 0; row < height; row += 2) {
    for (let column = 0; column < width; column += 2, chroma++) {
      let lessBlue = 0;
      let lessRed = 0;
      let cover = 0;
      for (let corner = 0; corner < 4; corner++) {
        const at = (row + (corner >> 1)) * width + column + (corner & 1);
        const red = data[at * 4] as number;
        const blue = data[at * 4 + 2] as number;
        const alpha = data[at * 4 + 3] as number;
        const luma = RED * red + GREEN * (data[at * 4 + 1] as number) + BLUE * blue;
        planes[at] = 16 + LUMA * luma;
        if (hasAlpha) planes[area * 1.5 + at] = alpha;
        // What cannot be seen has no say in the colour that it shares.
        lessBlue += (blue - luma) * alpha;
        lessRed += (red - luma) * alpha;
        cover += alpha;
      }
      planes[chroma] = 128 + (TO_U * lessBlue) / (cover || 1);
      planes[chroma + area / 4] = 128 + (TO_V * lessRed) / (cover || 1);
    }
  }
  return planes;
}

/** Firefox leaves a key frame's colour space unknown, and decoders believe the frame rather than the container. */
export function tagVp9(frame: Uint8Array): void {
  // In profile 0 a key frame has a byte of flags, a sync code, and then three bits of colour space, where 2 is BT.709.
  const [flags = 0, a, b, c, colors = 0] = frame;
  if (flags >> 2 === 0b100000 && `${[a, b, c]}` === "73,131,66" && colors >> 5 === 0) frame[4] = colors | (2 << 5);
}
