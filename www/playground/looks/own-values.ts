// The ways back to each set of the user's own values that a preset has taken the place of.

import { byId, make, makeButton, resize, setText } from "../common/dom.js";
import { applyPreset, differingNames, presetValues, type Tuning, tuningsOf } from "../document/layer.js";
import type { Store } from "../document/store.js";

export function setUpOwnValues(store: Store): void {
  const makeRow = (index: number): HTMLElement => {
    const restore = (): void => {
      store.edit((_, layer) => applyPreset(layer, tuningsOf(layer)[index] as Tuning));
      byId("presets").querySelector<HTMLElement>(":checked")?.focus();
    };
    const button = makeButton(index ? "Back to earlier values" : "Back to your own values", restore, {
      className: "link",
    });
    const summary = make("span", { id: `own-values-${index}` });
    button.setAttribute("aria-describedby", summary.id);
    return make("li", {}, button, summary);
  };
  store.watch(() => {
    const { effect } = store.layer;
    const tuned = tuningsOf(store.layer);
    byId("own-values").hidden = !tuned.length;
    for (const [index, row] of resize<HTMLElement>(byId("own-values"), tuned.length, makeRow).entries()) {
      const { preset, params } = tuned[index] as Tuning;
      const moved = differingNames(params, presetValues({ effect, preset }));
      row.title = [preset ?? "default", ...moved.map((name) => `${name} ${params[name]}`)].join(", ");
      setText(row.lastChild as HTMLElement, row.title);
    }
  });
}
