// Each effect's first frame, roughly, in CSS gradients. The numbers were fitted to the presets by eye.

import type { StandInValues } from "../../generated/stand-ins.js";

/** `colors` is the palette. */
type Light<Name extends keyof StandInValues> = (values: StandInValues[Name], colors: readonly string[]) => string[];

const percent = (share: number): string => `${Math.round(share * 100)}%`;
/** The colour that is nearest to this share of the way along the palette. */
const along = (colors: readonly string[], share: number): string =>
  colors[Math.round(share * (colors.length - 1))] as string;
const faint = (color: string, share: number): string =>
  share < 1 ? `color-mix(in srgb,${color} ${percent(share)},#0000)` : color;
/** Spread evenly between two percentages. */
const stops = (colors: readonly string[], from = 0, to = 100): string =>
  [`${colors[0]} ${from}%`, ...colors.slice(1, -1), `${colors.at(-1)} ${to}%`].join();
/** `direction` turns it anticlockwise. */
const linear = (angle: number, direction: number, ...ramp: Parameters<typeof stops>): string =>
  `linear-gradient(${Math.round(angle - direction)}deg in oklab,${stops(...ramp)})`;
/** An ellipse, in shares of the box, that fades out through its colours. */
const glow = (x: number, y: number, width: number, height: number, ...colors: string[]): string =>
  `radial-gradient(${percent(width)} ${percent(height)} at ${percent(x)} ${percent(y)},${colors},#0000)`;

/** For colours that CSS alone knows the number of, and that so cannot be taken one by one. */
export function lightsOfList(list: string, ground: string | undefined): string[] {
  const colors = `linear-gradient(160deg in oklab,${list})`;
  return ground ? [`radial-gradient(75% 85%,${faint(ground, 0.62)},${ground})`, colors] : [colors];
}

/** From the top down. An effect that is not here has only its background. */
export const LIGHTS: { [Name in keyof StandInValues]?: Light<Name> } = {
  gradient({ pattern, direction }, colors) {
    if (pattern === "glow") return [`radial-gradient(105% 100% at 50% 105% in oklab,${stops([...colors].reverse())})`];
    if (pattern === "waves") return [linear(180, direction, colors, 22, 82)];
    if (pattern === "blend") return [linear(160, direction, colors, 12, 80)];
    const folds = [0.2, 0.4, 0.6, 0.1, 0.25, 0.5, 0.8].map((share) => along(colors, share));
    return [linear(180, direction, folds)];
  },
  aurora({ pattern, direction, y }, colors) {
    const ink = (share: number, strength: number): string => faint(along(colors, share), strength);
    if (pattern === "silk") {
      const rise = Math.sin((direction * Math.PI) / 180) * 0.5;
      return [
        glow(0.22, y + rise, 0.6, 0.4, ink(0.5, 0.55)),
        glow(0.78, y - rise, 0.6, 0.48, ink(0.7, 0.5), ink(1, 0.25)),
      ];
    }
    const up = Math.abs(direction) > 90 ? 1 : -1;
    const hem = Math.min(y, 1.1);
    return [
      glow(0.4, hem + up * 0.1, 0.8, 0.42, ink(0, 0.5)),
      glow(0.65, hem + up * 0.35, 0.85, 0.6, ink(0.5, 0.5), ink(1, 0.22)),
    ];
  },
  rays({ x, y, reach, spread }, colors) {
    const size = 0.6 + 0.6 * reach + Math.abs(y - 0.5) * 0.55;
    const width = size * Math.min(spread / 220 + Math.abs(x - 0.5), 0.75);
    const haze = glow(x, y, width, size, faint(along(colors, 0.5), 0.8), faint(along(colors, 1), 0.33));
    return [glow(x, y, width * 0.3, size * 0.36, faint(along(colors, 0), 0.8)), haze];
  },
  stars({ nebula, warp, direction }, colors) {
    const cloud = (x: number, y: number, share: number, strength: number): string =>
      glow(x, y, 0.55, 0.7, faint(along(colors, share), strength * nebula));
    if (!nebula) return [];
    if (warp) return [glow(0.5, 0.5, 0.25, 0.4, faint(along(colors, 1), 0.6)), cloud(0.5, 0.5, 0, 1.2)];
    const rise = Math.sign(direction) * 0.18;
    return [cloud(0.75, 0.5 - rise, 0.5, 0.42), cloud(0.35, 0.5 + rise, 0, 0.4)];
  },
  links: (_, colors) => [glow(0.55, 0.65, 0.75, 0.9, faint(along(colors, 0.5), 0.2), faint(along(colors, 0), 0.08))],
  fluid({ pattern, ink }, colors) {
    const strength = Math.min(pattern === "marble" ? 0.35 + ink * 0.5 : ink * 0.5, 0.85);
    const size = pattern === "marble" ? 0.8 : 0.42;
    const blot = (x: number, y: number, share: number): string =>
      glow(x, y, size, size * 1.3, faint(along(colors, share), strength));
    return [
      blot(0.35, 0.75, 1),
      blot(0.4, 0.25, 0.5),
      blot(0.8, 0.4, 0),
      ...(pattern === "marble" ? [blot(0.85, 0.7, 1)] : []),
    ];
  },
  fire({ from, size, breadth, logs }, colors) {
    const inks = [...colors].reverse().map((color, index) => faint(color, index < colors.length - 1 ? 0.9 : 0.3));
    if (from === "ring") return [glow(0.5, 0.5, 0.35, 0.6, "#0000 30%", faint(along(colors, 0.5), 0.4))];
    if (logs) return [glow(0.5, 0.68, breadth * 0.6, size * 0.5, ...inks)];
    return [glow(0.5, 1.06, breadth < 0.9 ? breadth * 0.7 : 1.6, 0.2 + size * 0.7, ...inks)];
  },
  glass({ pattern }, colors) {
    const [first, second, third] = [0, 0.5, 1].map((share) => along(colors, share)) as [string, string, string];
    if (pattern === "blocks") return [glow(0.53, 0.52, 0.55, 0.85, third, faint(second, 0.85), faint(first, 0.7))];
    const bend = [
      glow(0.72, 0.5, 0.42, 0.24, faint(third, 0.9), faint(second, 0.6)),
      glow(0.32, 0.82, 0.3, 0.5, faint(second, 0.8)),
    ];
    return [...bend, glow(0.45, 0.2, 0.75, 0.7, faint(first, 0.9), faint(first, 0.55))];
  },
  dots({ pattern }, colors) {
    const strength = pattern === "ordered" || pattern === "noise" ? 0.8 : 0.25;
    const wave = faint(along(colors, 0.7), strength);
    return [glow(0.68, 0.88, 0.6, 0.5, wave), glow(0, 0, 0.3, 0.4, wave)];
  },
  bokeh({ layout }, colors) {
    const light = (share: number): string => faint(along(colors, share), 0.55);
    if (layout !== "band") return [];
    return [
      glow(0.22, 0.85, 0.4, 0.5, light(0)),
      glow(0.55, 0.7, 0.3, 0.45, light(0.5)),
      glow(0.8, 0.5, 0.35, 0.55, light(1)),
    ];
  },
};
