// A media element's file, decoded. Reading that leaves the page's sound alone, and gives the same level for the same time.

import { failure, quote } from "../common/errors.js";
import { addressOf } from "../dom/media-url.js";
import { bodyOf, needsCors, request } from "../pictures/download.js";
import { loudnessOf, RATE, smooth, WINDOW } from "./analysis.js";

/** A decoded minute of stereo takes 23 MB while it is read. */
export const MAX_SOUND_S = 900;
const HOPS_PER_S = 60;
/** The level has forgotten what is older than this many hops. */
const MEMORY = 90;

export class DecodedAudio {
  readonly durationS: number;
  readonly #samples: Float32Array;

  constructor(buffer: AudioBuffer) {
    this.durationS = buffer.duration;
    const samples = new Float32Array(buffer.length);
    for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
      const own = buffer.getChannelData(channel);
      for (let at = 0; at < own.length; at++) (samples[at] as number) += (own[at] as number) / buffer.numberOfChannels;
    }
    this.#samples = samples;
  }

  /** The window around a time. Outside the file it is silent. */
  samplesAt(timeS: number): Float32Array {
    const start = Math.round(timeS * RATE) - WINDOW / 2;
    const samples = new Float32Array(WINDOW);
    if (start > -WINDOW) samples.set(this.#samples.subarray(Math.max(start, 0), start + WINDOW), Math.max(-start, 0));
    return samples;
  }

  levelAt(timeS: number): number {
    const last = Math.floor(timeS * HOPS_PER_S);
    let level = 0;
    for (let hop = Math.max(last - MEMORY, 0); hop <= last; hop++) {
      level = smooth(
        level,
        loudnessOf(this.samplesAt(hop / HOPS_PER_S)),
        Math.min(timeS - hop / HOPS_PER_S, 1 / HOPS_PER_S),
      );
    }
    return level;
  }
}

/** Throws an error that names the cause. */
export async function decodeFile(
  element: HTMLMediaElement,
  sampleRate: number,
  signal: AbortSignal,
): Promise<AudioBuffer> {
  const url = addressOf(element);
  const name = quote(url);
  // A file from a MediaRecorder does not say how long it is.
  const isWhole = element.duration === Infinity && url.startsWith("blob:");
  if (element.duration > MAX_SOUND_S && !isWhole)
    throw failure("limit", `${name} is a live stream, or past the limit of ${MAX_SOUND_S / 60} minutes for sound.`);
  const response = await request(url, name, signal, async () => element.readyState > 0 && !element.crossOrigin).catch(
    (error) => {
      throw error.code === "source-cors"
        ? failure(error.code, needsCors(name).message.replace("its pixels", "its sound"))
        : error;
    },
  );
  const bytes = await (await bodyOf(response, name)).arrayBuffer();
  return new OfflineAudioContext(1, 1, sampleRate).decodeAudioData(bytes).catch((cause) => {
    throw failure("source-format", `${name} has no sound that this browser can decode.`, cause);
  });
}
