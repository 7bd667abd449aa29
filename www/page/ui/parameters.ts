// The selected layer's controls, in the groups that its table gives.

import type { EffectName, MoteFxElement, Values } from "motefx";
import tables from "motefx/parameters.json";
import { byId, make } from "../dom.js";
import { presetValues } from "../scene/scene.js";
import type { Store } from "../scene/store.js";
import { makeControl, type Row } from "./controls.js";

const GROUPS = ["Look", "Motion", "Place", "Colour", "Playback"];

/** Whether a parameter has any effect with these values. */
export function applies(effect: EffectName, name: string, values: Values): boolean {
  const row = (tables[effect].params as Record<string, Row>)[name];
  return !!row && Object.entries(row.only ?? {}).every(([choice, options]) => options.includes(`${values[choice]}`));
}

/** Returns the function that shows animated values, to be called as the clock moves. */
export function setUpParameters(store: Store, player: MoteFxElement): () => void {
  let built: EffectName | undefined;
  let refreshers: (() => void)[] = [];
  let animated: (() => void)[] = [];

  const reset = (names: string[]): void =>
    store.edit((_, layer) => {
      const base = presetValues(layer.effect, layer.preset);
      for (const name of names) {
        if (base[name] === undefined) delete layer.params[name];
        else layer.params[name] = base[name];
      }
    });
  const isChanged = (name: string): boolean =>
    store.layer.params[name] !== presetValues(store.layer.effect, store.layer.preset)[name];

  const buildRow = (effect: EffectName, name: string, row: Row): HTMLElement => {
    const control = makeControl(name, row, (value) => {
      if (value === null) reset([name]);
      else store.edit((_, layer) => Object.assign(layer.params, { [name]: value }), name);
    });
    const refresh = (): void => {
      const { params } = store.layer;
      const live = row.driven && store.selected === 0 ? (player.params as Values)[name] : undefined;
      control.element.hidden = !applies(effect, name, params);
      control.show(params[name] ?? live ?? row.default, isChanged(name));
    };
    refreshers.push(refresh);
    if (row.driven) animated.push(refresh);
    return control.element;
  };

  const buildGroup = (effect: EffectName, group: string): HTMLElement | string => {
    const rows = Object.entries(tables[effect].params as Record<string, Row>).filter(([, row]) => row.group === group);
    if (!rows.length) return "";
    const names = rows.map(([name]) => name);
    const button = make(
      "button",
      { type: "button", className: "link", ariaLabel: `Reset ${group}`, onclick: () => reset(names) },
      "Reset",
    );
    const elements = rows.map(([name, row]) => buildRow(effect, name, row));
    const details = make("details", { open: true }, make("summary", {}, group), button, ...elements);
    refreshers.push(() => {
      button.hidden = !names.some(isChanged);
      details.hidden = elements.every((element) => element.hidden);
    });
    return details;
  };

  store.watch(() => {
    const { effect } = store.layer;
    if (effect !== built) {
      [built, refreshers, animated] = [effect, [], []];
      byId("params").replaceChildren(...GROUPS.map((group) => buildGroup(effect, group)));
    }
    for (const refresh of refreshers) refresh();
  });
  return () => {
    for (const refresh of animated) refresh();
  };
}
