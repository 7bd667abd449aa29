// One control for each row of an effect's parameter table.

import type { EffectName, ParamInfo, ParamValue, Values } from "motefx";
import tables from "motefx/parameters.json";
import { make } from "./dom.js";

interface Row extends ParamInfo {
  description: string;
  logarithmic?: boolean;
  only?: Record<string, string[]>;
}

type Change = (value: ParamValue | null) => void;

interface Control {
  /** The first is the one that the label names. */
  inputs: [HTMLElement, ...HTMLElement[]];
  show(value: ParamValue, isSet: boolean): void;
}

/** Builds the controls in `host`, and returns the function that brings them up to date. */
export function buildControls(
  host: HTMLElement,
  effect: EffectName,
  change: (name: string, value: ParamValue | null) => void,
): (values: Values, explicit: Values) => void {
  const rows = Object.entries(tables[effect].params as Record<string, Row>).map(([name, row]) => {
    const control = (row.options ? choice : row.type === "color" ? color : slider)(name, row, (value) =>
      change(name, value),
    );
    control.inputs[0].id = `param-${name}`;
    const label = make("label", { htmlFor: control.inputs[0].id }, name.replace(/\d/, " $&"));
    const reset = make(
      "button",
      { type: "button", className: "reset", ariaLabel: `Reset ${name}`, onclick: () => change(name, null) },
      "↺",
    );
    const element = make("div", { className: "control", title: row.description }, label, ...control.inputs, reset);
    return { name, row, control, element, reset };
  });
  host.replaceChildren(...rows.map(({ element }) => element));
  return (values, explicit) => {
    for (const { name, row, control, element, reset } of rows) {
      element.hidden = Object.entries(row.only ?? {}).some(([other, options]) => !options.includes(`${values[other]}`));
      reset.disabled = !(name in explicit);
      control.show(values[name] ?? row.default, name in explicit);
    }
  };
}

function choice(_name: string, row: Row, change: Change): Control {
  const select = make(
    "select",
    { onchange: () => change(select.value) },
    ...(row.options ?? []).map((option) => new Option(option)),
  );
  return { inputs: [select], show: (value) => Object.assign(select, { value }) };
}

function color(name: string, _row: Row, change: Change): Control {
  const report = (): void => change(swatch.value + Number(alpha.value).toString(16).padStart(2, "0"));
  const alpha = make("input", { type: "range", max: "255", ariaLabel: `${name} opacity`, oninput: report });
  const swatch = make("input", { type: "color" });
  swatch.oninput = () => {
    // Picking a colour that cannot be seen would seem to do nothing.
    if (alpha.value === "0") alpha.value = "255";
    report();
  };
  const show = (value: ParamValue): void => {
    swatch.value = `${value}`.slice(0, 7);
    alpha.value = `${Number.parseInt(`${value}ff`.slice(7, 9), 16)}`;
  };
  return { inputs: [swatch, alpha], show };
}

function slider(name: string, { min = 0, max = 1, type, logarithmic }: Row, change: Change): Control {
  // A range that starts at zero has no ratio, so it is shifted a little first.
  const shift = min > 0 ? 0 : Math.min(max / 1000, 1);
  const span = Math.log((max + shift) / (min + shift));
  const toValue = (at: number): number => (logarithmic ? (min + shift) * Math.exp(at * span) - shift : at);
  const toPlace = (value: number): number => (logarithmic ? Math.log((value + shift) / (min + shift)) / span : value);
  const tidy = (value: number): number => Number(value.toPrecision(3));

  const ends = logarithmic ? { min: "0", max: "1" } : { min: `${min}`, max: `${max}` };
  const range = make("input", { type: "range", ...ends, step: type === "integer" && !logarithmic ? "1" : "any" });
  const box = make("input", { type: "number", min: `${min}`, max: `${max}`, step: "any", ariaLabel: `${name} value` });
  range.oninput = () => change(tidy(toValue(range.valueAsNumber)));
  box.onchange = () => change(box.value === "" ? null : box.valueAsNumber);
  const show = (value: ParamValue, isSet: boolean): void => {
    const number = Number(value);
    // Rounding must not pull back a slider that is being moved in small steps.
    if (!isSet || document.activeElement !== range) range.valueAsNumber = toPlace(number);
    const text = `${type === "integer" ? number : Number(number.toFixed(4))}`;
    range.ariaValueText = text;
    if (document.activeElement !== box) box.value = text;
  };
  return { inputs: [range, box], show };
}
