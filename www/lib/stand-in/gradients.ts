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
/** An older browser takes no gradient of one colour. */
const stops = (colors: readonly string[]): string => (colors.length > 1 ? colors : [colors, colors]).join();
/** `direction` turns it anticlockwise. */
const linear = (angle: number, direction: number, colors: readonly string[]): string =>
  `linear-gradient(${Math.round(angle - direction)}deg in oklab,${stops(colors)})`;
/** An ellipse, in shares of the box, that fades out through its colours. */
const glow = ([x, y]: [number, number], size: [number, number], colors: readonly string[]): string =>
  `radial-gradient(${size.map(percent).join(" ")} at ${percent(x)} ${percent(y)},${colors},#0000)`;

/** From the top down. An effect that is not here has only its background. */
export const LIGHTS: { [Name in keyof StandInValues]?: Light<Name> } = {
  gradient({ pattern, direction }, colors) {
    if (pattern === "glow") return [`radial-gradient(110% 100% at 50% 112% in oklab,${stops([...colors].reverse())})`];
    const folds = [0.4, 0.8, 0.4, 0, 0.3, 0.6].map((share) => along(colors, share));
    return [linear(pattern === "blend" ? 148 : 180, direction, pattern === "silk" ? folds : colors)];
  },
  aurora({ pattern, direction, y }, colors) {
    const inks = colors.map((color) => faint(color, 0.42));
    const isSilk = pattern === "silk";
    const hem = Math.abs(direction) > 90 ? 1 - y : y;
    const clear = (share: number): string => `#0000 ${percent(1 - hem + share)}`;
    return [linear(0, direction, [clear(-0.3), ...inks, clear(isSilk ? 0.38 : 0.95)])];
  },
  rays({ x, y, reach, spread }, colors) {
    const inks = colors.map((color, index) => faint(color, 0.85 / (1 + (2 * index) / (colors.length - 1 || 1))));
    const size = 0.65 + 0.6 * reach;
    return [glow([x, y], [size * Math.min(0.15 + spread / 300, 0.65), size], inks)];
  },
  stars({ nebula, warp }, colors) {
    const inks = [faint(along(colors, 0.6), 0.45 * nebula), faint(along(colors, 0), 0.25 * nebula)];
    return nebula ? [glow(warp ? [0.5, 0.5] : [0.62, 0.45], [0.7, 0.75], inks)] : [];
  },
  links: (_, colors) => [
    linear(
      90,
      0,
      colors.map((color) => faint(color, 0.1)),
    ),
  ],
  fluid({ pattern, ink }, colors) {
    const share = Math.min(pattern === "marble" ? 0.35 + ink * 0.3 : ink * 0.2, 0.8);
    return [
      linear(
        120,
        0,
        colors.map((color) => faint(color, share)),
      ),
    ];
  },
  fire({ from, size, breadth }, colors) {
    const inks = [...colors].reverse().map((color, index) => faint(color, index < colors.length - 1 ? 1 : 0.4));
    if (from === "ring") return [glow([0.5, 0.5], [0.35, 0.6], ["#0000 35%", faint(along(colors, 0.5), 0.45)])];
    return [glow([0.5, 1.04], [breadth < 0.9 ? breadth * 0.65 : 2, size * 0.8], inks)];
  },
  glass({ pattern }, colors) {
    if (pattern === "blocks" || pattern === "rings") return [glow([0.53, 0.52], [0.62, 0.9], [...colors].reverse())];
    return [linear(155, 0, [faint(along(colors, 0), 0.2), `${along(colors, 0)} 35%`, ...colors.slice(1), "#0000 76%"])];
  },
  bokeh({ layout }, colors) {
    const light = (share: number): string[] => [faint(along(colors, share), 0.55)];
    if (layout !== "band") return [];
    return [
      glow([0.22, 0.85], [0.4, 0.5], light(0)),
      glow([0.55, 0.7], [0.3, 0.45], light(0.5)),
      glow([0.8, 0.5], [0.35, 0.55], light(1)),
    ];
  },
};
