// The model and the sound that the manual's snippets name.

import { waveFile } from "../tone.js";

const TURN = 2 * Math.PI;

/** A tilted torus, as an OBJ file. */
export function ringModel() {
  const [AROUND, ACROSS, TILT] = [48, 16, 0.9];
  const lines = [];
  const numberOf = (around, across) => (around % AROUND) * ACROSS + (across % ACROSS) + 1;
  const cells = Array.from({ length: AROUND * ACROSS }, (_, at) => [Math.floor(at / ACROSS), at % ACROSS]);
  for (const [around, across] of cells) {
    const radius = 1 + 0.35 * Math.cos((TURN * across) / ACROSS);
    const x = radius * Math.cos((TURN * around) / AROUND);
    const y = 0.35 * Math.sin((TURN * across) / ACROSS);
    const z = radius * Math.sin((TURN * around) / AROUND);
    const place = [x, y * Math.cos(TILT) - z * Math.sin(TILT), y * Math.sin(TILT) + z * Math.cos(TILT)];
    lines.push(`v ${place.map((value) => value.toFixed(3)).join(" ")}`);
  }
  for (const [a, b] of cells)
    lines.push(`f ${numberOf(a, b)} ${numberOf(a, b + 1)} ${numberOf(a + 1, b + 1)} ${numberOf(a + 1, b)}`);
  return `${lines.join("\n")}\n`;
}

/** Five notes that ring and die away, as a WAV file. */
export function chimeSound() {
  const RATE = 16_000;
  const NOTE_S = 0.7;
  const notesHz = [523, 659, 784, 659, 1047];
  const ring = (hz, ageS) =>
    ageS < 0 ? 0 : Math.sin(TURN * hz * ageS) * Math.exp(-5 * ageS) * Math.min(ageS * 200, 1);
  const levelAt = (timeS) => notesHz.reduce((sum, hz, index) => sum + ring(hz, timeS - index * NOTE_S), 0);
  const samples = Int16Array.from({ length: 4 * RATE }, (_, at) => 14_000 * levelAt(at / RATE));
  return waveFile(samples, RATE);
}
