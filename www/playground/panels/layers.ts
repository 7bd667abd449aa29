// The layer list, top layer first, and how the selected one mixes with those below.

import type { BlendMode } from "motefx";
import { MAX_SCENE_LAYERS } from "../../generated/constants.js";
import { byId, make, resize } from "../common/dom.js";
import { makeControl } from "../controls/controls.js";
import { layerNotes } from "../document/inactive-notes.js";
import { newLayer } from "../document/layer.js";
import { CHOICES, clipSlot } from "../document/scene.js";
import type { Store } from "../document/store.js";
import type { Clock } from "../preview/clock.js";
import type { KeyedValues } from "../timeline/keyed-values.js";

export function setUpLayers(store: Store, clock: Clock, keyedValues: KeyedValues): void {
  const button = (id: string, act: () => void): HTMLButtonElement =>
    Object.assign(byId<HTMLButtonElement>(id), { onclick: act });
  const move = (offset: number): void =>
    store.edit(({ layers }) => layers.splice(store.selected + offset, 0, ...layers.splice(store.selected, 1)));
  const add = button("add-layer", () => {
    store.edit(({ layers }) => layers.push(newLayer("bokeh", "dust")));
    store.select(store.scene.layers.length - 1);
  });
  const raise = button("raise", () => move(1));
  const lower = button("lower", () => move(-1));
  const remove = button("remove-layer", () => {
    store.edit(({ layers }) => layers.splice(store.selected, 1));
    if (remove.disabled) add.focus();
  });

  const blendRow = {
    type: "choice",
    default: "normal",
    options: CHOICES.blend,
    description: "How it mixes with what is beneath.",
  } as const;
  const blend = makeControl("blend", blendRow, (value) =>
    store.edit((_, layer) => Object.assign(layer, { blend: (value ?? "normal") as BlendMode })),
  );
  const opacityRow = {
    type: "number",
    default: 1,
    min: 0,
    max: 1,
    description: "How much of the layer shows.",
  } as const;
  const opacity = makeControl(
    "opacity",
    opacityRow,
    (value) => {
      if (value !== null) return keyedValues.set({ opacity: value }, "opacity");
      store.edit((_, layer) => {
        layer.opacity = 1;
        delete layer.keys.opacity;
      });
    },
    (shown) => keyedValues.toggle("opacity", shown),
  );
  clock.watch(() =>
    opacity.show(
      keyedValues.valueOf("opacity") as number,
      store.layer.opacity !== 1,
      "",
      keyedValues.keyingOf("opacity"),
    ),
  );
  byId("mixing").append(blend.element, opacity.element);

  const list = byId("layers");
  store.watch(() => {
    const { scene, selected, layer } = store;
    const count = scene.layers.length;
    const rows = resize(list, count, () =>
      make("label", {}, make("input", { type: "radio", name: "layer" }), make("span")),
    );
    for (const [row, label] of rows.entries()) {
      const index = count - 1 - row;
      const { effect, preset } = scene.layers[index] ?? layer;
      label.dataset.slot = clipSlot(index);
      Object.assign(label.firstChild as Element, { checked: index === selected, onchange: () => store.select(index) });
      (label.lastChild as Element).textContent = `${index + 1}. ${effect}${preset ? `, ${preset}` : ""}`;
    }
    add.disabled = count >= MAX_SCENE_LAYERS;
    raise.disabled = selected === count - 1;
    lower.disabled = selected === 0;
    remove.disabled = count === 1;
    byId("stack").hidden = count === 1 && layer.blend === "normal" && layer.opacity === 1 && !layer.keys.opacity;
    blend.show(layer.blend, layer.blend !== "normal", layerNotes(scene, layer).blend);
  });
}
