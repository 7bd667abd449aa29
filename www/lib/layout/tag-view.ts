// The inside of <mote-fx>.

import type { Outline } from "../../generated/types.js";
import type { Source } from "../common/types.js";
import { moving } from "../dom/measure-queue.js";
import { isPrinting } from "../dom/page-state.js";
import type { Drawing } from "../engine/drawing.js";
import { type Surface, sharedSurface } from "../engine/surface.js";
import { type LayerState, layerStateOf } from "../layers/layer-state.js";
import { Attachment } from "./attachment.js";
import { CanvasTarget } from "./canvas-target.js";
import { ChildMedia, type Media } from "./child-media.js";
import { isLong } from "./near-view.js";
import { outlineOf } from "./outline.js";
import { RealContent } from "./real-content.js";
import { holdsContent, ShadowLayout } from "./shadow-layout.js";
import { StandInSheet } from "./stand-in-sheet.js";
import { attachStyledShadow } from "./styles.js";
import { type Modes, View, type ViewOwner } from "./view.js";

const MAX_BLEED_PX = 1000;
const CHILD_ATTRIBUTES = ["src", "srcset", "width", "height", "poster"];

export class TagView extends View {
  readonly surface: Surface = sharedSurface();
  readonly frame: HTMLElement;
  override readonly realContent: RealContent = new RealContent(this.element, () => this.measure());
  readonly #attachment: Attachment;
  readonly #shadowLayout: ShadowLayout;
  readonly #standIn: StandInSheet;
  readonly #canvasTarget: CanvasTarget = new CanvasTarget(this);
  readonly #mutations = new MutationObserver((records) => {
    const first = this.element.firstElementChild;
    if (first !== this.#firstChild || records.some((record) => concernsWidget(record, first))) this.owner.wake();
  });
  #firstChild: Element | null = null;
  #watched: string | undefined;
  #child: ChildMedia | undefined;
  #isSticky = false;

  constructor(host: HTMLElement, owner: ViewOwner) {
    super(host, owner);
    const root = attachStyledShadow(host);
    this.#attachment = new Attachment(host, root);
    this.#shadowLayout = new ShadowLayout(host, root, this.#attachment);
    this.frame = this.#shadowLayout.frame;
    this.#standIn = new StandInSheet(host, this.frame);
  }

  get drawing(): Drawing | undefined {
    return this.owner.drawing;
  }

  wake(): void {
    this.owner.wake();
  }

  override get referenceElement(): HTMLElement {
    return this.#child?.element ?? ((this.#attachment.isLoose && this.subject) || this.element);
  }

  override get subject(): HTMLElement | undefined {
    return this.#attachment.subject;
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
    this.#standIn.show("");
  }

  override scrolled(): void {
    if (this.#isSticky) moving.add([this]);
    this.#canvasTarget.scrolled();
  }

  override setModes(modes: Modes): void {
    const hasWords = modes.capturesWords && !firstMedia(this.element) && holdsContent(this.element);
    super.setModes({ ...modes, isCaptured: modes.isCaptured || hasWords });
  }

  override childSource(): Source | null {
    this.#firstChild = this.element.firstElementChild;
    const media = this.isCaptured ? undefined : firstMedia(this.element);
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
    // Outside an overlay there is nothing to be seen.
    const mostPx = this.isOverlay ? 0 : MAX_BLEED_PX;
    this.bleedPx = Math.round(Math.min(shortSides * Math.min(this.box.width, this.box.height), mostPx));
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
    this.#hideRealContent();
    if (hadFrame === !!canvas) return;
    this.#child?.setHidden(this.#standsIn);
    if (this.#child?.isFaded) this.measure();
  }

  showStandIn(imageOf: () => string, mayFade: boolean): void {
    // Real content goes the moment that there is a frame, so that frame must be whole.
    if (this.hasFrame) this.#standIn.cover(mayFade && !this.#child && !this.realContent.isCopied);
    else this.#standIn.show(this.#child ? "" : imageOf());
  }

  protected layOut(isInSight: boolean): { width: number; height: number } {
    const child = this.#child;
    this.realContent.update(child?.element);
    this.#hideRealContent();
    child?.setHidden(this.#standsIn);
    // Whatever is measured for paper would be wrong for the screen.
    if (isPrinting()) return this.box;
    this.#followSubject();
    const { isOverlay, isInFront, followsOutline } = this;
    // An outline is measured against our box, and a snapshot needs it out of sight too.
    const size = this.#shadowLayout.layOut(child, isInSight || this.attaches, { isOverlay, isInFront, followsOutline });
    this.setOutline(this.attaches ? this.#measureOutline() : undefined);
    this.setFraming(child?.framing(size));
    this.#canvasTarget.setLong(this.mayDrawPart && isLong(this.referenceElement, size));
    this.#isSticky = !!child && getComputedStyle(child.element).position === "sticky";
    if (isInSight && this.#shadowLayout.needsFollowing) moving.add([this]);
    return size;
  }

  #followSubject(): void {
    const { subject, referenceElement } = this;
    this.#attachment.update(
      this.attaches && !this.#child && !this.isCaptured && !this.isOverlay && !this.element.hasAttribute("sequence"),
    );
    if (subject !== this.subject || referenceElement !== this.referenceElement) this.observeReference();
  }

  #measureOutline(): Outline | undefined {
    const isElement = !this.#child && holdsContent(this.element);
    return outlineOf(this.subject ?? this.referenceElement, this.frame, isElement);
  }

  /** The drawing shows in place of the real content. */
  get #standsIn(): boolean {
    return this.hasFrame && !this.realContent.isAlone;
  }

  #hideRealContent(): void {
    const { beforeSlot } = this.#shadowLayout;
    const { isAlone, isInUse } = this.realContent;
    for (const element of [this.frame, this.textSource?.element]) element?.classList.toggle("drawn", this.#standsIn);
    beforeSlot.classList.toggle("drawn", this.#standsIn && !isInUse);
    beforeSlot.classList.toggle("unseen", isAlone);
  }
}

function firstMedia({ firstElementChild: first }: Element): Media | undefined {
  const candidate = first?.localName === "picture" ? first.querySelector("img") : first;
  return candidate?.matches("img,video,canvas") ? (candidate as Media) : undefined;
}

/** A change of a parameter, a layer or the picture, and not of whatever else the tag holds. */
function concernsWidget(
  { target, attributeName, addedNodes, removedNodes }: MutationRecord,
  first: Element | null,
): boolean {
  const changed = attributeName ? [target] : [...addedNodes, ...removedNodes];
  const isInPicture = !!first?.matches("img,picture,video,canvas") && first.contains(target);
  return isInPicture || changed.some(({ nodeName }) => nodeName.startsWith("MOTE-"));
}
