// A labelled control for one row of a parameter table.

import type { ParamInfo, ParamValue } from "motefx";
import { fillSelect, make } from "../dom.js";

export interface Row extends ParamInfo {
  description: string;
  group?: string;
  logarithmic?: boolean;
  only?: Record<string, string[]>;
}

/** `null` asks for a reset. */
type Change = (value: ParamValue | null) => void;

interface Inputs {
  /** The first is the one that the label names. */
  inputs: [HTMLElement, ...HTMLElement[]];
  show(value: ParamValue): void;
}

export interface Control {
  element: HTMLElement;
  show(value: ParamValue, isChanged: boolean): void;
}

const KINDS: Record<string, typeof slider> = { color, boolean: checkbox, vector };

let controls = 0;

export function makeControl(name: string, row: Row, change: Change): Control {
  const { inputs, show } = (row.options || row.values ? choice : (KINDS[row.type] ?? slider))(name, row, change);
  inputs[0].id = `control-${++controls}`;
  inputs[0].title = row.description;
  const label = make("label", { htmlFor: inputs[0].id, title: row.description }, name.replace(/\d/, " $&"));
  const reset = make("button", { type: "button", className: "reset", ariaLabel: `Reset ${name}` }, "↺");
  reset.onclick = () => {
    change(null);
    // The button is about to vanish, and would take the keyboard's place with it.
    inputs[0].focus();
  };
  return {
    element: make("div", { className: "control" }, label, ...inputs, reset),
    show(value, isChanged) {
      reset.disabled = !isChanged;
      show(value);
    },
  };
}

function choice(_name: string, { options, labels, values }: Row, change: Change): Inputs {
  const all: readonly ParamValue[] = options ?? values ?? [];
  const select = fillSelect(
    make("select", { onchange: () => change(all[select.selectedIndex] ?? null) }),
    options ?? labels ?? [],
  );
  return { inputs: [select], show: (value) => Object.assign(select, { selectedIndex: all.indexOf(value) }) };
}

function checkbox(_name: string, _row: Row, change: Change): Inputs {
  const box = make("input", { type: "checkbox", onchange: () => change(box.checked) });
  return { inputs: [box], show: (checked) => Object.assign(box, { checked }) };
}

function vector(name: string, row: Row, change: Change): Inputs {
  const report = (): void => change(boxes.map((box) => box.valueAsNumber || 0));
  const boxes = (row.default as number[]).map((_, at) =>
    make("input", { type: "number", step: "any", ariaLabel: `${name} ${"xyzw"[at]}`, onchange: report }),
  );
  const show = (value: ParamValue): void => {
    for (const [at, box] of boxes.entries()) box.value = `${(value as number[])[at]}`;
  };
  return { inputs: [make("span", { className: "vector" }, ...boxes)], show };
}

function color(name: string, _row: Row, change: Change): Inputs {
  const report = (): void =>
    change(swatch.value + (alpha.value === "255" ? "" : Number(alpha.value).toString(16).padStart(2, "0")));
  const alpha = make("input", {
    type: "range",
    max: "255",
    ariaLabel: `${name} opacity`,
    title: "Opacity",
    oninput: report,
  });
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

function slider(name: string, row: Row, change: Change): Inputs {
  const { type, logarithmic } = row;
  // A shader's input may have no range. The slider then gets a likely one, and the box takes anything.
  const { min = Math.min(2 * Number(row.default), 0), max = Math.max(2 * Number(row.default), min + 1) } = row;
  // A range that starts at zero has no ratio, so it is shifted a little first.
  const shift = min > 0 ? 0 : Math.min(max / 1000, 1);
  const span = Math.log((max + shift) / (min + shift));
  const toValue = (at: number): number => (logarithmic ? (min + shift) * Math.exp(at * span) - shift : at);
  const toPlace = (value: number): number => (logarithmic ? Math.log((value + shift) / (min + shift)) / span : value);
  const allowed = (value: number): number =>
    Math.min(Math.max(type === "integer" ? Math.round(value) : value, row.min ?? -Infinity), row.max ?? Infinity);
  const dragged = (): number => allowed(Number(toValue(range.valueAsNumber).toPrecision(3)));

  const ends = logarithmic ? { min: "0", max: "1" } : { min: `${min}`, max: `${max}` };
  const range = make("input", { type: "range", ...ends, step: type === "integer" && !logarithmic ? "1" : "any" });
  const box = make("input", { type: "number", step: "any", ariaLabel: `${name} value` });
  let text = "";
  range.oninput = () => change(dragged());
  box.onchange = () => {
    change(box.value === "" ? null : allowed(box.valueAsNumber));
    box.value = text;
  };
  const show = (value: ParamValue): void => {
    // Rounding must not pull back a slider that is being moved in small steps.
    if (value !== dragged()) range.valueAsNumber = toPlace(Number(value));
    const next = `${Number(Number(value).toFixed(4))}`;
    if (next !== text && !(document.activeElement === box && box.value !== text)) box.value = next;
    range.ariaValueText = text = next;
  };
  return { inputs: [range, box], show };
}
