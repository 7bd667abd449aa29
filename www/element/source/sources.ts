// A widget's pictures, and the rule for which of the ways to give a source wins.

import type { MoteFxError } from "../errors.js";
import type { Source } from "../types.js";
import type { View } from "../views/view.js";
import type { Picture } from "./picture.js";
import { type SlotOwner, SourceSlot } from "./slot.js";

export const SOURCE_ATTRIBUTES: readonly string[] = ["src", "to", "mask", "text"];

export class Sources {
  source: Source | null = null;
  /** The attributes above. */
  readonly named: Record<string, string | undefined> = {};
  /** The source, the picture to morph to, and the mask. */
  readonly slots: [SourceSlot, SourceSlot, SourceSlot];

  constructor(owner: SlotOwner) {
    this.slots = [new SourceSlot(owner, 0), new SourceSlot(owner, 1), new SourceSlot(owner, 2)];
  }

  get pictures(): (Picture | undefined)[] {
    return this.slots.map((slot) => slot.picture);
  }

  /** Never rejects. */
  get loading(): Promise<unknown> | undefined {
    const loads = this.slots.filter((slot) => slot.isLoading).map((slot) => slot.loading);
    return loads.length ? Promise.all(loads) : undefined;
  }

  get failure(): MoteFxError | undefined {
    return this.slots.find((slot) => slot.failure)?.failure;
  }

  /** Returns whether anything new is wanted. */
  refresh(view: View): boolean {
    const { src, text, to, mask } = this.named;
    const child = view.childSource();
    const given = this.source ?? (src || null);
    const words = view.words(given === null && text);
    const wanted = [given ?? words ?? child, to || null, mask || null];
    return this.slots.map((slot, index) => slot.want(wanted[index] ?? null, wanted[index] === child)).includes(true);
  }

  /** Live sources are followed only while their frames can be seen. */
  follow(isAttached: boolean, isPlaying: boolean): void {
    for (const slot of this.slots) slot.follow(isAttached, isPlaying);
  }

  clear(): void {
    for (const slot of this.slots) slot.want(null, false);
    this.follow(false, false);
  }
}
