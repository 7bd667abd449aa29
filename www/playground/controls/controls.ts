// A labelled control for one row of a parameter table.

import type { ParamInfo, ParamValue } from "motefx";
import { fillSelect, make, makeButton, setText } from "../common/dom.js";
import { numberBox, type ReportInvalid, STEPS } from "./number-box.js";
import { formatNumber, stepFrom } from "./numbers.js";

export interface Row extends Omit<ParamInfo, "group"> {
  description: string;
  group?: string;
  /** What a vector's numbers are called, if not x, y, z and w. */
  parts?: readonly string[];
}

/** `null` asks for a reset. */
type Change = (value: ParamValue | null) => void;

interface Inputs {
  /** The first is the one that the label names. */
  inputs: [HTMLElement, ...HTMLElement[]];
  show(value: ParamValue): void;
}

/** Whether it has keys, and whether one is at the playhead. */
export type Keying = "none" | "elsewhere" | "here";

export interface Control {
  element: HTMLElement;
  /** `note` says why it has no effect just now. */
  show(value: ParamValue, isChanged: boolean, note?: string, keying?: Keying): void;
}

const KINDS: Record<string, typeof slider> = {
  color: (name, _row, change) => colorInputs(name, change),
  boolean: checkbox,
  vector,
};

const SLIDER_STEPS: Record<string, number> = { ...STEPS, ArrowRight: 1, ArrowLeft: -1 };

let controls = 0;

/** A shader's input is called what its author wrote. */
function inWords(key: string, { group }: Row): string {
  return key.replace(group === "Inputs" ? /\d/ : /\d|[A-Z]/, (start) => ` ${start.toLowerCase()}`);
}

/** With `toggleKey` it has a button for keys, which gives that the value that shows. */
export function makeControl(key: string, row: Row, change: Change, toggleKey?: (shown: ParamValue) => void): Control {
  const id = `control-${++controls}`;
  const name = row.label ?? key;
  const note = make("p", { id: `${id}-note`, className: "note" });
  let inputError = "";
  let shown: ParamValue = row.default;
  const reportInvalid: ReportInvalid = (message) => {
    inputError = message;
    setText(note, message);
  };
  const accept: Change = (value) => {
    if (inputError) reportInvalid("");
    change(value);
  };
  const { inputs, show } = (row.options || row.values ? choice : (KINDS[row.type] ?? slider))(
    name,
    row,
    accept,
    reportInvalid,
  );
  Object.assign(inputs[0], { id, title: row.description }).setAttribute("aria-describedby", note.id);
  const label = make("label", { htmlFor: id, title: row.description }, row.label ?? inWords(key, row));
  const reset = makeResetButton(name, () => {
    accept(null);
    // The button is about to vanish, and would take the keyboard's place with it.
    inputs[0].focus();
  });
  const keyButton = makeKeyButton(name, () => toggleKey?.(shown));
  return {
    element: make("div", { className: "control" }, label, ...inputs, reset, toggleKey ? keyButton.element : "", note),
    show(value, isChanged, idle, keying = "none") {
      if (`${value}` !== `${shown}`) {
        inputError = "";
        shown = value;
      }
      reset.disabled = !isChanged && keying === "none";
      keyButton.show(keying);
      setText(note, inputError || idle);
      show(value);
    },
  };
}

export function makeResetButton(name: string, reset: () => void): HTMLButtonElement {
  return makeButton("↺", reset, { className: "reset", ariaLabel: `Reset ${name}` });
}

export function makeKeyButton(name: string, toggle: () => void): { element: HTMLElement; show(keying: Keying): void } {
  const element = makeButton("", toggle, { className: "key", ariaLabel: `Key ${name}`, title: "Key it at this time" });
  const show = (keying: Keying): void => {
    element.ariaPressed = `${keying === "here"}`;
    element.classList.toggle("idle", keying === "none");
  };
  return { element, show };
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

function vector(name: string, row: Row, change: Change, reportInvalid: ReportInvalid): Inputs {
  let values = row.default as number[];
  const boxes = values.map((usual, at) => {
    const scale = { min: row.min ?? -1, max: row.max ?? Math.max(Math.abs(usual), 1), isWhole: false };
    const part = numberBox(
      scale,
      (value) => change(values.map((old, index) => (index === at ? (value ?? usual) : old))),
      reportInvalid,
    );
    part.box.ariaLabel = `${name} ${(row.parts ?? "xyzw")[at]}`;
    part.box.title = row.parts?.[at] ?? "";
    return part;
  });
  const show = (value: ParamValue): void => {
    values = value as number[];
    for (const [at, part] of boxes.entries()) part.show(values[at] ?? 0);
  };
  return { inputs: [make("span", { className: "vector" }, ...boxes.map(({ box }) => box))], show };
}

/** A picker, and a slider for the opacity. */
export function colorInputs(name: string, change: Change): Inputs {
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
    // A shader's optional colour may be `none`.
    const hex = `${value}`.startsWith("#") ? `${value}` : "#00000000";
    swatch.value = hex.slice(0, 7);
    alpha.value = `${Number.parseInt(`${hex}ff`.slice(7, 9), 16)}`;
  };
  return { inputs: [swatch, alpha], show };
}

function slider(name: string, row: Row, change: Change, reportInvalid: ReportInvalid): Inputs {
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
  const scale = { min, max, isWhole: type === "integer", logarithmic };
  const typed = numberBox(scale, (value) => change(value === null ? null : allowed(value)), reportInvalid);
  typed.box.ariaLabel = `${name} value`;
  let present = Number(row.default);
  range.oninput = () => change(dragged());
  // The browser's own step can be lost in rounding.
  range.onkeydown = (event) => {
    const steps = SLIDER_STEPS[event.key];
    if (!steps) return;
    event.preventDefault();
    change(allowed(stepFrom(present, steps, scale)));
  };
  const show = (value: ParamValue): void => {
    present = Number(value);
    // Rounding must not pull back a slider that is being moved in small steps.
    if (present !== dragged()) range.valueAsNumber = toPlace(present);
    range.ariaValueText = formatNumber(present);
    typed.show(present);
  };
  return { inputs: [range, typed.box], show };
}
