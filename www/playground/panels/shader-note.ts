// The line under the preview that says why a shader does not show as it is written. The editor may be out of sight.

import { byId, setText } from "../common/dom.js";
import type { Layer } from "../document/layer.js";
import { isSequence } from "../document/scene.js";
import { lacksSecondPicture } from "../document/shader-state.js";
import type { Store } from "../document/store.js";

type Note = [text: string, label?: string, act?: () => void];

/** The first line that a shader's error names. */
export function lineIn(error: string): number | undefined {
  return Number(/Line (\d+)/.exec(error)?.[1]) || undefined;
}

function pickSecondPicture(): void {
  document.querySelector<HTMLElement>("[data-slot=to] input")?.click();
}

/** `reveal` brings the selected layer's code into view. */
export function showShaderNote(store: Store, errorOf: (layer: Layer) => string, reveal: (line?: number) => void): void {
  const { scene } = store;
  const noteOn = (layer: Layer): Note | undefined => {
    const line = lineIn(errorOf(layer));
    const show = (): void => {
      store.select(scene.layers.indexOf(layer));
      reveal(line);
    };
    if (layer.isHeld) return ["The shader is not running.", "Show its code", show];
    if (errorOf(layer)) return ["The shader has an error.", line ? `Go to line ${line}` : "Show it", show];
    if (!lacksSecondPicture(scene, layer)) return undefined;
    return isSequence(scene)
      ? ["A transition must be the bottom layer."]
      : ["A transition needs two pictures.", "Add the second", pickSecondPicture];
  };
  const [text, label, act] = [store.layer, ...scene.layers].map(noteOn).find(Boolean) ?? [];
  byId("shader-note").hidden = !text;
  setText(byId("shader-state"), text);
  setText(byId("shader-remedy"), label);
  Object.assign(byId("shader-remedy"), { hidden: !act, onclick: act });
}
