// A row of keys for each of the selected layer's keyed values.

import { byId, make, resize, setText, takesText } from "../common/dom.js";
import type { Key } from "../document/keys.js";
import type { Scene } from "../document/scene.js";
import type { Store } from "../document/store.js";
import { lengthOf } from "../document/timing.js";
import type { KeyEditor, Place } from "./key-editor.js";
import { nudgeOf } from "./transport.js";

/** A hand that presses is never quite still. */
const DRAG_PX = 4;
const NEIGHBOURS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

export function percentOf(timeS: number, scene: Scene): string {
  return `${Math.min(timeS / lengthOf(scene), 1) * 100}%`;
}

export function timeUnder({ clientX }: PointerEvent, scene: Scene): number {
  const { x, width } = byId("ruler").getBoundingClientRect();
  return ((clientX - x) / width) * lengthOf(scene);
}

export function setUpTracks(store: Store, editor: KeyEditor): void {
  const tracks = byId("tracks");
  const places = new WeakMap<EventTarget, Place>();
  const show = (): void => {
    const { scene, layer } = store;
    const { place } = editor;
    const keyed = Object.entries(layer.keys);
    const hadFocus = tracks.contains(document.activeElement);
    const rows = resize(tracks, keyed.length, () =>
      make("div", { className: "track" }, make("span"), make("div", { className: "lane" })),
    );
    for (const [index, [name, track]] of keyed.entries()) {
      const [label, lane] = (rows[index] as HTMLElement).children as unknown as [HTMLElement, HTMLElement];
      setText(label, name);
      const buttons = resize(lane, track.length, () => make("button", { type: "button", className: "key" }));
      const selected = track.findIndex(({ time }) => place?.name === name && place.time === time);
      for (const [at, button] of buttons.entries()) {
        const { time, value } = track[at] as Key;
        const isIdle = time > lengthOf(scene);
        places.set(button, { name, time });
        button.title = button.ariaLabel = `${name} is ${value} at ${time} s${isIdle ? ", past the end" : ""}`;
        button.ariaPressed = `${at === selected}`;
        button.tabIndex = at === Math.max(selected, 0) ? 0 : -1;
        button.classList.toggle("idle", isIdle);
        button.style.left = percentOf(time, scene);
      }
      if (hadFocus) buttons[selected]?.focus();
    }
    byId("no-keys").hidden = keyed.length > 0;
  };
  editor.onSelect = show;
  store.watch(show);

  let pressX: number | undefined;
  tracks.onpointerdown = (event) => {
    const place = places.get(event.target as EventTarget);
    if (!place) return;
    editor.visit(place);
    pressX = event.clientX;
    // Not the button, which is another key's once this one has passed that.
    tracks.setPointerCapture(event.pointerId);
  };
  tracks.onpointermove = (event) => {
    if (!tracks.hasPointerCapture(event.pointerId) || Math.abs(event.clientX - (pressX ?? Infinity)) < DRAG_PX) return;
    pressX = undefined;
    editor.moveTo(Math.round(timeUnder(event, store.scene) * 20) / 20);
  };
  tracks.onclick = ({ target, detail }) => {
    const place = places.get(target as EventTarget);
    if (place && !detail) editor.visit(place);
  };
  tracks.addEventListener("focusin", ({ target }) => {
    const place = places.get(target as EventTarget) as Place;
    if (place.name !== editor.place?.name || place.time !== editor.place.time) editor.select(place);
  });
  tracks.onkeydown = (event) => {
    const { place } = editor;
    if (!place) return;
    const track = store.layer.keys[place.name] as Key[];
    const neighbour = track[track.findIndex(({ time }) => time === place.time) + (NEIGHBOURS[event.key] ?? 0)];
    const nudgeS = nudgeOf(event);
    if (nudgeS) {
      const isTaken = track.some(({ time }) => Math.abs(time - place.time - nudgeS) < 0.005);
      editor.moveTo(place.time + nudgeS * (isTaken ? 2 : 1));
    } else if (event.key in NEIGHBOURS) editor.visit({ ...place, time: neighbour?.time ?? place.time });
    else if (event.key === "Delete" || event.key === "Backspace") editor.remove();
    else return;
    event.preventDefault();
  };
  // On the whole stage, since the scrubber is what goes to the time to paste at.
  byId("stage").addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
    if (!(ctrlKey || metaKey) || takesText(target)) return;
    if (key === "c") editor.copy();
    else if (key === "v") editor.paste();
  });
}
