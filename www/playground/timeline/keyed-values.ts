// Reads and sets the selected layer's values at the playhead, whether they are keyed or not.

import type { ParamValue, Values } from "motefx";
import { MAX_KEYS } from "../../generated/constants.js";
import { say } from "../common/messages.js";
import type { Keying } from "../controls/controls.js";
import { countKeys, EASINGS, keyAt, putKey, removeKey, trackOf, valueAt, withKey } from "../document/keys.js";
import { infoOf, type Layer } from "../document/layer.js";
import { type Box, fixedValue, hasBox, setFixedValue, WHOLE_BOX } from "../document/layer-values.js";
import { resolved } from "../document/resolved.js";
import type { Store } from "../document/store.js";
import { snap } from "../document/timing.js";
import type { Clock } from "../preview/clock.js";

export class KeyedValues {
  /** Called when a control has been given a key. */
  onKey: (name: string, timeS: number) => void = () => {};
  /** Called when one of a value's keys is selected in the timeline. */
  onSelect: (name: string) => void = () => {};

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
  ) {}

  /** Nothing for one that the effect animates. */
  valueOf(name: string): ParamValue | undefined {
    const { scene, layer, selected } = this.store;
    // Every control asks at each frame, and few have keys.
    const keyframes = trackOf(layer, name).length ? (resolved(scene).layers[selected]?.keyframes ?? []) : [];
    const played = keyframes
      .filter(({ values }) => Object.hasOwn(values, name))
      .map(({ time, values, easing }) => ({ time, value: values[name] as ParamValue, easing }));
    if (played.length) return valueAt(infoOf(layer), name, played, this.clock.timeS);
    return fixedValue(layer, name);
  }

  get box(): Readonly<Box> {
    return hasBox(this.store.layer) ? (this.valueOf("box") as Box) : WHOLE_BOX;
  }

  keyingOf(name: string): Keying {
    const { layer } = this.store;
    if (!trackOf(layer, name).length) return "none";
    return this.clock.paused && keyAt(layer, name, snap(this.clock.timeS)) ? "here" : "elsewhere";
  }

  /** One that is keyed gets a key at the playhead. `control` is as for `Store.edit`. */
  set(values: Values, control?: string): void {
    const isKeyed = (name: string): boolean => trackOf(this.store.layer, name).length > 0;
    const keyed = Object.keys(values).find(isKeyed);
    const timeS = keyed ? this.clock.stopAt() : 0;
    this.edit((layer) => {
      for (const [name, value] of Object.entries(values)) {
        if (isKeyed(name)) layer.keys[name] = withKey(trackOf(layer, name), timeS, value);
        else setFixedValue(layer, name, value);
      }
    }, control);
    if (keyed) this.onKey(keyed, timeS);
  }

  /** For numbers that come of a drag: each is rounded, and kept within its range. */
  setNumbers(numbers: Record<string, number>, control: string): void {
    const fitted = Object.entries(numbers).map(([name, value]) => {
      const { min = 0, max = 1 } = infoOf(this.store.layer).params[name] ?? {};
      return [name, Number(Math.min(Math.max(value, min), max).toFixed(3))];
    });
    this.set(Object.fromEntries(fitted), control);
  }

  /** Keys the value that shows, or takes away the key that is here. */
  toggle(name: string, shown: ParamValue): void {
    const wasHere = this.keyingOf(name) === "here";
    const time = this.clock.stopAt();
    this.edit((layer) =>
      wasHere ? removeKey(layer, name, time) : putKey(layer, name, { time, value: shown, easing: EASINGS.smooth }),
    );
    if (!wasHere) this.onKey(name, time);
  }

  /** Changes the layer, unless that would give it too many keys. */
  edit(change: (layer: Layer) => void, control?: string): void {
    const layer = structuredClone(this.store.layer);
    change(layer);
    if (countKeys(layer) > MAX_KEYS) say("input", `A layer is limited to ${MAX_KEYS} keys. Delete some first.`);
    else this.store.edit((_, changed) => Object.assign(changed, { box: undefined }, layer), control);
  }
}
