// Plays a scene's sound, and its videos' own, at the picture's time. The playground's preview is heard through it too.

import type { HeardStep } from "../../generated/document.js";

/** A seek can be heard, so a smaller gap is left. */
const DRIFT_S = 0.25;
/** What browsers allow. */
export const RATE = { min: 1 / 16, max: 16 };
const GESTURES = ["click", "keydown"];
/** After these, a sound that had to wait can be played. */
const READY_EVENTS = ["loadedmetadata", "seeked"];

/** What is heard at a moment. */
export interface Heard {
  readonly speed: number;
  /** The scene's own sound, and the place in it. */
  readonly sound: HTMLAudioElement | undefined;
  readonly soundS: number;
  /** The time that the steps go by. As in a recording, each video starts when its step comes in, and fades with it. */
  readonly timeS: number;
  readonly steps: readonly (HeardStep & { url: string })[];
}

interface Cue {
  readonly element: HTMLAudioElement;
  /** In its file. */
  readonly timeS: number;
  readonly volume: number;
}

export class SoundPlayer {
  /** By step. Two steps may have the same video. */
  readonly #videos = new Map<number, { url: string; element: HTMLAudioElement }>();
  /** Those that play a copy of their file, or soon will. */
  readonly #copied = new Set<HTMLAudioElement>();
  #cues: Cue[] = [];
  #speed = 1;
  /** A browser allows sound only once the user has done something on the page. */
  #isBlocked = false;

  /** `onChange` asks for a call of `follow`, for a caller whose frames may be far apart. */
  constructor(private readonly onChange: () => void = () => {}) {}

  /** Call it for each frame, and with nothing once all is to be silent. */
  follow(heard: Heard | undefined): void {
    const before = this.#cues;
    const isPlayable = heard && heard.speed >= RATE.min && heard.speed <= RATE.max;
    this.#cues = isPlayable ? this.#cuesOf(heard) : [];
    this.#speed = heard?.speed ?? 1;
    for (const { element } of before) if (!this.#cues.some((cue) => cue.element === element)) element.pause();
    if (!heard) this.#setBlocked(false);
    for (const cue of this.#cues) this.#play(cue);
  }

  /** Frees the videos and the copies too. */
  close(): void {
    this.follow(undefined);
    this.#videos.clear();
    for (const { src } of this.#copied) URL.revokeObjectURL(src);
    this.#copied.clear();
  }

  get isBlocked(): boolean {
    return this.#isBlocked;
  }

  /** A button for the sound goes by what the user had heard before pressing it. */
  handleEvent(event: Event): void {
    if ((event.composedPath()[0] as Element).part?.contains("sound")) return;
    this.allow();
    this.onChange();
  }

  /** Call it from a gesture, since Safari lets only that start a sound. */
  allow(): void {
    this.#setBlocked(false);
    for (const cue of this.#cues) this.#play(cue);
  }

  #cuesOf({ sound, soundS, timeS, steps }: Heard): Cue[] {
    const videos = steps.map(({ step, url, enteredS, volume }) => {
      const element = this.#videoOf(step, url);
      return { element, timeS: (timeS - enteredS) % element.duration, volume };
    });
    const own = sound ? [{ element: sound, timeS: soundS, volume: 1 }] : [];
    const cues = [...own, ...videos];
    for (const { element } of cues) for (const type of READY_EVENTS) element.addEventListener(type, this.onChange);
    return cues.filter((cue) => cue.timeS < cue.element.duration);
  }

  #videoOf(step: number, url: string): HTMLAudioElement {
    const known = this.#videos.get(step);
    if (known?.url === url) return known.element;
    const element = Object.assign(new Audio(url), { loop: true });
    this.#videos.set(step, { url, element });
    return element;
  }

  #play({ element, timeS, volume }: Cue): void {
    // As in a recording, speed changes the pitch.
    Object.assign(element, { playbackRate: this.#speed, preservesPitch: false, volume });
    if (this.#isBlocked || element.seeking) return;
    if (Math.abs(element.currentTime - timeS) > DRIFT_S && !this.#seek(element, timeS)) return;
    if (!element.paused || element.ended) return;
    element.play().catch(({ name }: Error) => {
      this.#setBlocked(name === "NotAllowedError" && this.#cues.length > 0);
      if (this.#isBlocked) this.onChange();
    });
  }

  /** A server that takes no Range requests allows no seek, so its file is fetched whole. Until then it is silent. */
  #seek(element: HTMLAudioElement, timeS: number): boolean {
    const { seekable, src } = element;
    if (seekable.length && timeS <= seekable.end(seekable.length - 1)) {
      element.currentTime = timeS;
      return true;
    }
    element.pause();
    if (this.#copied.has(element)) return false;
    this.#copied.add(element);
    const adopt = (file: Blob): void => {
      if (this.#copied.has(element)) element.src = URL.createObjectURL(file);
    };
    // One that cannot be fetched is heard when the clock next comes to its start.
    fetch(src)
      .then((response) => response.blob())
      .then(adopt, () => {});
    return false;
  }

  #setBlocked(isBlocked: boolean): void {
    if (isBlocked === this.#isBlocked) return;
    this.#isBlocked = isBlocked;
    for (const type of GESTURES) document[isBlocked ? "addEventListener" : "removeEventListener"](type, this, true);
  }
}
