// The control of the selected layer's palette: its swatches, and under them the colour that is chosen.

import { make, makeButton, setText } from "../common/dom.js";
import { parseColors, toHexColor } from "../controls/color-text.js";
import { colorInputs, makeKeyButton, makeResetButton } from "../controls/controls.js";
import { makeSwatches } from "../controls/swatches.js";
import { hasTyping, showValue } from "../controls/typing.js";
import type { Notes } from "../document/inactive-notes.js";
import { withKey } from "../document/keys.js";
import {
  COLORS,
  canBeFirst,
  NONE,
  type PaletteColor,
  paletteNames,
  paletteOf,
  setPalette,
} from "../document/palette.js";
import type { Store } from "../document/store.js";
import type { Clock } from "../preview/clock.js";
import type { KeyedValues } from "../timeline/keyed-values.js";

const HELP = "Drag to reorder, or paste a list into the box.";
/** A new colour is the last one turned this far round the wheel, so that it can be told apart and still suits it. */
const HUE_STEP = 40;

export class PaletteControl {
  readonly element: HTMLElement;
  #chosen = 0;
  /** About the last thing that the user tried. */
  #remark = "";
  #notes: Notes = {};
  #isChanged = false;
  readonly #swatches = makeSwatches({
    choose: (index) => this.#choose(index),
    move: (to, isDrag) => this.#move(to, isDrag ? "order of colors" : undefined),
    remove: () => this.#remove(),
  });
  readonly #color = colorInputs("color", (value) => this.#change(`${value}`, this.#name));
  readonly #text = make("input", {
    type: "text",
    className: "hex",
    ariaLabel: "color hex, or a list of colors",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });
  readonly #key = makeKeyButton("color", () => this.keyedValues.toggle(this.#name, this.#shownColor(this.#name)));
  readonly #earlier = tool("←", "Move the color earlier", () => this.#move(this.#chosen - 1));
  readonly #later = tool("→", "Move the color later", () => this.#move(this.#chosen + 1));
  readonly #take = tool("×", "Remove the color", () => this.#remove());
  readonly #add = tool("+", "Add a color", () => this.#addColor());
  readonly #reset: HTMLButtonElement;
  readonly #note = make("p", { id: "palette-note", className: "note", role: "status" });

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    private readonly keyedValues: KeyedValues,
    reset: () => void,
  ) {
    const swatches = this.#swatches.element;
    const [picker, opacity] = this.#color.inputs as [HTMLElement, HTMLElement];
    picker.ariaLabel = "color";
    this.#reset = makeResetButton(COLORS, () => {
      this.#remark = "";
      reset();
      swatches.querySelector<HTMLElement>(":checked")?.focus();
    });
    const help = make("p", { id: "palette-help", className: "hint" }, HELP);
    const keysHelp = make(
      "p",
      { id: "palette-keys", hidden: true },
      "Shift and an arrow key move it. Delete removes it.",
    );
    swatches.setAttribute("aria-describedby", `${this.#note.id} ${keysHelp.id}`);
    this.#text.setAttribute("aria-describedby", `${this.#note.id} ${help.id}`);
    this.element = make(
      "div",
      { id: "palette" },
      make("div", {}, make("span", {}, COLORS), this.#earlier, this.#later, this.#take, this.#reset),
      make("div", {}, swatches, this.#add),
      make("div", { className: "control" }, picker, this.#text, opacity, this.#key.element),
      this.#note,
      help,
      keysHelp,
    );
    this.#text.onchange = () => hasTyping(this.#text) && this.#enter(this.#text.value);
    this.element.onpaste = (event) => this.#paste(event);
    keyedValues.onSelect = (name) => this.#names.includes(name) && this.#choose(this.#names.indexOf(name));
  }

  /** After a change of the scene. */
  show(isChanged: boolean, notes: Notes): void {
    this.#isChanged = isChanged;
    this.#notes = notes;
    this.#remark = "";
    this.refresh();
  }

  /** After a change of the time. */
  refresh(): void {
    const palette = [...paletteOf(this.store.layer)];
    const swatches = palette.map(([name, { keys }]) => ({ color: this.#shownColor(name), isKeyed: keys.length > 0 }));
    this.#chosen = Math.min(this.#chosen, palette.length - 1);
    this.#swatches.show(swatches, this.#chosen);
    const name = this.#name;
    const color = this.#shownColor(name);
    this.#color.show(color);
    this.element.style.setProperty("--opaque", color.slice(0, 7));
    showValue(this.#text, color);
    this.#key.show(this.keyedValues.keyingOf(name));
    // These keep the keyboard's place when they have no more to do.
    this.#earlier.ariaDisabled = this.#chosen === 0 ? "true" : null;
    this.#later.ariaDisabled = this.#chosen === palette.length - 1 ? "true" : null;
    this.#take.ariaDisabled = palette.length === 1 ? "true" : null;
    this.#add.ariaDisabled = palette.length === this.#room ? "true" : null;
    this.#reset.disabled = !this.#isChanged && !swatches.some(({ isKeyed }) => isKeyed);
    setText(this.#note, this.#remark || (this.#notes[COLORS] ?? this.#notes[name]));
  }

  get #names(): string[] {
    return [...paletteOf(this.store.layer).keys()];
  }

  get #name(): string {
    return this.#names[this.#chosen] as string;
  }

  get #colors(): PaletteColor[] {
    return [...paletteOf(this.store.layer).values()];
  }

  get #room(): number {
    return paletteNames(this.store.layer).length;
  }

  /** At the playhead. While its keys leave it out, it shows as a colour that it has at another time. */
  #shownColor(name: string): string {
    const value = this.keyedValues.valueOf(name) ?? NONE;
    return value === NONE ? (paletteOf(this.store.layer).get(name) as PaletteColor).value : `${value}`;
  }

  #choose(index: number): void {
    this.#chosen = index;
    this.#say("");
  }

  #say(remark: string): void {
    this.#remark = remark;
    this.refresh();
  }

  #change(color: string, control?: string): void {
    this.keyedValues.set({ [this.#name]: color }, control);
  }

  #arrange(colors: PaletteColor[], chosen: number, control?: string): void {
    if (!canBeFirst(colors[0] as PaletteColor)) {
      this.#say("A colour whose keys leave it out for a while cannot be the first.");
      return;
    }
    this.keyedValues.edit((layer) => setPalette(layer, colors), control);
    this.#choose(chosen);
  }

  #move(to: number, control?: string): void {
    const colors = this.#colors;
    if (to === this.#chosen || !colors[to]) return;
    colors.splice(to, 0, ...colors.splice(this.#chosen, 1));
    this.#arrange(colors, to, control);
  }

  #remove(): void {
    const colors = this.#colors.toSpliced(this.#chosen, 1);
    if (colors.length) this.#arrange(colors, this.#chosen);
  }

  #addColor(): void {
    const colors = this.#colors;
    if (colors.length === this.#room) return;
    const last = this.#shownColor(this.#names.at(-1) as string);
    this.#arrange([...colors, { value: nextColor(last), keys: [] }], colors.length);
  }

  /** A box of one line would run a list's lines together. One colour is pasted into it as any text is. */
  #paste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text/plain").trim();
    if (!text || (event.target === this.#text && /^#?\w+$/.test(text))) return;
    event.preventDefault();
    this.#enter(text);
  }

  /** One colour changes the chosen one, and several replace the palette. */
  #enter(text: string): void {
    this.#text.value = this.#text.defaultValue;
    try {
      const colors = parseColors(text);
      this.#say("");
      if (colors.length > 1) this.#replace(colors);
      else this.#change(colors[0] as string);
    } catch (error) {
      this.#say((error as Error).message);
    }
  }

  /** A keyed colour keeps its keys. It gets one more at the playhead or, if the list ends before it, stays as it is. */
  #replace(list: string[]): void {
    const before = this.#colors;
    const kept = before.slice(list.length).filter(({ keys }) => keys.length);
    const colors = list.slice(0, this.#room).map((value, index) => {
      const keys = before[index]?.keys ?? [];
      return { value, keys: keys.length ? withKey(keys, this.clock.stopAt(), value) : keys };
    });
    this.#arrange([...colors, ...kept], this.#chosen);
    if (list.length > this.#room) this.#say(`A palette has up to ${this.#room} colours, so the rest were left out.`);
    else if (kept.length) this.#say("Colours that have keys were kept at the end.");
  }
}

function tool(sign: string, label: string, act: () => void): HTMLButtonElement {
  const button = makeButton(sign, act, { className: "icon", ariaLabel: label, title: label });
  button.dataset.repeats = "";
  return button;
}

function nextColor(last: string): string {
  const turned = `oklch(from ${last} clamp(0.55, l, 0.85) max(c, 0.12) calc(h + ${HUE_STEP}) / 1)`;
  return CSS.supports("color", turned) ? toHexColor(turned) : last;
}
