// A media element's file, decoded. Reading that leaves the page's sound alone, and gives the same level for the same time.

import { SoundFile } from "../../generated/motion.js";
import { failure, quote } from "../common/errors.js";
import { MAX_SOUND_S } from "../common/limits.js";
import { addressOf } from "../dom/media-url.js";
import { bodyOf, needsCors, request } from "../pictures/download.js";

export class DecodedAudio {
  readonly durationS: number;
  readonly #file: SoundFile;

  constructor(buffer: AudioBuffer) {
    this.durationS = buffer.duration;
    const samples = new Float32Array(buffer.length);
    for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
      const own = buffer.getChannelData(channel);
      for (let at = 0; at < own.length; at++) (samples[at] as number) += (own[at] as number) / buffer.numberOfChannels;
    }
    this.#file = new SoundFile(samples);
  }

  /** What is heard at a time. */
  at(timeS: number): { level: number; samples: Float32Array } {
    return { level: this.#file.levelAt(timeS), samples: this.#file.windowAt(timeS) };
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
