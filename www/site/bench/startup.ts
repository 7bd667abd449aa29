// Start-up has to be timed in a page where nothing has run yet, so each try gets a frame of its own.

import type { MoteFxElement } from "motefx";
import { addCanvas, HEIGHT, loadPicture, WIDTH } from "./harness/side.js";

const SIZE = [240, 135] as const;

export interface Startup {
  ms: number;
  screenshot: string;
}

export function timeStartup(library: "motefx" | "three" | "paper", count: number): Promise<Startup> {
  const frame = Object.assign(document.createElement("iframe"), {
    src: `?startup=${library}&count=${count}`,
    width: WIDTH,
    height: HEIGHT,
  });
  return new Promise((resolve) => {
    Object.assign(frame, { report: (result: Startup) => resolve({ ...result }) });
    document.getElementById("stage")?.append(frame);
  }).finally(() => frame.remove()) as Promise<Startup>;
}

/** The clock starts with both scripts loaded, and so counts our wasm's download but not the peer's. */
export async function runStartup(library: string, count: number): Promise<void> {
  const size = count > 12 ? ([120, 68] as const) : SIZE;
  const [picture, { threeHaze }, { imageOf, mountPaper }] = await Promise.all([
    loadPicture(...size),
    import("./peers/three.js"),
    import("./peers/paper.js"),
    import("motefx"),
  ]);
  const source = await createImageBitmap(picture);
  const image = await imageOf(picture);
  const screenshot = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const context = screenshot.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  const perRow = Math.floor(WIDTH / size[0]);
  const corner = (index: number): [number, number] => [
    (index % perRow) * size[0],
    Math.floor(index / perRow) * size[1],
  ];

  const start = performance.now();
  const draws = Array.from({ length: count }, async (_, index) => {
    if (library === "three") {
      const canvas = addCanvas(...size);
      threeHaze(picture, canvas).frame(0);
      return canvas;
    }
    if (library === "paper") {
      const side = await mountPaper("water", { u_image: image }, ...size);
      side.frame(0);
      return side.canvas as HTMLCanvasElement;
    }
    const tag = Object.assign(document.createElement("mote-fx") as MoteFxElement, {
      effect: "haze",
      // As simple as three.js's, or the default as Paper's is.
      preset: count > 1 ? "classic" : null,
      paused: true,
      source,
    });
    const [left, top, width, height] = [...corner(index), ...size].map((px) => px / devicePixelRatio);
    tag.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    document.getElementById("stage")?.append(tag);
    await tag.ready;
    return tag.shadowRoot?.querySelector("canvas") as HTMLCanvasElement;
  });
  for (const [index, canvas] of (await Promise.all(draws)).entries()) context.drawImage(canvas, ...corner(index));
  context.getImageData(0, 0, 1, 1);
  const result: Startup = { ms: performance.now() - start, screenshot: screenshot.toDataURL("image/jpeg") };
  (frameElement as unknown as { report(result: Startup): void }).report(result);
}
