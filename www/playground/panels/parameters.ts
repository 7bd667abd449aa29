// The selected layer's controls: the main ones, and then the rest, folded, in the groups that its table gives.

import { byId, make, makeButton } from "../common/dom.js";
import { makeControl, type Row } from "../controls/controls.js";
import { layerNotes, type Notes } from "../document/inactive-notes.js";
import { trackOf } from "../document/keys.js";
import { infoOf, type Layer, presetValues } from "../document/layer.js";
import { paletteNames } from "../document/palette.js";
import type { Store } from "../document/store.js";
import { GUIDE } from "../looks/guide.js";
import type { Clock } from "../preview/clock.js";
import type { Preview } from "../preview/preview.js";
import type { KeyedValues } from "../timeline/keyed-values.js";
import { LifeCurve } from "./life-curves.js";
import { PaletteControl } from "./palette.js";

const GROUPS = ["Inputs", "Look", "Motion", "Life", "Place", "Colour", "Playback"];
/** A shader's main controls are its first. */
const MAIN_INPUTS = 8;
/** Keys repeat with `period`, and in a list of keyframes the others mean something else. */
const UNKEYED = ["period", "time", "easing", "step", "opacity"];

function rowsOf(layer: Layer): Record<string, Row> {
  return Object.fromEntries(
    Object.entries(infoOf(layer).params).map(([name, info]) => [name, { description: name, group: "Inputs", ...info }]),
  );
}

/** Whether a parameter has any effect with these values. */
export function applies(layer: Layer, name: string): boolean {
  const row = rowsOf(layer)[name];
  const valuesOf = (choice: string): unknown[] => [
    layer.params[choice],
    ...trackOf(layer, choice).map(({ value }) => value),
  ];
  return (
    !!row &&
    Object.entries(row.only ?? {}).every(([choice, options]) =>
      valuesOf(choice).some((value) => options.includes(`${value}`)),
    )
  );
}

export function setUpParameters(store: Store, preview: Preview, clock: Clock, keyedValues: KeyedValues): void {
  let built: string | undefined;
  let notes: Notes = {};
  let refreshers: (() => void)[] = [];
  let animators: (() => void)[] = [];

  const reset = (names: readonly string[]): void =>
    store.edit((_, layer) => {
      const base = presetValues(layer);
      for (const name of names) {
        delete layer.keys[name];
        if (base[name] === undefined) delete layer.params[name];
        else layer.params[name] = base[name];
      }
    });
  const isChanged = (name: string): boolean => `${store.layer.params[name]}` !== `${presetValues(store.layer)[name]}`;

  const palette = new PaletteControl(store, clock, keyedValues, () => reset(paletteNames(store.layer)));
  /** Its control has the place of its first colour's. */
  const isPalette = (control: string): boolean => control === paletteNames(store.layer)[0];

  const buildPalette = (): HTMLElement => {
    const names = paletteNames(store.layer);
    refreshers.push(() => {
      palette.element.hidden = !applies(store.layer, names[0] as string);
      palette.show(names.some(isChanged), notes);
    });
    animators.push(() => names.some((name) => trackOf(store.layer, name).length) && palette.refresh());
    return palette.element;
  };

  const buildRow = (name: string, row: Row): HTMLElement => {
    if (isPalette(name)) return buildPalette();
    const isKeyable = !UNKEYED.includes(name);
    const control = makeControl(
      name,
      row,
      (value) => {
        if (value === null) reset([name]);
        else if (isKeyable) keyedValues.set({ [name]: value }, name);
        else store.edit((_, layer) => Object.assign(layer.params, { [name]: value }), name);
      },
      isKeyable ? (shown) => keyedValues.toggle(name, shown) : undefined,
    );
    const refresh = (): void => {
      const live = row.driven ? Number(preview.progressOf(store.selected)?.toFixed(3) ?? 0) : undefined;
      const value = isKeyable ? keyedValues.valueOf(name) : store.layer.params[name];
      control.element.hidden = !applies(store.layer, name);
      control.show(value ?? live ?? row.default, isChanged(name), notes[name], keyedValues.keyingOf(name));
    };
    refreshers.push(refresh);
    animators.push(() => (row.driven || trackOf(store.layer, name).length) && refresh());
    return control.element;
  };

  const buildLifeCurves = (names: readonly string[]): HTMLElement => {
    const curves = [new LifeCurve("size", 2, keyedValues), new LifeCurve("opacity", 1, keyedValues)];
    const show = (): void => {
      for (const curve of curves) curve.show();
    };
    refreshers.push(show);
    animators.push(() => names.some((name) => trackOf(store.layer, name).length) && show());
    return make("div", { className: "life-curves" }, ...curves.map(({ element }) => element));
  };

  const buildGroup = (group: string, rows: [string, Row][]): HTMLElement | string => {
    if (!rows.length) return "";
    const names = rows.flatMap(([name]) => (isPalette(name) ? paletteNames(store.layer) : name));
    const button = makeButton("Reset", () => reset(names), { className: "link", ariaLabel: `Reset ${group}` });
    const elements = rows.map(([name, row]) => buildRow(name, row));
    const details = make(
      "details",
      {},
      make("summary", {}, group),
      button,
      group === "Life" ? buildLifeCurves(names) : "",
      ...elements,
    );
    refreshers.push(() => {
      button.hidden = !names.some((name) => isChanged(name) || trackOf(store.layer, name).length);
      details.hidden = elements.every((element) => element.hidden);
    });
    return details;
  };

  store.watch(() => {
    const { scene, layer } = store;
    const rows = rowsOf(layer);
    notes = layerNotes(scene, layer);
    if (JSON.stringify(rows) !== built) {
      built = JSON.stringify(rows);
      refreshers = [];
      animators = [];
      for (const name of paletteNames(layer).slice(1)) delete rows[name];
      const main =
        layer.effect === "shader" ? Object.keys(rows).slice(0, MAIN_INPUTS) : GUIDE[layer.effect].main.split(" ");
      const rest = Object.entries(rows).filter(([name]) => !main.includes(name));
      byId("params").replaceChildren(
        ...main.map((name) => buildRow(name, rows[name] as Row)),
        ...GROUPS.map((group) =>
          buildGroup(
            group,
            rest.filter(([, row]) => row.group === group),
          ),
        ),
      );
    }
    for (const refresh of refreshers) refresh();
  });
  clock.watch(() => {
    for (const animate of animators) animate();
  });
}
