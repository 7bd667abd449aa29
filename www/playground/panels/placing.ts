// The controls for the selected layer's box and its clip.

import { byId } from "../common/dom.js";
import { makeControl } from "../controls/controls.js";
import { fittedBox } from "../document/box.js";
import { type Layer, takesAttribute } from "../document/layer.js";
import { hasBox, WHOLE_BOX } from "../document/layer-values.js";
import { clipSlot, fileIn, pictureIn } from "../document/scene.js";
import type { Store } from "../document/store.js";
import type { Clock } from "../preview/clock.js";
import { showThumbnail } from "../sources/thumbnail.js";
import type { KeyedValues } from "../timeline/keyed-values.js";

const BOX_ROW = {
  type: "vector",
  default: WHOLE_BOX,
  parts: ["left", "top", "width", "height"],
  description: "The layer's left, top, width and height, as shares of the frame.",
} as const;
const CLIP_ROW = {
  type: "choice",
  default: "none",
  options: ["none", "source", "picture"],
  description: "It shows only where this is opaque. The source is the scene's own picture or words.",
} as const;
const INVERT_ROW = { type: "boolean", default: false, description: "It shows outside its clip instead." } as const;

export function setUpPlacing(store: Store, clock: Clock, keyedValues: KeyedValues): void {
  const tile = byId("clip-tile");
  const takenNote = (name: string): string =>
    takesAttribute(store.layer, name) ? `The shader has an input called ${name}. Rename that to use this.` : "";
  const edit = (changes: Partial<Layer>): void => store.edit((_, layer) => Object.assign(layer, changes));

  const box = makeControl(
    "box",
    BOX_ROW,
    (value) => {
      if (value) return keyedValues.set({ box: fittedBox(value as number[]) }, "box");
      store.edit((_, layer) => {
        delete layer.box;
        delete layer.keys.box;
      });
    },
    (shown) => keyedValues.toggle("box", shown),
  );
  const clip = makeControl("clip", CLIP_ROW, (value) => {
    if (value === "picture") tile.querySelector("input")?.click();
    else edit(value === "source" ? { clip: value } : { clip: undefined, clipInvert: undefined });
    // Until a picture has been chosen, the clip is what it was.
    showClip();
  });
  const invert = makeControl("invert", INVERT_ROW, (value) => edit({ clipInvert: value === true || undefined }));
  byId("place-controls").append(box.element, clip.element, invert.element);

  function showBox(): void {
    const isTaken = !!takenNote("box");
    box.show(keyedValues.box, hasBox(store.layer), takenNote("box"), isTaken ? "none" : keyedValues.keyingOf("box"));
    box.element.inert = isTaken;
  }

  function showClip(): void {
    const { scene, layer, selected } = store;
    const slot = clipSlot(selected);
    const picture = pictureIn(scene, slot);
    clip.show(picture ? "picture" : `${layer.clip ?? "none"}`, !!layer.clip, takenNote("clip"));
    invert.show(!!layer.clipInvert, !!layer.clipInvert);
    invert.element.hidden = !layer.clip;
    tile.dataset.slot = slot;
    tile.title = fileIn(scene, slot)?.name ?? "";
    tile.classList.toggle("filled", !!picture);
    showThumbnail(tile.querySelector(".thumbnail") as HTMLElement, picture);
  }

  store.watch(showClip);
  clock.watch(showBox);
}
