// A widget's pictures, and the rule for which of the ways to give a source wins.

import { failure, type MoteFxError } from "../common/errors.js";
import type { Source } from "../common/types.js";
import type { Media } from "../pictures/picture.js";
import type { TextSource } from "../text/text-source.js";
import type { AnySource } from "./load.js";
import { type SlotOwner, SourceSlot } from "./slot.js";

/** The sources that come from where a widget is on the page. */
export interface PageSources {
  childSource(): Source | null;
  /** Lays out the `text` source, or takes it away. */
  layOutTextSource(text: string | false | undefined): TextSource | undefined;
}

export type SourceProperty = "source" | "to" | "mask";

export class Sources {
  /** By property. Each wins over its attributes. */
  readonly given: Record<SourceProperty, Source | null> = { source: null, to: null, mask: null };
  /** By attribute. */
  readonly named: Record<string, string | undefined> = {};
  /** A scene file's. Its source wins over words and a child picture, which are then the fallback. */
  inherited: Partial<Record<SourceProperty, AnySource>> = {};
  /** The source, the picture to morph to, and the mask. */
  readonly slots: [SourceSlot, SourceSlot, SourceSlot];

  /** The source is words or HTML that the tag holds. */
  isOwnContent = false;

  constructor(owner: SlotOwner) {
    this.slots = [new SourceSlot(owner, 0), new SourceSlot(owner, 1), new SourceSlot(owner, 2)];
  }

  /** A property or an attribute gives the source. */
  get isGiven(): boolean {
    return !!(this.given.source || this.named.src || this.named.text);
  }

  get pictures(): (Media | undefined)[] {
    return this.slots.map((slot) => slot.picture);
  }

  /** Never rejects. */
  get loading(): Promise<unknown> | undefined {
    const loads = this.slots.flatMap((slot) => slot.loading ?? []);
    return loads.length ? Promise.all(loads) : undefined;
  }

  get failure(): MoteFxError | undefined {
    if (this.pictures.slice(1).some((picture) => picture?.pointCloud))
      return failure("source-format", "to and mask need a picture. A model can only be the source.");
    return this.slots.find((slot) => slot.error)?.error;
  }

  get notDisplayed(): MoteFxError | undefined {
    return this.slots.find((slot) => slot.notDisplayed)?.notDisplayed;
  }

  /** Returns whether anything new is wanted. */
  refresh(page: PageSources): boolean {
    const { src, text, to, mask } = this.named;
    const child = page.childSource();
    const given = this.given.source ?? (src || null);
    const textSource = page.layOutTextSource(given === null && text);
    this.isOwnContent = given === null && (!!textSource || (child as Element | null)?.localName === "mote-fx");
    const { inherited } = this;
    const wanted = [
      given ?? inherited.source ?? textSource ?? child,
      this.given.to ?? (to || inherited.to),
      this.given.mask ?? (mask || inherited.mask),
    ];
    return this.slots.map((slot, index) => slot.want(wanted[index] ?? null, wanted[index] === child)).includes(true);
  }

  /** Live sources are followed only while their frames can be seen, and words and HTML are kept only near the view. */
  follow(isAttached: boolean, isNear: boolean, speed?: number, isShown?: boolean): void {
    for (const slot of this.slots) {
      slot.follow(isAttached, speed, isShown);
      slot.picture?.redrawable?.keep(isAttached && isNear);
    }
  }

  clear(): void {
    for (const slot of this.slots) slot.want(null, false);
    this.follow(false, false);
  }
}
