// Draws small stills of scenes, one at a time, and only those that can be seen.

import { BACKDROPS } from "../../generated/document.js";
import { make } from "../common/dom.js";
import type { Layer } from "../document/layer.js";
import { isSequence, type Scene } from "../document/scene.js";
import { shownSource } from "../document/shown.js";
import type { Store } from "../document/store.js";
import { withCopy } from "../markup/build.js";
import { sceneMoment } from "../markup/still-times.js";
import type { Preview } from "../preview/preview.js";
import { showPlaceholder } from "./placeholder.js";

/** They wait for a change to rest, such as words that are being typed. */
const REST_MS = 300;
/** More cannot be made out. */
const MOST_PARTICLES = 20_000;

const wanted = new Map<HTMLCanvasElement, { scene: Scene; key: string; isDrawn: boolean }>();
const inSight = new Set<Element>();
let timer = 0;
let isDrawing = false;
let preview: Preview;

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) inSight[isIntersecting ? "add" : "delete"](target);
  drawSoon();
});

export function makeThumbnail(width = 160): HTMLCanvasElement {
  return make("canvas", { className: "undrawn", width, height: Math.round(width / 1.5) });
}

/** The selected step under a look, as it would be if that were the scene's only layer. */
export function sceneWith({ scene, step }: Store, layer: Layer): Scene {
  const plain = { aspect: "3:2", to: null, mask: null, sound: null, length: null, loops: true, seed: 0 } as const;
  const behind = scene.behind || isSequence(scene);
  return { ...scene, ...plain, behind, steps: [step], layers: [layer] };
}

/** The preview has first call on the GPU, and reports whatever is wrong. */
export function showScene(canvas: HTMLCanvasElement, scene: Scene, after: Preview): void {
  const key = JSON.stringify([shownSource(scene), scene.fit, scene.layers[0].effect, scene.layers[0].preset]);
  canvas.style.backgroundColor = BACKDROPS[scene.backdrop] ?? "";
  if (key === wanted.get(canvas)?.key) return;
  preview = after;
  showPlaceholder(canvas, scene);
  wanted.set(canvas, { scene, key, isDrawn: false });
  observer.observe(canvas);
  drawSoon();
}

function drawSoon(): void {
  clearTimeout(timer);
  timer = window.setTimeout(drawAll, REST_MS);
}

async function drawAll(): Promise<void> {
  for (const canvas of wanted.keys()) {
    if (canvas.isConnected) continue;
    observer.unobserve(canvas);
    for (const list of [wanted, inSight]) list.delete(canvas);
  }
  if (isDrawing) return;
  isDrawing = true;
  await preview.tag.ready.catch(() => {});
  // The newest come first: they are what the user has just asked for.
  const next = (): HTMLCanvasElement | undefined =>
    [...wanted].findLast(([canvas, { isDrawn }]) => !isDrawn && inSight.has(canvas))?.[0];
  for (let canvas = next(); canvas; canvas = next()) await draw(canvas);
  isDrawing = false;
}

async function draw(canvas: HTMLCanvasElement): Promise<void> {
  const { width, height } = canvas;
  const job = Object.assign(wanted.get(canvas) as { scene: Scene }, { isDrawn: true });
  const scene = structuredClone(job.scene);
  for (const { effect, params } of scene.layers)
    if (effect === "explode" || effect === "swarm") params.count = Math.min(Number(params.count), MOST_PARTICLES);
  const still = await withCopy((show) => show(scene).snapshot({ width, height, time: sceneMoment(scene) })).then(
    createImageBitmap,
    () => {},
  );
  canvas.getContext("2d")?.clearRect(0, 0, width, height);
  if (still) canvas.getContext("2d")?.drawImage(still, 0, 0);
  canvas.classList.toggle("undrawn", !still);
  still?.close();
}
