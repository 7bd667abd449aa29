// The inside of <mote-fx>.

import type { Source } from "../common/types.js";
import type { Drawing } from "../engine/drawing.js";
import { type Surface, sharedSurface } from "../engine/surface.js";
import { type LayerState, layerStateOf } from "../layers/layer-state.js";
import { CanvasTarget } from "./canvas-target.js";
import { ChildMedia, type Media } from "./child-media.js";
import { ShadowLayout } from "./shadow-layout.js";
import { attachStyledShadow } from "./styles.js";
import { View, type ViewOwner } from "./view.js";

const MAX_BLEED_PX = 1000;
const CHILD_ATTRIBUTES = ["src", "srcset", "width", "height", "poster"];

export class TagView extends View {
  readonly surface: Surface = sharedSurface();
  readonly frame: HTMLElement;
  readonly #shadowLayout: ShadowLayout;
  readonly #canvasTarget: CanvasTarget = new CanvasTarget(this);
  readonly #mutations = new MutationObserver(() => this.owner.wake());
  #watched: string | undefined;
  #child: ChildMedia | undefined;
  #isFollowingChild = false;

  constructor(host: HTMLElement, owner: ViewOwner) {
    super(host, owner);
    this.#shadowLayout = new ShadowLayout(host, attachStyledShadow(host));
    this.frame = this.#shadowLayout.frame;
  }

  get drawing(): Drawing | undefined {
    return this.owner.drawing;
  }

  wake(): void {
    this.owner.wake();
  }

  override get referenceElement(): HTMLElement {
    return this.#child?.element ?? this.element;
  }

  override get isNear(): boolean {
    return this.#canvasTarget.isNear;
  }

  override get hasFrame(): boolean {
    return !!this.frame.firstChild;
  }

  get panel(): HTMLElement {
    return this.#shadowLayout.panel;
  }

  override connect(): void {
    this.#shadowLayout.restoreStyles();
    super.connect();
    this.watchAttributes([]);
  }

  override disconnect(): void {
    super.disconnect();
    this.#mutations.disconnect();
    this.#watched = undefined;
    this.#canvasTarget.close();
  }

  override childSource(): Source | null {
    const first = this.isCaptured ? null : this.element.firstElementChild;
    const candidate = first?.localName === "picture" ? first.querySelector("img") : first;
    const media = candidate?.matches("img,video,canvas") ? (candidate as Media) : undefined;
    if (media !== this.#child?.element) {
      this.#child?.setHidden(false);
      this.#child = media && new ChildMedia(media);
      this.observeReference();
      this.measure();
    }
    return this.isCaptured ? this.element : (media ?? null);
  }

  override childLayers(): LayerState[] {
    return [...this.element.querySelectorAll(":scope>mote-layer")].flatMap(
      (child) => (child as { [layerStateOf]?: LayerState })[layerStateOf] ?? [],
    );
  }

  override allowBleed(shortSides: number): number {
    this.bleedPx = Math.round(Math.min(shortSides * Math.min(this.box.width, this.box.height), MAX_BLEED_PX));
    return this.bleedPx;
  }

  override setActive(isActive: boolean): void {
    this.#canvasTarget.setActive(isActive);
  }

  override watchAttributes(names: readonly string[]): void {
    if (`${names}` === this.#watched) return;
    this.#watched = `${names}`;
    const attributeFilter = [...CHILD_ATTRIBUTES, ...names];
    this.#mutations.observe(this.element, { childList: true, subtree: true, attributeFilter });
  }

  override showFrame(isDrawn: boolean): void {
    const { frame, bleedPx, hasFrame: hadFrame } = this;
    const canvas = isDrawn ? this.#canvasTarget.canvas : undefined;
    if (canvas !== (frame.firstChild ?? undefined)) frame.replaceChildren(...(canvas ? [canvas] : []));
    if (canvas) {
      canvas.style.cssText = bleedPx ? `--bleed:${bleedPx}px` : "";
      this.#canvasTarget.shown();
    }
    frame.classList.toggle("bleeds", !!canvas && bleedPx > 0);
    for (const element of [frame, this.#shadowLayout.beforeSlot, this.textSource?.element])
      element?.classList.toggle("drawn", !!canvas);
    if (hadFrame === !!canvas) return;
    this.#child?.setHidden(!!canvas);
    if (this.#child?.isFaded) this.measure();
  }

  protected layOut(isInSight: boolean): { width: number; height: number } {
    const child = this.#child;
    child?.setHidden(this.hasFrame);
    const size = this.#shadowLayout.layOut(child, isInSight, this.isOverlay);
    this.setFraming(child?.framing(size));
    this.isSticky = !!child && getComputedStyle(child.element).position === "sticky";
    if (isInSight && !this.#isFollowingChild && child?.isMoving) {
      this.#isFollowingChild = true;
      requestAnimationFrame(() => {
        this.#isFollowingChild = false;
        this.measure();
      });
    }
    return size;
  }
}
