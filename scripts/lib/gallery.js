// What each look is meant for, as the gallery shows it. By default that is a dark page, and a picture only where one is needed.

const BALLOONS = "www/art/balloons.svg";
const DESERT = "www/art/desert.svg";
const art = (name) => `examples/art/${name}.svg`;
const LOGO = { picture: art("bolt"), fit: "contain" };
const LILAC = "#ddd4ff";
const WORDS = { text: "motefx" };

/** By effect, or by effect and preset. */
const SETTINGS = {
  explode: { picture: BALLOONS, time: 1.75 },
  "explode:": { time: 2.15 },
  "explode:ash": { time: 2.55 },
  "explode:embers": { time: 2.25 },
  "explode:shatter": { time: 1.5 },
  "explode:dust": { ...LOGO, time: 1.4 },
  "explode:swirl": { time: 2.4 },
  "explode:sand": { time: 1.9 },
  haze: { picture: DESERT },
  "haze:water": { picture: BALLOONS },
  "haze:underwater": { picture: BALLOONS },
  "haze:campfire": { picture: art("camp") },
  "haze:jet": { picture: art("launch") },
  "haze:flag": { picture: art("flag") },
  bounce: { time: 5.2 },
  "bounce:ballpit": { page: LILAC },
  "bounce:confetti": { page: "#fff" },
  "bounce:rain": { picture: art("city") },
  "bounce:bubbles": { picture: art("sea"), time: 8 },
  "swarm:crisp": { ...LOGO, picture: art("leaf") },
  "swarm:shimmer": { spoiler: "The thief was", page: "#fff" },
  "swarm:beads": LOGO,
  "emitter:steam": { picture: art("cup"), params: { x: 0.48, y: 0.6, breadth: 0.17 } },
  "emitter:confetti": { page: "#fff", time: 3.5 },
  "emitter:hearts": { page: "#fff" },
  bloom: { picture: art("camp") },
  "bloom:cinema": { picture: art("city") },
  "bloom:glint": { picture: art("city") },
  "bloom:dream": { picture: BALLOONS },
  "bloom:film": { picture: DESERT },
  "bloom:neon": LOGO,
  "bloom:airy": { picture: art("peaks") },
  "dots:halftone": { picture: BALLOONS },
  "dots:comic": { picture: BALLOONS },
  "dots:engraving": { picture: DESERT },
  "dots:pop": { picture: BALLOONS },
  "dots:dither": { picture: DESERT },
  "dots:handheld": { picture: BALLOONS },
  "dots:stipple": { picture: art("sea") },
  "dots:ascii": { picture: BALLOONS },
  "dots:led": { picture: DESERT },
  fluid: { time: 3.5 },
  "fluid:mirage": { picture: BALLOONS, time: 2 },
  "glass:lens": { picture: BALLOONS },
  "glass:rain": { picture: BALLOONS },
  "rays:eclipse": { ...WORDS, ink: "#02030a" },
  "rays:title": WORDS,
};

export function settingOf(effect, preset) {
  return { time: 3, ...SETTINGS[effect], ...SETTINGS[`${effect}:${preset}`] };
}
