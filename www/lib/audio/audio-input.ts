// Follows whatever `audio` names. It never reroutes an element through Web Audio, which could silence it for good.

import { SAMPLE_RATE, SOUND_WINDOW } from "../../generated/constants.js";
import { nextSoundLevel } from "../../generated/motion.js";
import { failure, type MoteFxError, quote } from "../common/errors.js";
import { addressOf } from "../dom/media-url.js";
import { DecodedAudio, decodeFile } from "./decoded-audio.js";
import { LiveAnalyser } from "./live-analyser.js";

export type Audio = HTMLMediaElement | MediaStream | AudioNode;

const ELEMENT_EVENTS = ["loadedmetadata", "emptied", "play", "pause", "error"];

export function checkAudio(value: unknown): Audio {
  const { localName, getAudioTracks, numberOfOutputs } = Object(value);
  if (/^(audio|video)$/.test(localName) || getAudioTracks || numberOfOutputs) return value as Audio;
  const valid = "an <audio>, a <video>, a MediaStream, or an AudioNode that has an output";
  throw failure("invalid-value", `${quote(value)} is not a valid audio. Use ${valid}.`);
}

export class AudioInput {
  level = 0;
  samples: Float32Array = new Float32Array(SOUND_WINDOW);
  audio: Audio | undefined;
  /** What the analyser or the decoded audio is of. */
  #subject: unknown;
  #liveAnalyser: LiveAnalyser | undefined;
  #decodedAudio: DecodedAudio | undefined;
  #stop: AbortController | undefined;
  #clock: (() => number) | undefined;

  constructor(
    private readonly wake: () => void,
    private readonly report: (error: MoteFxError) => void,
  ) {}

  get element(): HTMLMediaElement | undefined {
    return this.audio && "localName" in this.audio ? this.audio : undefined;
  }

  /** Whether the next frame could hear anything new. */
  get isListening(): boolean {
    return this.level > 0 || (!!(this.#liveAnalyser ?? this.#decodedAudio) && this.#isPlaying);
  }

  /** Call again whenever it may have changed. With a `clock`, an element's file is read there, even while it is paused. */
  listenTo(audio: Audio | undefined, clock?: () => number): void {
    this.#clock = clock;
    if (audio !== this.audio) {
      for (const type of ELEMENT_EVENTS) this.element?.removeEventListener(type, this.wake);
      this.audio = audio;
      for (const type of ELEMENT_EVENTS) this.element?.addEventListener(type, this.wake);
    }
    const { element } = this;
    // A file is not fetched before the page has begun to.
    const subject = element
      ? (element.srcObject ?? (element.readyState || clock ? addressOf(element) : undefined))
      : audio;
    if (subject === this.#subject) return;
    this.#stop?.abort();
    this.#liveAnalyser?.close();
    this.#subject = subject;
    this.#liveAnalyser = undefined;
    this.#decodedAudio = undefined;
    this.#stop = new AbortController();
    if (subject && typeof subject === "object" && ("getAudioTracks" in subject || "context" in subject))
      this.#liveAnalyser = new LiveAnalyser(subject);
    else if (subject && element) this.#open(element, this.#stop.signal);
  }

  advance(elapsedS: number): void {
    const decodedAudio = this.#isPlaying ? this.#decodedAudio : undefined;
    const liveAnalyser = this.#isPlaying ? this.#liveAnalyser : undefined;
    const heard = decodedAudio?.at(this.#clock?.() ?? this.element?.currentTime ?? 0);
    this.samples = heard?.samples ?? liveAnalyser?.samples ?? new Float32Array(SOUND_WINDOW);
    this.level = heard?.level ?? nextSoundLevel(this.level, this.samples, elapsedS);
  }

  get #isPlaying(): boolean {
    return !!this.#clock || !this.element?.paused;
  }

  /** What cannot be had as a file, such as a radio stream, is copied as it plays where the browser can do that. */
  async #open(element: HTMLMediaElement, signal: AbortSignal): Promise<void> {
    try {
      const decodedAudio = new DecodedAudio(await decodeFile(element, SAMPLE_RATE, signal));
      if (!signal.aborted) this.#decodedAudio = decodedAudio;
    } catch (error) {
      if (signal.aborted) return;
      const stream = copyOf(element);
      signal.addEventListener("abort", () => stream?.getTracks().map((track) => track.stop()));
      if (stream) this.#liveAnalyser = new LiveAnalyser(stream);
      else this.report(error as MoteFxError);
    }
    this.wake();
  }
}

function copyOf(element: HTMLMediaElement): MediaStream | undefined {
  try {
    return (element as { captureStream?(): MediaStream }).captureStream?.();
  } catch {
    // It is from another origin, which the failure to fetch it says.
  }
}
