// The selected layer's presets, as thumbnails of the user's own picture.

import type { EffectName } from "motefx";
import { byId, fillChoices, markChoice } from "../common/dom.js";
import { applyPreset, effects, newLayer, presetLook } from "../document/layer.js";
import type { Store } from "../document/store.js";
import type { Preview } from "../preview/preview.js";
import { makeThumbnail, sceneWith, showScene } from "./thumbnails.js";

const DEFAULT = "default";

export function setUpPresets(store: Store, preview: Preview): void {
  let shown = "";
  let tiles: [preset: string | null, canvas: HTMLCanvasElement][] = [];
  const fill = (effect: EffectName): void => {
    const presets = [null, ...Object.keys(effects[effect].presets)];
    const labels = fillChoices(
      byId("presets"),
      presets.map((name) => name ?? DEFAULT),
      (name) => {
        store.edit((_, layer) => applyPreset(layer, presetLook(effect, name === DEFAULT ? null : name)));
        preview.revealLook();
      },
    );
    tiles = labels.map((label, index) => [
      presets[index] ?? null,
      label.insertBefore(makeThumbnail(), label.lastChild),
    ]);
    shown = effect;
  };
  store.watch(() => {
    const { effect, preset } = store.layer;
    byId("presets").hidden = effect === "shader";
    if (effect === "shader") return;
    if (effect !== shown) fill(effect);
    markChoice(byId("presets"), preset ?? DEFAULT);
    for (const [name, canvas] of tiles.toReversed())
      showScene(canvas, sceneWith(store, newLayer(effect, name)), preview);
  });
}
