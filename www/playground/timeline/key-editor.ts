// The key that is selected in the timeline, and what can be done to it.

import { byId, fillSelect, setText } from "../common/dom.js";
import { EASINGS, type Key, keyAt, putKey, removeKey } from "../document/keys.js";
import type { Store } from "../document/store.js";
import { lengthOf, snap } from "../document/timing.js";
import type { Clock } from "../preview/clock.js";
import type { KeyedValues } from "./keyed-values.js";

/** A key of the selected layer. */
export interface Place {
  name: string;
  time: number;
}

const NAMES = Object.keys(EASINGS) as (keyof typeof EASINGS)[];

export class KeyEditor {
  /** Called when another key is selected. */
  onSelect: () => void = () => {};
  #place: Place | undefined;
  #copied: { name: string; key: Key; layer: string } | undefined;
  readonly #easing = fillSelect(byId("easing"), NAMES);

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    private readonly keyedValues: KeyedValues,
  ) {
    this.#easing.onchange = () => this.#change({ easing: EASINGS[this.#easing.value as "smooth"] });
    byId("copy-key").onclick = () => this.copy();
    byId("paste-key").onclick = () => this.paste();
    byId("delete-key").onclick = () => this.remove();
    store.watch(() => this.#show());
  }

  /** Nothing once its key has gone. */
  get place(): Place | undefined {
    return this.#key && this.#place;
  }

  select(place: Place): void {
    this.#place = place;
    this.#show();
    this.onSelect();
    this.keyedValues.onSelect(place.name);
  }

  /** Selects a key, and takes the playhead there, so that its control changes that key. */
  visit(place: Place): void {
    this.select(place);
    this.clock.stopAt(place.time);
  }

  /** It passes over another key's time, and never takes its place. */
  moveTo(wantedS: number): void {
    const { place, store } = this;
    const time = Math.min(Math.max(snap(wantedS), 0), Math.floor(lengthOf(store.scene) * 100 + 1e-6) / 100);
    if (!place || keyAt(store.layer, place.name, time)) return;
    this.#change({ time }, "key");
    this.visit({ ...place, time });
  }

  copy(): void {
    if (this.place) this.#copied = { name: this.place.name, key: this.#key as Key, layer: this.#layerKind };
    this.#show();
  }

  /** At the playhead. */
  paste(): void {
    if (this.#copied?.layer !== this.#layerKind) return;
    const { name, key } = this.#copied;
    const time = this.clock.stopAt();
    this.keyedValues.edit((layer) => putKey(layer, name, { ...key, time }));
    this.select({ name, time });
    byId("tracks").querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
  }

  remove(): void {
    const { place } = this;
    if (!place) return;
    const track = this.store.layer.keys[place.name] as Key[];
    const index = track.indexOf(this.#key as Key);
    const next = track[index + 1] ?? track[index - 1];
    this.keyedValues.edit((layer) => removeKey(layer, place.name, place.time));
    if (next) this.select({ ...place, time: next.time });
    else byId("timeline").querySelector("summary")?.focus();
  }

  get #key(): Key | undefined {
    return this.#place && keyAt(this.store.layer, this.#place.name, this.#place.time);
  }

  /** A key fits any layer that has the same inputs. */
  get #layerKind(): string {
    return this.store.layer.code ?? this.store.layer.effect;
  }

  #change(changes: Partial<Key>, control?: string): void {
    const { place } = this;
    if (!place) return;
    const key = { ...(this.#key as Key), ...changes };
    this.keyedValues.edit((layer) => {
      putKey(layer, place.name, key);
      if (key.time !== place.time) removeKey(layer, place.name, place.time);
    }, control);
  }

  #show(): void {
    const { place } = this;
    const key = this.#key;
    byId("key-tools").hidden = !place;
    byId("paste-key").hidden = this.#copied?.layer !== this.#layerKind;
    setText(byId("key-name"), place && `${place.name} at ${place.time} s`);
    this.#easing.value = NAMES.find((name) => EASINGS[name] === key?.easing) ?? "";
  }
}
