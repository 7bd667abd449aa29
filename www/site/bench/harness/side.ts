// One side of a comparison, and how two are timed against each other.

export const WIDTH = 1280;
export const HEIGHT = 720;
export const PICTURE = new URL("../../../art/balloons.svg", import.meta.url).href;

// A virtual display stands in for the page's own.
const realNow = performance.now.bind(performance);
const realTimeout = setTimeout.bind(window);

export interface Side {
  /** Does one frame's work on the main thread. */
  frame(timeS: number): void;
  /** Waits until the frame's pixels exist. */
  finish(): void;
  /** Holds the last frame, if read at once. */
  canvas?: CanvasImageSource;
  dispose(): void;
}

/** Milliseconds: the middle value, and the quartiles on either side. */
export interface Figure {
  ms: number;
  low: number;
  high: number;
}

export interface Timing {
  frame: Figure;
  mainThread: Figure;
  screenshot?: string;
}

export function figure(samples: number[]): Figure {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.round(share * (sorted.length - 1))] ?? Number.NaN;
  return { ms: at(0.5), low: at(0.25), high: at(0.75) };
}

export function yieldToPage(): Promise<void> {
  return new Promise((resume) => realTimeout(resume));
}

export function addCanvas(width = WIDTH, height = HEIGHT): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.style.cssText = `width:${width / devicePixelRatio}px;height:${height / devicePixelRatio}px`;
  document.getElementById("stage")?.append(canvas);
  return canvas;
}

/** For a library that makes its own canvas. */
export function addBox(width = WIDTH, height = HEIGHT): HTMLElement {
  const box = document.createElement("div");
  box.style.cssText = `width:${width / devicePixelRatio}px;height:${height / devicePixelRatio}px`;
  document.getElementById("stage")?.append(box);
  return box;
}

const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

/** Waits for a 2D canvas, through another, since reading it would move it off the GPU. */
export function flush(canvas: CanvasImageSource): void {
  probe?.drawImage(canvas, 0, 0, 1, 1, 0, 0, 1, 1);
  probe?.getImageData(0, 0, 1, 1);
}

/** Reading one pixel back is the only wait that every browser honours. */
export function finisher(gl: WebGLRenderingContext | WebGL2RenderingContext): () => void {
  const pixel = new Uint8Array(4);
  return () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
}

/** The sample art as a bitmap of the benchmark's size, so that no side pays for scaling it. */
export async function loadPicture(width = WIDTH, height = HEIGHT): Promise<HTMLCanvasElement> {
  const image = Object.assign(new Image(), { src: PICTURE });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return canvas;
}

function screenshotOf(canvas: CanvasImageSource): string {
  const copy = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const context = copy.getContext("2d");
  context?.fillRect(0, 0, WIDTH, HEIGHT);
  context?.drawImage(canvas, 0, 0);
  return copy.toDataURL("image/jpeg", 0.9);
}

export interface Schedule {
  rounds: number;
  /** A round is the mean of this many frames, which also evens out a coarse timer. */
  frames: number;
  stepS: number;
}

/** The sides take turns round by round, so that a change in the machine's speed touches all alike. */
export async function race(sides: Side[], { rounds, frames, stepS }: Schedule): Promise<Timing[]> {
  const runs = sides.map((side) => ({ side, whole: [] as number[], main: [] as number[] }));
  for (let round = -1; round < rounds; round++) {
    for (const { side, whole, main } of runs) {
      let wholeMs = 0;
      let mainMs = 0;
      for (let frame = 1; frame <= frames; frame++) {
        const start = realNow();
        side.frame(((round + 1) * frames + frame) * stepS);
        mainMs += realNow() - start;
        side.finish();
        wholeMs += realNow() - start;
      }
      // The first round warms up.
      if (round >= 0) whole.push(wholeMs / frames);
      if (round >= 0) main.push(mainMs / frames);
      await yieldToPage();
    }
  }
  return runs.map(({ side, whole, main }) => {
    for (let frame = 1; frame <= frames / 4 + 1; frame++) side.frame(((rounds + 1) * frames + frame) * stepS);
    const screenshot = side.canvas && screenshotOf(side.canvas);
    side.dispose();
    return { frame: figure(whole), mainThread: figure(main), screenshot };
  });
}
