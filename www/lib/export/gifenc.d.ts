declare module "gifenc" {
  export type Palette = number[][];
  interface FrameOptions {
    palette: Palette;
    transparent: boolean;
    transparentIndex: number;
    delay: number;
    /** 0 for ever, and -1 for once. */
    repeat: number;
  }
  export function quantize(rgba: Uint8Array, maxColors: number): Palette;
  export function nearestColorIndex(palette: Palette, pixel: ArrayLike<number>): number;
  export function GIFEncoder(): {
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    stream: { reset(): void };
    bytesView(): Uint8Array<ArrayBuffer>;
  };
}
