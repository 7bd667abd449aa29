// Colours mix in OKLab, weighted by their alpha, as CSS mixes them. The matrices are Björn Ottosson's.

type Matrix = readonly (readonly [number, number, number])[];

const TO_CONES: Matrix = [
  [0.4122214708, 0.5363325363, 0.0514459929],
  [0.2119034982, 0.6806995451, 0.1073969566],
  [0.0883024619, 0.2817188376, 0.6299787005],
];
const FROM_CONES: Matrix = [
  [4.0767416621, -3.3077115913, 0.2309699292],
  [-1.2684380046, 2.6097574011, -0.3413193965],
  [-0.0041960863, -0.7034186147, 1.707614701],
];

/** Takes and gives sRGB with straight alpha. */
export function mixColors(from: readonly number[], to: readonly number[], amount: number): number[] {
  const fromWeight = (from[3] ?? 1) * (1 - amount);
  const toWeight = (to[3] ?? 1) * amount;
  const alpha = fromWeight + toWeight;
  // OKLab is a linear map of the cones' cube roots, so to mix those is to mix it.
  const start = rootsOf(from);
  const end = rootsOf(to);
  const share = alpha > 0 ? toWeight / alpha : amount;
  const cones = start.map((root, index) => (root + ((end[index] as number) - root) * share) ** 3);
  return [...times(FROM_CONES, cones).map(encode), alpha].map((part) => Math.min(Math.max(part, 0), 1));
}

function rootsOf(color: readonly number[]): number[] {
  return times(TO_CONES, color.map(decode)).map(Math.cbrt);
}

function times(matrix: Matrix, [x = 0, y = 0, z = 0]: readonly number[]): number[] {
  return matrix.map(([a, b, c]) => a * x + b * y + c * z);
}

function decode(level: number): number {
  return level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4;
}

function encode(light: number): number {
  return light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055;
}
