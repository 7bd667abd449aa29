// What is heard of the steps' videos at a time. As in a recording, each starts when its step comes in, and fades with it.

import { SequencePosition } from "../../generated/motion.js";
import type { Scene } from "../document/scene.js";
import { shownVideo } from "../document/shown.js";
import { stepTiming } from "../document/timing.js";

export interface Playing {
  element: HTMLAudioElement;
  /** In its file. */
  timeS: number;
  volume: number;
}

export class VideoSounds {
  readonly #position = new SequencePosition();
  /** By step. Two steps may have the same video. */
  readonly #elements = new Map<number, HTMLAudioElement>();
  #scene: Scene | undefined;

  at(scene: Scene, timeS: number): Playing[] {
    if (scene !== this.#scene) this.#follow(scene);
    return [...new Set(this.#position.scheduled(timeS))].flatMap((index) => {
      const url = shownVideo(scene, index);
      if (!url || scene.steps[index]?.isMuted) return [];
      const element = this.#elements.get(index) ?? Object.assign(new Audio(url), { loop: true });
      this.#elements.set(index, element);
      const sinceS = timeS - this.#position.enteredAt(index, timeS);
      return { element, timeS: sinceS % element.duration, volume: this.#position.presence(index, timeS) };
    });
  }

  #follow(scene: Scene): void {
    this.#scene = scene;
    const { holdsS, runS } = stepTiming(scene);
    this.#position.setTiming(Float64Array.from(holdsS), runS, 0);
    for (const [index, { src }] of this.#elements)
      if (!scene.steps[index] || src !== shownVideo(scene, index)) this.#elements.delete(index);
  }
}
