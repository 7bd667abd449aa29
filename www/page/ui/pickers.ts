// The selected layer's effect, and its presets as thumbnails of the user's own picture.

import type { EffectName } from "motefx";
import { byId, fillChoices, make, markChoice } from "../dom.js";
import { withCopy } from "../markup/build.js";
import { actionMoment } from "../markup/moments.js";
import {
  applyPreset,
  type Effect,
  effects,
  type Look,
  newLayer,
  presetLook,
  shaderLook,
  started,
  switchEffect,
} from "../scene/layer.js";
import { type Scene, shownWords } from "../scene/scene.js";
import { STARTER } from "../scene/shaders.js";
import { hasModel, needsSource, shownSource } from "../scene/shown.js";
import type { Store } from "../scene/store.js";
import type { Preview } from "./preview.js";

const DEFAULT = "default";
/** Thumbnails wait for a change to rest, such as words that are being typed. */
const REST_MS = 300;

export function setUpPickers(store: Store, preview: Preview): void {
  let chosen: Effect | undefined;
  const choose = async (effect: Effect): Promise<void> => {
    const { layer } = store;
    chosen = effect;
    if (effect === layer.effect) return;
    const look =
      effect === "shader"
        ? await started(layer.earlier.shader ?? shaderLook(STARTER))
        : (layer.earlier[effect] ?? presetLook(effect));
    if (chosen !== effect || layer !== store.layer) return markChoice(byId("effects"), store.layer.effect);
    store.edit((_, changed) => switchEffect(changed, effect, look));
    preview.revealLook();
  };
  fillChoices(byId("effects"), [...Object.keys(effects), "shader"], (effect) => choose(effect as Effect));

  const behind = byId<HTMLInputElement>("behind");
  behind.onchange = () => store.edit((scene) => Object.assign(scene, { behind: behind.checked }));
  store.watch(() => {
    markChoice(byId("effects"), store.layer.effect);
    behind.checked = store.scene.behind;
    byId("behind-label").textContent =
      store.scene.layers[0].effect === "swarm" ? "Make it of the picture" : "Show the picture behind it";
    byId("behind-choice").hidden = needsSource(store.scene) || hasModel(store.scene) || !!shownWords(store.scene);
  });
  setUpPresets(store, preview);
}

function setUpPresets(store: Store, preview: Preview): void {
  let shown = { effect: "", source: "" };
  let canvases = new Map<string | null, HTMLCanvasElement>();
  let drawing = new AbortController();
  byId("untune").onclick = () => {
    store.edit((_, layer) => {
      const { tuned } = layer;
      layer.tuned = undefined;
      applyPreset(layer, tuned as Look);
    });
    byId("presets").querySelector<HTMLElement>(":checked")?.focus();
  };
  store.watch(() => {
    const { scene, layer } = store;
    const { effect, preset } = layer;
    byId("presets").hidden = effect === "shader";
    byId("untune").hidden = !layer.tuned;
    if (effect === "shader") return;
    if (effect !== shown.effect) {
      const presets = [null, ...Object.keys(effects[effect].presets)];
      const labels = fillChoices(
        byId("presets"),
        presets.map((name) => name ?? DEFAULT),
        (name) => {
          store.edit((_, changed) => applyPreset(changed, presetLook(effect, name === DEFAULT ? null : name)));
          preview.revealLook();
        },
      );
      canvases = new Map(
        labels.map((label, index) => [
          presets[index] ?? null,
          label.insertBefore(make("canvas", { width: 160, height: 106 }), label.lastChild),
        ]),
      );
    }
    markChoice(byId("presets"), preset ?? DEFAULT);
    const alone: Scene = { ...scene, aspect: "3:2", to: null, mask: null, layers: [newLayer(effect)] };
    const source = JSON.stringify(shownSource(alone));
    if (effect === shown.effect && source === shown.source) return;
    shown = { effect, source };
    drawing.abort();
    drawing = new AbortController();
    drawThumbnails(alone, effect, canvases, preview, drawing.signal);
  });
}

async function drawThumbnails(
  scene: Scene,
  effect: EffectName,
  canvases: Map<string | null, HTMLCanvasElement>,
  preview: Preview,
  signal: AbortSignal,
): Promise<void> {
  // The preview reports whatever is wrong, and has first call on the GPU.
  await new Promise((resolve) => setTimeout(resolve, REST_MS));
  await inSight([...canvases.values()], signal);
  await preview.tag.ready.catch(() => {});
  await withCopy(async (show) => {
    for (const [preset, canvas] of canvases) {
      if (signal.aborted) return;
      const layer = newLayer(effect, preset);
      if (effect === "explode") layer.params.count = Math.min(Number(layer.params.count), 20_000);
      const { width, height } = canvas;
      const still = await show({ ...scene, layers: [layer] })
        .snapshot({ width, height, time: actionMoment(layer) })
        .then(createImageBitmap, () => {});
      if (signal.aborted) return;
      canvas.getContext("2d")?.clearRect(0, 0, width, height);
      if (still) canvas.getContext("2d")?.drawImage(still, 0, 0);
    }
  });
}

/** On a phone they are mostly scrolled away, and would be drawn for nothing. An abort ends the wait too. */
function inSight(elements: Element[], signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      observer.disconnect();
      resolve();
    };
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && end(),
    );
    for (const element of elements) observer.observe(element);
    signal.addEventListener("abort", end);
    if (signal.aborted) end();
  });
}
