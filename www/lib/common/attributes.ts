// The attributes that every widget and every layer has, whatever its effect.

import { mixing, settings } from "../../generated/catalogue.js";

export const SOURCE_ATTRIBUTES: readonly string[] = ["src", "to", "mask", "text"];
export const FLAGS: readonly string[] = ["paused", "controls"];
/** These are for the motion controller, which loads on first use. A layer has the first two. */
export const MOTION_ATTRIBUTES: readonly string[] = [
  "keyframes",
  "tween",
  "sequence",
  "step",
  "interval",
  "scroll-target",
  "audio",
];
/** A shader's input that has one of these names keeps the attribute, as it does one of the motion controller's. */
export const PAGE_FLAGS: readonly string[] = ["capture", "overlay", "muted"];
/** Where a tag's own effect or a layer shows. A shader's input keeps these too. */
export const CONFINING_ATTRIBUTES: readonly string[] = ["box", "clip", "clip-invert"];
/** Each is `auto` or a number, and a shader's input keeps these too. */
export const BUDGET_ATTRIBUTES: readonly string[] = ["fps", "pixel-ratio"];
/** What the controls are called, unless the page has other words. */
export const LABELS = {
  "label-play": "Play animation",
  "label-pause": "Pause animation",
  "label-previous": "Previous slide",
  "label-next": "Next slide",
  "label-mute": "Turn sound off",
  "label-unmute": "Turn sound on",
  "label-slides": "Slides",
  "label-carousel": "carousel",
  "label-status": "{step} of {count}",
};
export const YIELDING_ATTRIBUTES: readonly string[] = [
  ...MOTION_ATTRIBUTES,
  ...PAGE_FLAGS,
  ...CONFINING_ATTRIBUTES,
  ...BUDGET_ATTRIBUTES,
  "scene",
  "poster",
  ...Object.keys(LABELS),
];
/** Changing one of these changes what `ready` is about. */
export const EFFECT_ATTRIBUTES: readonly string[] = ["effect", "shader", "preset", "sprites"];
export const LAYER_ATTRIBUTES: readonly string[] = [...EFFECT_ATTRIBUTES, ...Object.keys(mixing)];
export const FIXED_ATTRIBUTES: readonly string[] = [
  ...EFFECT_ATTRIBUTES,
  ...SOURCE_ATTRIBUTES,
  ...FLAGS,
  "colors",
  ...Object.keys(settings),
];

/** The playground marks its tags with this. They have a scene file's outline, so that they match what is exported. */
export const SHOWS_SCENE: unique symbol = Symbol.for("motefx.showsScene");

/** HTML's own, which must not be taken for a parameter. */
export const GLOBAL_ATTRIBUTES: readonly string[] =
  "id class style title hidden dir lang slot part role translate".split(" ");

export function isSetting(name: string): name is keyof typeof settings {
  return Object.hasOwn(settings, name);
}

/** For these, setting the value that it already has is a request too: to pause, or to start a stopped shader again. */
export function isRepeatable(name: string): boolean {
  return name === "paused" || name === "shader";
}

/** For these it is a request to try again, if something failed to load. */
export function isLoaded(name: string): boolean {
  return SOURCE_ATTRIBUTES.includes(name) || ["effect", "sprites", "scene", "clip"].includes(name);
}
