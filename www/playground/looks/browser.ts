// The browser of looks: every effect by its purpose, on the user's own picture, and the presets that a search finds.

import type { EffectName } from "motefx";
import { byId, make, markChoice, setText } from "../common/dom.js";
import {
  applyPreset,
  type Effect,
  effects,
  newLayer,
  presetLook,
  shaderLook,
  switchEffect,
} from "../document/layer.js";
import { resolved } from "../document/resolved.js";
import { shownWords } from "../document/scene.js";
import { compiledLook } from "../document/shader-inputs.js";
import { STARTER } from "../document/shaders.js";
import { hasModel } from "../document/shown.js";
import type { Store } from "../document/store.js";
import type { Preview } from "../preview/preview.js";
import type { Session } from "../storage/session.js";
import { GUIDE, PURPOSES } from "./guide.js";
import { setUpRemix } from "./remix.js";
import { findLooks } from "./search.js";
import { makeThumbnail, sceneWith, showScene } from "./thumbnails.js";

interface Tile {
  effect: Effect;
  preset?: string;
  label: HTMLElement;
  canvas?: HTMLCanvasElement;
}

export function setUpLooks(session: Session, preview: Preview): void {
  const { store } = session;
  const list = byId("effects");
  const search = byId<HTMLInputElement>("search");
  let chosen: Tile | undefined;
  const choose = async (tile: Tile): Promise<void> => {
    const { effect, preset } = tile;
    const { layer } = store;
    chosen = tile;
    if (effect === layer.effect && (!preset || preset === layer.preset)) return show();
    const look =
      effect === "shader"
        ? await compiledLook(layer.earlier.shader ?? shaderLook(STARTER))
        : (layer.earlier[effect] ?? presetLook(effect));
    if (chosen !== tile || layer !== store.layer) return show();
    store.edit((_, changed) => {
      if (effect !== changed.effect) switchEffect(changed, effect, look);
      if (preset && preset !== changed.preset) applyPreset(changed, presetLook(effect as EffectName, preset));
    });
    preview.revealLook();
  };
  const makeTile = (effect: Effect, preset?: string): Tile => {
    const name = preset ? `${effect} ${preset}` : effect;
    const canvas = effect === "shader" ? undefined : makeThumbnail();
    // A click, unlike a change, also comes when the one already chosen is picked again.
    const radio = make("input", { type: "radio", name: "effect", value: name, onclick: () => choose(tile) });
    const picture = canvas ?? make("span", { className: "thumbnail", ariaHidden: "true" }, "{ }");
    const tile = {
      effect,
      preset,
      canvas,
      label: make("label", { title: GUIDE[effect].about }, radio, picture, make("span", {}, name)),
    };
    return tile;
  };
  const tiles = (Object.keys(GUIDE) as Effect[]).flatMap((effect) =>
    [undefined, ...(effect === "shader" ? [] : Object.keys(effects[effect].presets))].map((preset) =>
      makeTile(effect, preset),
    ),
  );

  let found: Tile[] = [];
  const show = (): void => {
    const { effect, preset } = store.layer;
    markChoice(
      list,
      found.some((tile) => tile.effect === effect && tile.preset === preset) ? `${effect} ${preset}` : effect,
    );
    for (const { effect, preset, canvas } of found.toReversed())
      if (canvas) showScene(canvas, sceneWith(store, newLayer(effect as EffectName, preset)), preview);
  };
  search.oninput = () => {
    found = findLooks(tiles, search.value);
    const groups = PURPOSES.flatMap((purpose) => {
      const labels = found.filter(({ effect }) => GUIDE[effect].purpose === purpose).map(({ label }) => label);
      return labels.length
        ? make("div", {}, make("h3", {}, purpose), make("div", { className: "choices tiles" }, ...labels))
        : [];
    });
    list.replaceChildren(...groups);
    setText(byId("search-note"), found.length ? "" : "No look has those words. Try snow, logo or glow.");
    show();
  };
  search.oninput(new InputEvent("input"));
  store.watch(show);
  setUpHeading(store);
  setUpRemix(session);
}

function setUpHeading(store: Store): void {
  const behind = byId<HTMLInputElement>("behind");
  behind.onchange = () => store.edit((scene) => Object.assign(scene, { behind: behind.checked }));
  store.watch(() => {
    const { scene, layer } = store;
    setText(byId("effect-name"), layer.effect);
    setText(byId("effect-about"), GUIDE[layer.effect].about);
    behind.checked = scene.behind;
    setText(
      byId("behind-label"),
      scene.layers[0].effect === "swarm" ? "Make it of the picture" : "Show the picture behind it",
    );
    byId("behind-choice").hidden = resolved(scene).needsSource || hasModel(scene) || !!shownWords(scene.steps[0]);
  });
}
