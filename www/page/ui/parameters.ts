// The selected layer's controls, in the groups that its table gives.

import { byId, make, makeButton } from "../dom.js";
import { layerNotes, type Notes } from "../scene/idle.js";
import { infoOf, type Layer, presetValues } from "../scene/layer.js";
import type { Store } from "../scene/store.js";
import { makeControl, type Row } from "./controls.js";
import type { Preview } from "./preview.js";

const GROUPS = ["Inputs", "Look", "Motion", "Place", "Colour", "Playback"];

function rowsOf(layer: Layer): Record<string, Row> {
  return Object.fromEntries(
    Object.entries(infoOf(layer).params).map(([name, info]) => [name, { description: name, group: "Inputs", ...info }]),
  );
}

/** Whether a parameter has any effect with these values. */
export function applies(layer: Layer, name: string): boolean {
  const [row, values] = [rowsOf(layer)[name], layer.params];
  return !!row && Object.entries(row.only ?? {}).every(([choice, options]) => options.includes(`${values[choice]}`));
}

/** Returns the function that shows animated values, to be called as the clock moves. */
export function setUpParameters(store: Store, preview: Preview): () => void {
  let built: string | undefined;
  let notes: Notes = {};
  let refreshers: (() => void)[] = [];
  let animated: (() => void)[] = [];

  const reset = (names: string[]): void =>
    store.edit((_, layer) => {
      const base = presetValues(layer);
      for (const name of names) {
        if (base[name] === undefined) delete layer.params[name];
        else layer.params[name] = base[name];
      }
    });
  const isChanged = (name: string): boolean => `${store.layer.params[name]}` !== `${presetValues(store.layer)[name]}`;

  const buildRow = (name: string, row: Row): HTMLElement => {
    const control = makeControl(name, row, (value) => {
      if (value === null) reset([name]);
      else store.edit((_, layer) => Object.assign(layer.params, { [name]: value }), name);
    });
    const refresh = (): void => {
      const { params } = store.layer;
      const live = row.driven ? Number(preview.progressOf(store.selected)?.toFixed(3) ?? 0) : undefined;
      control.element.hidden = !applies(store.layer, name);
      control.show(params[name] ?? live ?? row.default, isChanged(name), notes[name]);
    };
    refreshers.push(refresh);
    if (row.driven) animated.push(refresh);
    return control.element;
  };

  const buildGroup = (group: string): HTMLElement | string => {
    const rows = Object.entries(rowsOf(store.layer)).filter(([, row]) => row.group === group);
    if (!rows.length) return "";
    const names = rows.map(([name]) => name);
    const button = makeButton("Reset", () => reset(names), { className: "link", ariaLabel: `Reset ${group}` });
    const elements = rows.map(([name, row]) => buildRow(name, row));
    const details = make("details", { open: true }, make("summary", {}, group), button, ...elements);
    refreshers.push(() => {
      button.hidden = !names.some(isChanged);
      details.hidden = elements.every((element) => element.hidden);
    });
    return details;
  };

  store.watch(() => {
    notes = layerNotes(store.scene, store.layer);
    const table = JSON.stringify(rowsOf(store.layer));
    if (table !== built) {
      [built, refreshers, animated] = [table, [], []];
      byId("params").replaceChildren(...GROUPS.map(buildGroup));
    }
    for (const refresh of refreshers) refresh();
  });
  return () => {
    for (const refresh of animated) refresh();
  };
}
