// The selected layer's effect, and its presets as thumbnails of the user's own picture.

import type { EffectName, MoteFxElement, Values } from "motefx";
import { byId, fillChoices, make, markChoice } from "../dom.js";
import { applyPicture } from "../scene/apply.js";
import type { Picture } from "../scene/files.js";
import { effects, newLayer } from "../scene/scene.js";
import type { Store } from "../scene/store.js";
import { openShader } from "./shader.js";

const DEFAULT = "default";
const MOMENTS: Partial<Record<EffectName, number>> = { explode: 1.7, bounce: 4.2 };

export function setUpPickers(store: Store, player: MoteFxElement): void {
  const choose = (effect: EffectName, preset: string | null): void => {
    store.edit((_, layer) =>
      Object.assign(layer, { ...newLayer(effect, preset), blend: layer.blend, opacity: layer.opacity }),
    );
    // At time 0 a paused preview would show nothing of the preset.
    player.currentTime = player.paused ? (MOMENTS[effect] ?? 2) : 0;
  };
  fillChoices(byId("effects"), [...Object.keys(effects), "shader"], (effect) => {
    if (effect === store.layer.effect) return;
    if (effect === "shader") openShader(store);
    else choose(effect as EffectName, null);
  });

  let shown = "";
  let drawing = new AbortController();
  store.watch(() => {
    const { effect, preset } = store.layer;
    markChoice(byId("effects"), effect);
    byId("presets").hidden = effect === "shader";
    if (effect === "shader") return;
    // Text has no box off the page, so its thumbnails use the sample.
    const picture = store.scene.picture.kind === "text" ? ({ kind: "sample" } as const) : store.scene.picture;
    const key = JSON.stringify([effect, effects[effect].needsPicture && picture]);
    if (key !== shown) {
      shown = key;
      const names = [DEFAULT, ...Object.keys(effects[effect].presets)];
      const labels = fillChoices(byId("presets"), names, (name) => choose(effect, name === DEFAULT ? null : name));
      const canvases = labels.map((label) =>
        label.insertBefore(make("canvas", { width: 160, height: 106 }), label.lastChild),
      );
      drawing.abort();
      drawing = new AbortController();
      drawThumbnails(effect, names, canvases, picture, player, drawing.signal);
    }
    markChoice(byId("presets"), preset ?? DEFAULT);
  });
}

async function drawThumbnails(
  effect: EffectName,
  names: string[],
  canvases: HTMLCanvasElement[],
  picture: Picture,
  preview: MoteFxElement,
  signal: AbortSignal,
): Promise<void> {
  const painter = Object.assign(document.createElement("mote-fx"), { effect });
  // The preview reports whatever is wrong, and has first call on the GPU.
  painter.addEventListener("error", (event) => event.preventDefault());
  await preview.ready.catch(() => {});
  applyPicture(painter, effects[effect].needsPicture ? picture : undefined);
  for (const [index, canvas] of canvases.entries()) {
    if (signal.aborted) return;
    painter.preset = (names[index] === DEFAULT ? null : names[index]) as MoteFxElement["preset"];
    if (effect === "explode") {
      painter.set({ count: null });
      painter.set({ count: Math.min((painter.params as Values).count as number, 20_000) });
    }
    const blob = await painter
      .snapshot({ width: canvas.width, height: canvas.height, time: MOMENTS[effect] ?? 2 })
      .catch(() => {});
    if (blob) canvas.getContext("2d")?.drawImage(await createImageBitmap(blob), 0, 0);
  }
}
