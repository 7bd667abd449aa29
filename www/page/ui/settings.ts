// What belongs to the whole scene, and the buttons for its history.

import { byId, fillSelect } from "../dom.js";
import { CHOICES, newScene, ratioOf } from "../scene/scene.js";
import type { Store } from "../scene/store.js";
import { makeControl, type Row } from "./controls.js";

const ROWS: Record<"trigger" | "fit" | "speed" | "seed", Row> = {
  trigger: {
    type: "choice",
    default: "loop",
    options: CHOICES.trigger,
    description: "What runs the effect. The preview loops for visible and scroll.",
  },
  fit: { type: "choice", default: "cover", options: CHOICES.fit, description: "How the picture fills the frame." },
  speed: { type: "number", default: 1, min: 0, max: 4, description: "Multiplies time." },
  seed: { type: "integer", default: 0, min: 0, max: 100, description: "Another number gives another arrangement." },
};

export function setUpSettings(store: Store): void {
  for (const [name, row] of Object.entries(ROWS)) {
    const control = makeControl(name, row, (value) =>
      store.edit((scene) => Object.assign(scene, { [name]: value ?? row.default }), name),
    );
    byId("settings").append(control.element);
    store.watch(() => control.show(store.scene[name as "seed"], store.scene[name as "seed"] !== row.default));
  }
  for (const name of ["aspect", "backdrop"] as const) {
    const select = fillSelect(byId(name), CHOICES[name]);
    select.onchange = () => store.edit((scene) => Object.assign(scene, { [name]: select.value }));
    store.watch(() => Object.assign(select, { value: store.scene[name] }));
  }

  const [undo, redo] = [byId<HTMLButtonElement>("undo"), byId<HTMLButtonElement>("redo")];
  undo.onclick = () => store.undo();
  redo.onclick = () => store.redo();
  byId("new").onclick = () => store.replace(newScene());
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    // Text boxes have an undo of their own.
    if (
      !(event.ctrlKey || event.metaKey) ||
      !"zy".includes(key) ||
      (event.target as Element).matches("[type=text],[type=url],dialog *")
    )
      return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) store.redo();
    else store.undo();
  });

  store.watch(() => {
    undo.disabled = !store.canUndo;
    redo.disabled = !store.canRedo;
    byId("frame").className = store.scene.backdrop;
    byId("stage").style.setProperty("--ratio", `${ratioOf(store.scene)}`);
  });
}
