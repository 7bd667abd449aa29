declare module "gifenc" {
  export type Palette = number[][];
  export function quantize(rgba: Uint8Array, maxColors: number): Palette;
  export function nearestColorIndex(palette: Palette, pixel: ArrayLike<number>): number;
  export function GIFEncoder(): {
    writeFrame(indices: Uint8Array, width: number, height: number, options: { palette: Palette; delay: number }): void;
    finish(): void;
    bytesView(): Uint8Array<ArrayBuffer>;
  };
}
