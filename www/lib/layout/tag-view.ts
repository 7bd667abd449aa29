// The inside of <mote-fx>.

import type { Source } from "../common/types.js";
import type { Drawing } from "../engine/engine.js";
import { type Surface, sharedSurface } from "../engine/surface.js";
import { type Look, lookOf } from "../layers/layer-state.js";
import { Outlet } from "./canvas-target.js";
import { Child, type Media } from "./child-media.js";
import { Stand } from "./shadow-layout.js";
import { attachStyledShadow } from "./styles.js";
import { View, type ViewOwner } from "./view.js";

const MAX_BLEED_PX = 1000;
const CHILD_ATTRIBUTES = ["src", "srcset", "width", "height", "poster"];

export class TagView extends View {
  readonly surface: Surface = sharedSurface();
  readonly frame: HTMLElement;
  readonly #stand: Stand;
  readonly #outlet: Outlet = new Outlet(this);
  readonly #mutations = new MutationObserver(() => this.owner.wake());
  #watched: string | undefined;
  #child: Child | undefined;
  #isFollowingChild = false;

  constructor(host: HTMLElement, owner: ViewOwner) {
    super(host, owner);
    this.#stand = new Stand(host, attachStyledShadow(host));
    this.frame = this.#stand.frame;
  }

  get drawing(): Drawing | undefined {
    return this.owner.drawing;
  }

  wake(): void {
    this.owner.wake();
  }

  override get model(): HTMLElement {
    return this.#child?.element ?? this.element;
  }

  override get isNear(): boolean {
    return this.#outlet.isNear;
  }

  override get hasFrame(): boolean {
    return !!this.frame.firstChild;
  }

  get panel(): HTMLElement {
    return this.#stand.panel;
  }

  override connect(): void {
    this.#stand.restoreStyles();
    super.connect();
    this.watchAttributes([]);
  }

  override disconnect(): void {
    super.disconnect();
    this.#mutations.disconnect();
    this.#watched = undefined;
    this.#outlet.close();
  }

  override childSource(): Source | null {
    const first = this.isCaptured ? null : this.element.firstElementChild;
    const candidate = first?.localName === "picture" ? first.querySelector("img") : first;
    const media = candidate?.matches("img,video,canvas") ? (candidate as Media) : undefined;
    if (media !== this.#child?.element) {
      this.#child?.setHidden(false);
      this.#child = media && new Child(media);
      this.observeModel();
      this.measure();
    }
    return this.isCaptured ? this.element : (media ?? null);
  }

  override childLayers(): Look[] {
    return [...this.element.querySelectorAll(":scope>mote-layer")].flatMap(
      (child) => (child as { [lookOf]?: Look })[lookOf] ?? [],
    );
  }

  override allowBleed(shortSides: number): number {
    this.bleedPx = Math.round(Math.min(shortSides * Math.min(this.box.width, this.box.height), MAX_BLEED_PX));
    return this.bleedPx;
  }

  override setActive(isActive: boolean): void {
    this.#outlet.setActive(isActive);
  }

  override watchAttributes(names: readonly string[]): void {
    if (`${names}` === this.#watched) return;
    this.#watched = `${names}`;
    const attributeFilter = [...CHILD_ATTRIBUTES, ...names];
    this.#mutations.observe(this.element, { childList: true, subtree: true, attributeFilter });
  }

  override showFrame(isDrawn: boolean): void {
    const { frame, bleedPx, hasFrame: hadFrame } = this;
    const canvas = isDrawn ? this.#outlet.canvas : undefined;
    if (canvas !== (frame.firstChild ?? undefined)) frame.replaceChildren(...(canvas ? [canvas] : []));
    if (canvas) {
      canvas.style.cssText = bleedPx ? `--bleed:${bleedPx}px` : "";
      this.#outlet.shown();
    }
    frame.classList.toggle("bleeds", !!canvas && bleedPx > 0);
    for (const element of [frame, this.#stand.beforeSlot, this.lettering?.element])
      element?.classList.toggle("drawn", !!canvas);
    if (hadFrame === !!canvas) return;
    this.#child?.setHidden(!!canvas);
    if (this.#child?.isFaded) this.measure();
  }

  protected layOut(isInSight: boolean): { width: number; height: number } {
    const child = this.#child;
    child?.setHidden(this.hasFrame);
    const size = this.#stand.layOut(child, isInSight, this.isOverlay);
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
