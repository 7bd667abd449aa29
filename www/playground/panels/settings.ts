// What belongs to the whole scene.

import { byId, fillSelect } from "../common/dom.js";
import { makeControl, type Row } from "../controls/controls.js";
import { type Notes, sceneNotes } from "../document/inactive-notes.js";
import { CHOICES, ratioOf } from "../document/scene.js";
import type { Store } from "../document/store.js";

const ROWS: Record<"trigger" | "fit" | "speed" | "seed", Row> = {
  trigger: {
    type: "choice",
    default: "loop",
    options: CHOICES.trigger,
    description: "What runs the effect.",
  },
  fit: { type: "choice", default: "cover", options: CHOICES.fit, description: "How the picture fills the frame." },
  speed: { type: "number", default: 1, min: 0, max: 4, description: "Multiplies time." },
  seed: { type: "integer", default: 0, min: 0, max: 100, description: "Another number gives another arrangement." },
};

export function setUpSettings(store: Store): void {
  let notes: Notes = {};
  store.watch(() => {
    notes = sceneNotes(store.scene);
  });
  for (const [name, row] of Object.entries(ROWS)) {
    const control = makeControl(name, row, (value) =>
      store.edit((scene) => Object.assign(scene, { [name]: value ?? row.default }), name),
    );
    byId("settings").append(control.element);
    store.watch(() =>
      control.show(store.scene[name as "seed"], store.scene[name as "seed"] !== row.default, notes[name]),
    );
  }
  for (const name of ["aspect", "backdrop"] as const) {
    const select = fillSelect(byId(name), CHOICES[name]);
    select.onchange = () => store.edit((scene) => Object.assign(scene, { [name]: select.value }));
    store.watch(() => Object.assign(select, { value: store.scene[name] }));
  }

  store.watch(() => {
    byId("frame").classList.toggle("checked", store.scene.backdrop === "checked");
    byId("stage").style.setProperty("--ratio", `${ratioOf(store.scene)}`);
  });
}
