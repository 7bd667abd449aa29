// Where a layer shows: its box and its clip, as the page has asked for them.

import { boxInfo } from "../../generated/catalogue.js";
import { AttributeValues } from "../common/attribute-values.js";
import type { MoteFxError } from "../common/errors.js";
import { keyword, readValue } from "../common/values.js";
import type { Clip } from "../engine/drawing.js";
import type { AnySource } from "../sources/load.js";
import { ClipSlot } from "./clip-slot.js";

/** A layer that is a plain object, as `CONFINING_ATTRIBUTES`. */
export function confiningAttributes(layer: {
  box?: unknown;
  clip?: unknown;
  clipInvert?: unknown;
}): Record<string, unknown> {
  return {
    box: layer.box ?? undefined,
    clip: layer.clip ?? undefined,
    "clip-invert": layer.clipInvert ? "" : undefined,
  };
}

export class Confinement {
  readonly slot: ClipSlot;
  /** That of a tag with no effect of its own, whose clip is for each layer that has none. */
  ofTag: Confinement | undefined;
  isClippedToSource = false;
  isInverted = false;
  readonly #values: AttributeValues;

  /** `given` reads one of `CONFINING_ATTRIBUTES`. `var()` goes by `styled`. */
  constructor(
    private readonly given: (name: string) => unknown,
    styled: Element,
    onLoad: () => void,
  ) {
    this.slot = new ClipSlot(onLoad);
    this.#values = new AttributeValues(["box"], given, styled, (name, value) => readValue(name, boxInfo, value));
  }

  get box(): readonly number[] {
    return (this.#values.current.box ?? boxInfo.default) as readonly number[];
  }

  get clip(): Clip {
    if (this.isClippedToSource) return "source";
    return this.slot.picture ?? (this.slot.loading && "loading");
  }

  /** Returns whether the clip is now another. */
  refreshClip(): boolean {
    const given = this.#clipOwner.given("clip");
    const wasClippedToSource = this.isClippedToSource;
    this.isClippedToSource = keyword(given) === "source";
    const source = typeof given === "string" || given instanceof URL ? `${given}`.trim() : (given as AnySource);
    const isPicture = source && !this.isClippedToSource && keyword(source) !== "none";
    return this.slot.want(isPicture ? source : undefined) || this.isClippedToSource !== wasClippedToSource;
  }

  /** Returns whether the box, or the side of the clip that shows, has changed since the last call. */
  refresh(): boolean {
    const isInverted = this.#clipOwner.given("clip-invert") !== undefined;
    const hasChanged = this.#values.refresh() || isInverted !== this.isInverted;
    this.isInverted = isInverted;
    return hasChanged;
  }

  /** Each is given once. */
  takeErrors(): MoteFxError[] {
    return this.#values.takeErrors();
  }

  get #clipOwner(): Confinement {
    const { ofTag } = this;
    return this.given("clip") === undefined && ofTag?.given("clip") ? ofTag : this;
  }
}
