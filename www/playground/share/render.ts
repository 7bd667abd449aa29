// A scene as a picture, a video or a GIF. Nothing here changes the scene.

import type { MoteFxElement } from "motefx";
import type { RecordOptions } from "motefx/export";
import { loadScript } from "../common/messages.js";
import { offscreenRoot } from "../common/offscreen-root.js";
import { probe } from "../common/probe.js";
import { type Scene, solidBackdrop } from "../document/scene.js";
import { isClip } from "../document/timing.js";
import { uploadOf } from "../document/uploads.js";
import { sceneMoment } from "../markup/still-times.js";
import { published } from "./published.js";

export interface Size {
  width: number;
  height: number;
}

export function loadRecorder(): Promise<typeof import("motefx/export")> {
  return loadScript("The encoders", () => import("motefx/export"));
}

export async function renderClip(
  scene: Scene,
  options: RecordOptions & { fps: number; duration: number },
  isSeamless: boolean,
): Promise<Blob> {
  const { record } = await loadRecorder();
  const lengthS = (Math.max(Math.round(options.duration * options.fps), 1) / options.fps) * scene.speed;
  const timed = published(isSeamless && !isClip(scene) ? { ...scene, length: lengthS } : scene);
  const files = timed.files.map((file) => ({ ...file, data: uploadOf(file.id)?.blob }));
  const document = { ...timed, files };
  const tag = probe({ scene: document, trigger: "loop", paused: true });
  // Its videos are freed once it has left the page.
  offscreenRoot().append(tag);
  return record(tag, { ...options, background: solidBackdrop(scene) }).finally(() => tag.remove());
}

export async function renderStill(
  scene: Scene,
  preview: MoteFxElement,
  size: Size & { time?: number },
  isClear: boolean,
): Promise<Blob> {
  const still = await preview.snapshot(size);
  const context = await readStill(
    still,
    "This frame is empty, so nothing was saved. Go back, and find one that shows something.",
  );
  return isClear ? still : onBackdrop(context, scene).convertToBlob();
}

export async function renderThumbnail(scene: Scene, preview: MoteFxElement, size: Size): Promise<Blob> {
  const context = await canvasOf(await preview.snapshot({ ...size, time: sceneMoment(scene) }));
  return onBackdrop(context, scene).convertToBlob({ type: "image/jpeg", quality: 0.85 });
}

/** Throws `ifEmpty` for one that shows nothing. */
export async function readStill(png: Blob, ifEmpty: string): Promise<OffscreenCanvasRenderingContext2D> {
  const context = await canvasOf(png);
  const { data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  if (!new Uint32Array(data.buffer).some(Boolean)) throw new Error(ifEmpty);
  return context;
}

async function canvasOf(png: Blob): Promise<OffscreenCanvasRenderingContext2D> {
  const bitmap = await createImageBitmap(png);
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d", { willReadFrequently: true });
  context?.drawImage(bitmap, 0, 0);
  bitmap.close();
  return context as OffscreenCanvasRenderingContext2D;
}

export function onBackdrop(context: OffscreenCanvasRenderingContext2D, scene: Scene): OffscreenCanvas {
  Object.assign(context, {
    globalCompositeOperation: "destination-over",
    fillStyle: solidBackdrop(scene),
  });
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  return context.canvas;
}
