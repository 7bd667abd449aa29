// What is made of sound: a level from 0 to 1, and the pictures that ISF's inputs take.

import { clamp } from "../animation/vectors.js";
import type { Picture } from "../pictures/picture.js";

/** All sound is heard as one channel at this rate, which keeps a long file small and gives a spectrum to 12 kHz. */
export const RATE = 24_000;
export const WINDOW = 1024;
/** A quiet room. */
const QUIET_DB = -48;
/** A raised voice. */
const LOUD_DB = -10;
const FAINTEST_BAND_DB = -70;
const LOUDEST_BAND_DB = -10;
const ATTACK_S = 0.05;
const RELEASE_S = 0.2;

export function loudnessOf(samples: Float32Array): number {
  let sum = 0;
  for (const sample of samples) sum += sample * sample;
  return clamp((10 * Math.log10(sum / WINDOW) - QUIET_DB) / (LOUD_DB - QUIET_DB), 0, 1) ** 1.5;
}

/** It rises with each syllable and falls gently, and lands on 0 in the end so that a player can settle. */
export function smooth(level: number, loudness: number, elapsedS: number): number {
  const next = loudness + (level - loudness) * Math.exp(-elapsedS / (loudness > level ? ATTACK_S : RELEASE_S));
  return next < 0.002 ? 0 : next;
}

/** A waveform has its silence at grey, and a spectrum at black. */
export function paint({ drawable, width, audioKind }: Picture, samples: Float32Array): void {
  const values = audioKind === "audioFFT" ? spectrumOf(samples) : samples.map((sample) => sample / 2 + 0.5);
  const image = new ImageData(width, 1);
  for (let column = 0; column < width; column++) {
    const [from = 0, to = 0] = [column, column + 1].map((edge) => Math.floor((edge * values.length) / width));
    const value =
      audioKind === "audioFFT" ? Math.max(...values.subarray(from, Math.max(to, from + 1))) : (values[from] as number);
    image.data.fill(value * 255, column * 4, column * 4 + 3)[column * 4 + 3] = 255;
  }
  (drawable as HTMLCanvasElement).getContext("2d")?.putImageData(image, 0, 0);
}

/** By a fast Fourier transform under a Hann window. */
function spectrumOf(samples: Float32Array): Float32Array {
  const windowed = [...samples].map(
    (sample, index): Complex => [sample * Math.sin((Math.PI * index) / WINDOW) ** 2, 0],
  );
  return Float32Array.from(transform(windowed).slice(0, WINDOW / 2), (band) => {
    const decibels = 20 * Math.log10((Math.hypot(...band) * 4) / WINDOW);
    return clamp((decibels - FAINTEST_BAND_DB) / (LOUDEST_BAND_DB - FAINTEST_BAND_DB), 0, 1);
  });
}

type Complex = [number, number];

function transform(values: Complex[]): Complex[] {
  const { length } = values;
  if (length === 1) return values;
  const [even, odd] = [0, 1].map((side) => transform(values.filter((_, index) => index % 2 === side))) as [
    Complex[],
    Complex[],
  ];
  return values.map((_, band) => {
    const [a, b] = even[band % (length / 2)] as Complex;
    const [c, d] = odd[band % (length / 2)] as Complex;
    const cos = Math.cos((-2 * Math.PI * band) / length);
    const sin = Math.sin((-2 * Math.PI * band) / length);
    return [a + c * cos - d * sin, b + c * sin + d * cos];
  });
}
