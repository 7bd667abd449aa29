/** A WAV file of one second: a sawtooth of 200 Hz, which has something in every part of a spectrum. */
export function toneFile() {
  const RATE = 24_000;
  const samples = Int16Array.from({ length: RATE }, (_, at) => ((at % 120) - 60) * 400);
  return waveFile(samples, RATE);
}

/** A WAV file of one channel, from an Int16Array. */
export function waveFile(samples, rate) {
  const numbers = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  // Each 32 bits of the format hold two numbers: plain samples in one channel, and two bytes of 16 bits.
  const format = numbers(16, 1 | (1 << 16), rate, 2 * rate, 2 | (16 << 16));
  const body = [
    Buffer.from("WAVEfmt "),
    format,
    Buffer.from("data"),
    numbers(samples.byteLength),
    Buffer.from(samples.buffer),
  ];
  return Buffer.concat([Buffer.from("RIFF"), numbers(36 + samples.byteLength), ...body]);
}
