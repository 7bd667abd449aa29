/** A WAV file of one second: a sawtooth of 200 Hz, which has something in every part of a spectrum. */
export function toneFile() {
  const RATE = 24_000;
  const samples = Int16Array.from({ length: RATE }, (_, at) => ((at % 120) - 60) * 400);
  const numbers = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  // Each 32 bits of the format hold two numbers: plain samples in one channel, and two bytes of 16 bits.
  const format = numbers(16, 1 | (1 << 16), RATE, 2 * RATE, 2 | (16 << 16));
  const body = [Buffer.from("WAVEfmt "), format, Buffer.from("data"), numbers(2 * RATE), Buffer.from(samples.buffer)];
  return Buffer.concat([Buffer.from("RIFF"), numbers(36 + 2 * RATE), ...body]);
}
