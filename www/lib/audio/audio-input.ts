// Follows whatever `audio` names. It never reroutes an element through Web Audio, which could silence it for good.

import { failure, type MoteFxError, quote } from "../common/errors.js";
import { addressOf } from "../dom/media-url.js";
import type { SceneLayer } from "../engine/scene.js";
import type { Look } from "../layers/layer-state.js";
import { loudnessOf, RATE, smooth, WINDOW } from "./analysis.js";
import { decodeFile, Recording } from "./decoded-audio.js";
import { Tap } from "./live-analyser.js";

export type Audio = HTMLMediaElement | MediaStream | AudioNode;

const ELEMENT_EVENTS = ["loadedmetadata", "emptied", "play", "pause", "error"];

export function checkAudio(value: unknown): Audio {
  const { localName, getAudioTracks, numberOfOutputs } = Object(value);
  if (/^(audio|video)$/.test(localName) || getAudioTracks || numberOfOutputs) return value as Audio;
  const valid = "an <audio>, a <video>, a MediaStream, or an AudioNode that has an output";
  throw failure("invalid-value", `${quote(value)} is not a valid audio. Use ${valid}.`);
}

/** Silence leaves `energy` at its own value, and the loudest sound takes it to the top of its range. */
export function energise(look: Look, layer: SceneLayer, level: number): SceneLayer {
  const index = Object.keys(look.info?.params ?? {}).indexOf("energy");
  const own = layer.values[index];
  if (!Array.isArray(own) || look.info?.params.energy?.type !== "number") return layer;
  const values = [...layer.values];
  values[index] = [raise(look, own[0], level)];
  return { ...layer, values };
}

export function raise(look: Look, own: number, level: number): number {
  return own + ((look.info?.params.energy?.max ?? 1) - own) * level;
}

export class Ear {
  level = 0;
  samples: Float32Array = new Float32Array(WINDOW);
  audio: Audio | undefined;
  /** What the tap or the recording is of. */
  #subject: unknown;
  #tap: Tap | undefined;
  #recording: Recording | undefined;
  #stop: AbortController | undefined;

  constructor(
    private readonly wake: () => void,
    private readonly report: (error: MoteFxError) => void,
  ) {}

  get element(): HTMLMediaElement | undefined {
    return this.audio && "localName" in this.audio ? this.audio : undefined;
  }

  /** Whether the next frame could hear anything new. */
  get isListening(): boolean {
    return this.level > 0 || (!!(this.#tap ?? this.#recording) && !this.element?.paused);
  }

  /** Call again whenever it may have changed. */
  listenTo(audio: Audio | undefined): void {
    if (audio !== this.audio) {
      for (const type of ELEMENT_EVENTS) this.element?.removeEventListener(type, this.wake);
      this.audio = audio;
      for (const type of ELEMENT_EVENTS) this.element?.addEventListener(type, this.wake);
    }
    const { element } = this;
    // A file is not fetched before the page has begun to.
    const subject = element ? (element.srcObject ?? (element.readyState ? addressOf(element) : undefined)) : audio;
    if (subject === this.#subject) return;
    this.#stop?.abort();
    this.#tap?.close();
    [this.#subject, this.#tap, this.#recording, this.#stop] = [subject, undefined, undefined, new AbortController()];
    if (subject && typeof subject === "object" && ("getAudioTracks" in subject || "context" in subject))
      this.#tap = new Tap(subject);
    else if (subject && element) this.#open(element, this.#stop.signal);
  }

  advance(elapsedS: number): void {
    const { element } = this;
    const [recording, tap] = element?.paused ? [] : [this.#recording, this.#tap];
    const timeS = element?.currentTime ?? 0;
    this.samples = recording?.samplesAt(timeS) ?? tap?.samples ?? new Float32Array(WINDOW);
    this.level = recording?.levelAt(timeS) ?? smooth(this.level, loudnessOf(this.samples), elapsedS);
  }

  /** What cannot be had as a file, such as a radio stream, is copied as it plays where the browser can do that. */
  async #open(element: HTMLMediaElement, signal: AbortSignal): Promise<void> {
    try {
      const recording = new Recording(await decodeFile(element, RATE, signal));
      if (!signal.aborted) this.#recording = recording;
    } catch (error) {
      if (signal.aborted) return;
      const stream = copyOf(element);
      signal.addEventListener("abort", () => stream?.getTracks().map((track) => track.stop()));
      if (stream) this.#tap = new Tap(stream);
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
