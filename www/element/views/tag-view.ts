// The inside of <mote-fx>. All tags share one WebGL canvas.
// While just one tag is in sight it holds that canvas and nothing is copied; otherwise each has a 2D canvas.

import { type Surface, sharedSurface } from "../engine/surface.js";
import { type Look, lookOf } from "../look/look.js";
import type { Source } from "../types.js";

import { attachStyledShadow } from "./styles.js";
import { contentBox, View, type ViewOwner } from "./view.js";

const MAX_BLEED_PX = 1000;
const CHILD_ATTRIBUTES = ["src", "srcset", "width", "height"];

const active = new Set<TagView>();
let holder: TagView | undefined;

export class TagView extends View {
  readonly surface: Surface = sharedSurface();
  readonly frame: HTMLElement = document.createElement("div");
  readonly #root: ShadowRoot;
  readonly #slot = document.createElement("slot");
  readonly #host: HTMLElement;
  readonly #mutations = new MutationObserver(() => this.owner.wake());
  #copy: HTMLCanvasElement | undefined;
  #watched: string | undefined;
  #isCopied = false;
  #bleedPx = 0;
  #child: HTMLElement | null = null;

  constructor(host: HTMLElement, owner: ViewOwner) {
    super(host, owner);
    this.#host = host;
    this.frame.setAttribute("aria-hidden", "true");
    this.#root = attachStyledShadow(host);
    this.#root.append(this.frame, this.#slot);
  }

  override connect(): void {
    super.connect();
    this.watchAttributes([]);
    if (this.#child) this.resizes.observe(this.#child);
  }

  override disconnect(): void {
    super.disconnect();
    this.#mutations.disconnect();
    this.#watched = undefined;
    this.showFrame(false);
    this.#dropCopy();
    if (holder === this) holder = undefined;
    this.setActive(false);
  }

  override childSource(): Source | null {
    const first = this.#host.firstElementChild;
    const candidate = first?.localName === "picture" ? first.querySelector("img") : first;
    const child = candidate?.matches("img,video,canvas") ? (candidate as HTMLImageElement) : null;
    if (child !== this.#child) {
      if (this.#child) this.resizes.unobserve(this.#child);
      this.#child = child;
      if (this.#host.isConnected) this.resizes.observe(child ?? this.#host);
      this.#slot.className = child ? "source" : "";
      this.measure();
    }
    return child;
  }

  override childLayers(): Look[] {
    return [...this.#host.children].flatMap((child) => (child as { [lookOf]?: Look })[lookOf] ?? []);
  }

  override allowBleed(shortSides: number): number {
    this.#bleedPx = Math.round(Math.min(shortSides * Math.min(this.box.width, this.box.height), MAX_BLEED_PX));
    return this.#bleedPx;
  }

  override drawnRect(): DOMRect {
    return (this.frame.firstElementChild ?? this.frame).getBoundingClientRect();
  }

  override get hasFrame(): boolean {
    return !!this.frame.firstChild;
  }

  shadow(): ShadowRoot {
    return this.#root;
  }

  override setActive(isActive: boolean): void {
    if (isActive === active.has(this)) return;
    if (isActive) active.add(this);
    else active.delete(this);
    // Several tags may come into sight in one go, and only the end result matters.
    queueMicrotask(TagView.#shareOut);
  }

  override watchAttributes(names: readonly string[]): void {
    if (`${names}` === this.#watched) return;
    this.#watched = `${names}`;
    const attributeFilter = [...CHILD_ATTRIBUTES, ...names];
    this.#mutations.observe(this.#host, { childList: true, subtree: true, attributeFilter });
  }

  override showFrame(isDrawn: boolean): void {
    const canvas = isDrawn ? (holder === this ? this.surface.canvas : this.#copy) : undefined;
    if (canvas !== (this.frame.firstChild ?? undefined)) this.frame.replaceChildren(...(canvas ? [canvas] : []));
    if (canvas) canvas.style.cssText = this.#bleedPx ? `--bleed:${this.#bleedPx}px;border-radius:0` : "";
    if (canvas && canvas !== this.#copy) this.#dropCopy();
    this.frame.className = canvas ? "drawn" : "";
  }

  /** The effect takes the child picture's place, as far as that is inside the tag, and otherwise fills the tag. */
  protected layOut(): { width: number; height: number } {
    const [host, child, { style }] = [this.#host, this.#child, this.frame];
    style.cssText = "";
    if (child?.offsetParent === host) {
      const box = contentBox(child);
      const [left, top] = [child.offsetLeft + box.left, child.offsetTop + box.top];
      const size = (px: number, from: number): string => `min(${px}px,100% - ${from}px)`;
      style.inset = `${top}px auto auto ${left}px`;
      style.width = size(box.width, left);
      style.height = size(box.height, top);
      const { borderRadius } = getComputedStyle(child);
      if (borderRadius !== "0px") style.borderRadius = borderRadius;
    }
    return contentBox(this.frame);
  }

  static #shareOut(): void {
    const [first] = active;
    if (!first) {
      if (!holder) Object.assign(sharedSurface().canvas, { width: 1, height: 1 });
      return;
    }
    const previous = holder;
    holder = active.size === 1 ? first : undefined;
    if (previous && previous !== holder) {
      // Its pixels are on the canvas that it is about to lose.
      previous.#route();
      previous.showFrame(previous.hasFrame && !!previous.owner.drawing?.drawNow());
    }
    for (const view of active) if (view === holder ? view !== previous : !view.#isCopied) view.#route();
  }

  #route(): void {
    this.#isCopied = holder !== this;
    if (this.#isCopied) this.#copy ??= document.createElement("canvas");
    this.owner.drawing?.setOutput(this.#isCopied ? this.#copy?.getContext("2d") : undefined);
  }

  #dropCopy(): void {
    if (this.#copy) this.#copy.width = 0;
    this.#copy = undefined;
    this.#isCopied = false;
  }
}
