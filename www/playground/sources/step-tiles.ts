// A tile in the strip for each step. A tile stays with its step, so a click or a drag never lands on another.

import { byId, make, setText } from "../common/dom.js";
import { sampleOf } from "../document/sample.js";
import { fileIn, isSequence, type Scene, type Step, shownWords } from "../document/scene.js";
import type { Store } from "../document/store.js";
import { showStep } from "./thumbnail.js";

interface Actions {
  visit(index: number): void;
  move(from: number, to: number): void;
  /** The selected step. */
  remove(): void;
}

function nameOf(scene: Scene, index: number): string {
  const step = scene.steps[index] as Step;
  const { picture } = step;
  const file =
    picture.kind === "sample"
      ? sampleOf(picture.art).name
      : picture.kind === "url"
        ? picture.url
        : fileIn(scene, index)?.name;
  return (shownWords(step)?.text ?? file ?? "").slice(0, 100);
}

export function focusSelectedTile(): void {
  byId("steps").querySelector<HTMLElement>(":checked")?.focus();
}

export function setUpStepTiles(store: Store, { visit, move, remove }: Actions): void {
  const list = byId("steps");
  const tiles = new WeakMap<object, HTMLElement>();
  let dragged: Step | undefined;
  const makeTile = (step: Step): HTMLElement => {
    const radio = make("input", { type: "radio", name: "step", onclick: () => visit(store.indexOf(step) as number) });
    radio.onkeydown = ({ key, repeat }) => {
      // A key that is held down would go on to the next step.
      if ((key === "Delete" || key === "Backspace") && !repeat) remove();
    };
    const tile = make("label", { draggable: true }, radio, make("span", { className: "thumbnail" }), make("span"));
    tile.ondragstart = ({ dataTransfer }) => {
      dragged = step;
      // Firefox drags nothing that has no data.
      dataTransfer?.setData("application/x-step", "");
    };
    tile.ondragend = () => {
      dragged = undefined;
    };
    tile.ondrop = (event) => {
      const from = dragged && store.indexOf(dragged);
      if (from === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      move(from, store.indexOf(step) as number);
    };
    tiles.set(store.identityOf(step), tile);
    return tile;
  };

  store.watch(() => {
    const { scene, selectedStep } = store;
    const hadFocus = list.contains(document.activeElement);
    const wanted = scene.steps.map((step) => tiles.get(store.identityOf(step)) ?? makeTile(step));
    for (const tile of [...list.children]) if (!wanted.includes(tile as HTMLElement)) tile.remove();
    for (const [index, tile] of wanted.entries()) {
      const step = scene.steps[index] as Step;
      const [radio, thumbnail, caption] = tile.children as unknown as [HTMLInputElement, HTMLElement, HTMLElement];
      if (list.children[index] !== tile) list.insertBefore(tile, list.children[index] ?? null);
      tile.dataset.slot = `${index}`;
      tile.title = nameOf(scene, index);
      Object.assign(radio, { checked: index === selectedStep, ariaLabel: `Step ${index + 1}: ${tile.title}` });
      showStep(thumbnail, step);
      setText(caption, isSequence(scene) ? `${step.hold} s` : "");
    }
    if (hadFocus && !list.contains(document.activeElement)) focusSelectedTile();
  });
}
