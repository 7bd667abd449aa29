// A widget's pictures, and the rule for which of the ways to give a source wins.

import type { MoteFxError } from "../errors.js";
import type { Source } from "../types.js";
import type { Picture } from "./picture.js";
import { type SlotOwner, SourceSlot } from "./slot.js";
import type { Words } from "./words.js";

/** The sources that come from where a widget is on the page. */
export interface PageSources {
  childSource(): Source | null;
  /** Lays out the `text` source, or takes it away. */
  words(text: string | false | undefined): Words | undefined;
}

export class Sources {
  source: Source | null = null;
  /** By attribute. */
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
  refresh(page: PageSources): boolean {
    const { src, text, to, mask } = this.named;
    const child = page.childSource();
    const given = this.source ?? (src || null);
    const words = page.words(given === null && text);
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
