// Lays out the steps of a sequence that are HTML. One child is displayed at a time: the present step, so that it is real,
// or for a moment the one that is being captured.

import { cornerIn, sizeOf } from "../capture/boxes.js";
import type { CapturedStep } from "../capture/index.js";
import { coverRules, slotOf } from "../capture/slot.js";
import { isSameList } from "../common/lists.js";
import { ExtraSheet } from "../dom/extra-sheet.js";
import type { View } from "../layout/view.js";
import type { Step } from "./steps.js";

/** The tag is as large as the largest of so many steps. */
const MOST_MEASURED = 24;

export class StepLayout {
  readonly #sheet = new ExtraSheet();
  readonly #hiddenByPage = new WeakMap<Element, boolean>();
  #steps: readonly Step[] = [];
  #present: Element | undefined;
  #capturing: Element | undefined;
  /** The slot's, as CSS, and what that was measured for. */
  #size = "";
  #measured: unknown[] = [];

  constructor(private readonly view: View) {}

  /** With a picture as the first child, the effect stands in for that, and the others are never on the page. */
  get holdsContent(): boolean {
    return this.view.referenceElement === this.view.element && this.#steps.length > 0;
  }

  /** None unless they are the tag's children. */
  setSteps(steps: readonly Step[]): void {
    this.#steps = steps;
    if (this.#capturing) return;
    this.#measure();
    this.#apply();
  }

  /** With no step, the first child is displayed, as it is without the script. Returns whether the step is then real. */
  present(step: Step | undefined): boolean {
    this.#present = this.holdsContent ? step?.html : undefined;
    this.#apply();
    return !!this.#present;
  }

  forCapture(step: HTMLElement): CapturedStep {
    const enter = (): boolean => {
      this.#display(step);
      // Its entrance would start now, and it would be caught unseen.
      for (const animation of step === this.#present ? [] : step.getAnimations({ subtree: true }))
        if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
      return this.holdsContent;
    };
    return { step, enter, leave: () => this.#display(undefined) };
  }

  #display(step: Element | undefined): void {
    this.#capturing = step;
    this.#apply();
  }

  /** So that the page does not move from step to step. A step with a picture takes the size of the others. */
  #measure(): void {
    const { element: tag, box } = this.view;
    const slot = slotOf(tag);
    const first = tag.firstElementChild;
    const steps = this.holdsContent ? this.#steps.flatMap(({ html }) => html ?? []) : [];
    if (!slot || !first || !steps.length) {
      this.#size = "";
      this.#measured = [];
      return;
    }
    const loadedFaces = [...tag.ownerDocument.fonts].filter(({ status }) => status === "loaded").length;
    const facts = [
      this.#steps,
      box.width,
      innerWidth,
      innerHeight,
      getComputedStyle(first).font,
      loadedFaces,
      tag.textContent,
    ];
    if (isSameList(facts, this.#measured)) return;
    this.#measured = facts;
    const measured = [first, ...steps.filter((step) => !step.querySelector("img")).slice(0, MOST_MEASURED)];
    const sizes = this.#readEach(measured, "", () => getComputedStyle(slot), ["width", "height"]);
    // Margins reach through a block, from however deep inside a step. A box that keeps them in shows how far.
    const margins =
      getComputedStyle(tag).display === "block"
        ? this.#readEach(measured, "display:flow-root;height:auto", (step) => marginsOf(step, slot), ["top", "bottom"])
        : [];
    const [widths = [], heights = [], tops = [0], bottoms = [0]] = [...sizes, ...margins];
    const varies = (lengths: number[]): boolean => Math.max(...lengths) - Math.min(...lengths) > 0.01;
    this.#size = varies(widths) ? `min-width:${Math.max(...widths) + 0.01}px;` : "";
    if (varies(tops)) this.#size += `margin-top:${Math.max(...tops)}px;`;
    if (varies(heights) || varies(bottoms) || measured.length <= steps.length)
      this.#size += `height:${Math.max(...heights)}px;margin-bottom:${bottoms[0]}px;`;
  }

  /** For each name, that length with each step displayed in turn, and this CSS on the slot. */
  #readEach<Name extends string>(
    steps: readonly Element[],
    css: string,
    read: (step: Element) => Record<Name, string | number>,
    names: readonly Name[],
  ): number[][] {
    this.#size = css;
    const rows = steps.map((step) => {
      this.#display(step);
      const lengths = read(step);
      return names.map((name) => Number.parseFloat(`${lengths[name]}`));
    });
    this.#capturing = undefined;
    return names.map((_, index) => rows.map((row) => row[index] as number));
  }

  #apply(): void {
    const { element: tag, box } = this.view;
    const shown = this.#capturing ?? this.#present;
    const root = tag.shadowRoot;
    const index = [...tag.children].indexOf(shown as Element);
    if (!root) return;
    const nth = `:nth-child(${index + 1})`;
    let css = "";
    if (this.holdsContent) {
      // A slot in a line has to be a box for its size to be read.
      css = coverRules(tag, this.#size || ";");
      if (index >= 0) css += `::slotted(:not(${nth})){display:none!important}`;
    } else if (index >= 0) {
      const size = `box-sizing:border-box!important;width:${box.width}px!important;height:${box.height}px!important`;
      css = `::slotted(${nth}){position:absolute!important;${size}}::slotted(:nth-child(n+2):not(${nth})){display:none!important}`;
    }
    slotOf(tag)?.toggleAttribute("staged", index >= 0);
    if (index >= 0 && this.#isHiddenByPage(root, css, shown as Element))
      css += `::slotted(${nth}){display:revert!important}`;
    this.#sheet.write(root, css);
  }

  /** A page may hide its later steps for good, and not only until the script arrives. */
  #isHiddenByPage(root: ShadowRoot, css: string, step: Element): boolean {
    if (!this.#hiddenByPage.has(step)) {
      this.#sheet.write(root, css);
      this.#hiddenByPage.set(step, getComputedStyle(step).display === "none");
    }
    return !!this.#hiddenByPage.get(step);
  }
}

/** What lies above and below a step's box in the slot, if that is a block. */
function marginsOf(step: Element, slot: HTMLElement): { top: number; bottom: number } {
  if (/^(inline|contents)/.test(getComputedStyle(step).display)) return { top: 0, bottom: 0 };
  const [, top] = cornerIn(slot, step as HTMLElement);
  const [, height] = sizeOf(step as HTMLElement);
  return { top, bottom: sizeOf(slot)[1] - top - height };
}
