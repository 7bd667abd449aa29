// What a player has been asked to show: its settings, its looks and its sources. From those it makes the scene.

import { type Settings, settings } from "../../generated/catalogue.js";
import type { Scene } from "../engine/scene.js";
import { Stack } from "../look/stack.js";
import { defaultsOf, readValue } from "../look/values.js";
import type { SlotOwner } from "../source/slot.js";
import { Sources } from "../source/sources.js";
import type { Facts } from "./state.js";

type ContentFacts = Omit<
  Facts,
  "fatal" | "drawFailure" | `has${string}` | "isAttached" | "inSight" | "isPageHidden" | "isDrawn"
>;

export class Content {
  readonly settings = defaultsOf<Settings>(settings);
  readonly stack: Stack;
  readonly sources: Sources;

  /** `element` has the attributes of the effect's parameters. */
  constructor(owner: SlotOwner, element?: Element) {
    this.stack = new Stack(() => owner.sceneChanged(), element);
    this.sources = new Sources(owner);
  }

  /** Never rejects. */
  get loading(): Promise<unknown> | undefined {
    return this.sources.loading ?? this.stack.loading;
  }

  get facts(): ContentFacts {
    const { stack, sources } = this;
    const [{ picture, isLoading, failure }] = sources.slots;
    return {
      bottom: stack.bottom,
      lookProblem: stack.problem(),
      source: picture ? (picture.cloud ? "model" : "picture") : isLoading ? "loading" : "none",
      sourceFailure: failure,
      pictureFailure: sources.failure,
      isLoading: !!this.loading,
      isFirstLoad: !!stack.loading || sources.slots.some((slot) => slot.isLoading && !slot.picture),
    };
  }

  /** Throws, and keeps the old value, if this one is not valid. */
  setSetting(name: keyof Settings, value: string | null): void {
    Object.assign(this.settings, { [name]: readValue(name, settings[name], value ?? settings[name].default) });
  }

  /** `colorProbe` is an element in the widget's cascade. */
  toScene(colorProbe: HTMLElement): Scene {
    const { seed, fit } = this.settings;
    return {
      layers: this.stack.looks.map((look) => look.toLayer(colorProbe)),
      seed,
      fit,
      pictures: this.sources.pictures,
    };
  }
}
