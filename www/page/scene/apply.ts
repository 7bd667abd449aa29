import type { Changes, LayerOptions, MoteFxElement } from "motefx";
import type { Picture } from "./files.js";
import { fileOf, SAMPLE } from "./files.js";
import { infoOf, type Layer, type Scene, shownPicture, splitLayers, textStyle } from "./scene.js";
import { compiledOf } from "./shaders.js";

export function applyPicture(player: MoteFxElement, picture: Picture | undefined): void {
  const words = picture?.kind === "text" ? picture : undefined;
  const src = picture?.kind === "url" ? picture.url : picture?.kind === "sample" ? SAMPLE : null;
  // Blank text is still a source: an empty one.
  Object.assign(player, { source: fileOf(picture) ?? null, src, text: words ? words.text.trim() || "\u200b" : null });
  Object.assign(player.style, words ? textStyle(words) : { font: "", color: "" });
}

function effectOf(layer: Layer | undefined): { shader: string | null; effect: string | null } {
  return layer?.effect === "shader"
    ? { shader: compiledOf(layer).url, effect: null }
    : { shader: null, effect: layer?.effect ?? null };
}

/** A shader that is not running keeps values which its stand-in does not have. */
function changesOf(layer: Layer): Changes {
  return Object.fromEntries(Object.keys(infoOf(layer).params).map((name) => [name, layer.params[name] ?? null]));
}

export function applyScene(player: MoteFxElement, scene: Scene): void {
  const [own, stacked] = splitLayers(scene);
  const { fit, seed, speed } = scene;
  // The preview cannot be scrolled, so it loops in place of the triggers that need that.
  const trigger = scene.trigger === "hover" || scene.trigger === "click" ? scene.trigger : "loop";
  Object.assign(player, { ...effectOf(own), preset: own?.preset ?? null, fit, seed, speed, trigger });
  if (own) player.set(changesOf(own));
  player.layers = stacked.map((layer) => ({
    ...layer,
    ...effectOf(layer),
    params: changesOf(layer),
  })) as LayerOptions[];
  applyPicture(player, shownPicture(scene));
}
