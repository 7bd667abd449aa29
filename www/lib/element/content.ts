// What a player has been asked to show: its settings, its looks and its sources. From those it makes the scene.

import { type Settings, settings } from "../../generated/catalogue.js";
import { defaultsOf, readValue } from "../common/values.js";
import type { Framing, Scene } from "../engine/scene.js";
import { Stack } from "../layers/layer-list.js";
import type { Engagement } from "../playback/motion-controller.js";
import type { ContentFacts } from "../playback/state.js";
import type { SlotOwner } from "../sources/slot.js";
import { Sources } from "../sources/sources.js";

const CENTRED = { place: [0.5, 0.5, 0, 0, 0], isPixelated: false };

export class Content {
  readonly settings = defaultsOf<Settings>(settings);
  readonly stack: Stack;
  readonly sources: Sources;
  #hasOwnFit = false;

  /** `element` has the attributes of the effect's parameters. */
  constructor(
    owner: SlotOwner,
    readonly direction: Engagement,
    element?: Element,
  ) {
    this.stack = new Stack(() => owner.sceneChanged(), element);
    this.sources = new Sources(owner);
  }

  /** Never rejects. */
  get loading(): Promise<unknown> | undefined {
    return this.sources.loading ?? this.stack.loading ?? this.direction.loading ?? this.direction.director?.loading;
  }

  get facts(): ContentFacts {
    const { stack, sources, direction } = this;
    const [{ picture, loading, failure }] = sources.slots;
    return {
      bottom: stack.bottom,
      takesModel: stack.looks.some((look) => look.info?.takesModel),
      lookProblem: stack.problem() ?? direction.failure,
      source: picture ? (picture.cloud ? "model" : "picture") : loading || direction.loading ? "loading" : "none",
      sourceFailure: failure,
      pictureFailure: sources.failure,
      isLoading: !!this.loading,
      isFirstLoad:
        !!(stack.loading ?? direction.loading) || sources.slots.some((slot) => slot.loading && !slot.picture),
      ...direction.director?.facts,
    };
  }

  /** Throws, and keeps the old value, if this one is not valid. */
  setSetting(name: keyof Settings, value: string | null): void {
    Object.assign(this.settings, { [name]: readValue(name, settings[name], value ?? settings[name].default) });
    if (name === "fit") this.#hasOwnFit = value !== null;
  }

  /** Tries again whatever failed to load. Returns whether an effect did; a source shows at the next refresh. */
  retry(): boolean {
    for (const slot of this.sources.slots) slot.retry();
    this.direction.failure = undefined;
    this.direction.director?.retry();
    return this.stack.all.map(({ slot }) => slot.resume(true)).includes(true);
  }

  /** Gives up every download and video, until the next refresh. */
  suspend(): void {
    for (const slot of [...this.sources.slots, ...this.stack.all.map((look) => look.slot)]) slot.suspend();
    this.direction.director?.suspend();
  }

  /** `frame` is an element in the widget's cascade, and `framing` that of its child picture. */
  toScene({ frame, framing }: { frame: HTMLElement; framing: Framing | undefined }): Scene {
    const { seed, fit } = this.settings;
    const child = this.sources.pictures[0]?.artwork ? undefined : framing;
    return {
      layers: this.stack.looks.map((look) => look.toLayer(frame)),
      seed,
      framing: child && !this.#hasOwnFit ? child : { ...(child ?? CENTRED), fit, zoom: 1 },
      pictures: this.sources.pictures,
    };
  }
}
