// Where a widget is on the page: its box, whether that is in sight, and what shows in it.

import type { Framing, Outline } from "../../generated/types.js";
import { selfAndAncestors } from "../common/flat-tree.js";
import { isInViewport, offsetFromMiddle, screenMatrix } from "../common/geometry.js";
import type { Source } from "../common/types.js";
import { watchPage } from "../dom/page-changes.js";
import { noteClip } from "../dom/paint-ratio.js";
import type { Drawing, Place } from "../engine/drawing.js";
import type { Surface } from "../engine/surface.js";
import type { LayerState } from "../layers/layer-state.js";
import { TextSource } from "../text/text-source.js";
import { Controls } from "./controls.js";
import type { RealContent } from "./real-content.js";

/** A scale that is being animated would have the picture uploaded afresh for every frame. */
const SCALE_REST_MS = 150;

/** No event tells of a script's animation of opacity, so a widget that is transparent looks again this often. */
const OPACITY_POLL_MS = 200;

export interface ViewOwner {
  /** Something that it reads from the view may have changed. */
  readonly wake: () => void;
  readonly drawing: Drawing | undefined;
  togglePaused(): void;
}

export interface Modes {
  /** The tag's own HTML is its source. */
  readonly isCaptured: boolean;
  /** It is so too if the tag holds something other than a picture. */
  readonly capturesWords: boolean;
  readonly isOverlay: boolean;
  readonly isClipped: boolean;
  /** A layer can follow an outline. */
  readonly attaches: boolean;
  /** It may leave out what is far from the view. */
  readonly mayDrawPart: boolean;
}

export abstract class View {
  abstract readonly surface: Surface;
  readonly controls: Controls;
  /** The element that shows the drawing. */
  abstract readonly frame: HTMLElement;
  /** Where the button and the words go. */
  abstract readonly panel: ParentNode;
  /** In CSS pixels. */
  box = { width: 0, height: 0 };
  /** How much larger than that a zoom or a transform shows it. */
  scale = 1;
  /** How the page lays out the child picture. It is another object whenever it differs. */
  framing: Framing | undefined;
  /** What an effect that attaches follows. It too is another object whenever it differs. */
  outline: Outline | undefined;
  /** It is in sight, but it or something around it has `opacity: 0`. */
  isTransparent = false;
  /** A mounted canvas has none. */
  realContent: RealContent | undefined;
  protected isCaptured = false;
  protected isOverlay = false;
  /** A layer is one that can follow an outline. */
  protected attaches = false;
  protected mayDrawPart = true;
  protected isInFront = false;
  protected followsOutline = false;
  protected bleedPx = 0;
  protected textSource: TextSource | undefined;
  #isConnected = false;
  #intersects: boolean | undefined;
  #isHidden = false;
  #unwatchPage: (() => void) | undefined;
  #scaleTimer: number | undefined;
  #opacityTimer: number | undefined;
  #comingScale = 1;
  #resizes: ResizeObserver | undefined;
  readonly #intersections = new IntersectionObserver((entries) => {
    this.#intersects = entries.at(-1)?.isIntersecting;
    this.measure();
  });

  constructor(
    readonly element: HTMLElement,
    protected readonly owner: ViewOwner,
  ) {
    this.controls = new Controls(
      () => owner.togglePaused(),
      (button) => {
        this.panel.append(button);
        this.measure();
      },
    );
  }

  /** The page's element whose box the effect takes. */
  get referenceElement(): HTMLElement {
    return this.element;
  }

  /** The tag's one child, while an effect is attached to it. */
  get subject(): HTMLElement | undefined {
    return undefined;
  }

  /** What has to be hovered or clicked, if not all of the tag. */
  get triggerElement(): HTMLElement | undefined {
    return this.followsOutline || this.subject === this.referenceElement ? this.subject : undefined;
  }

  /** `undefined` until the browser has said. */
  get inSight(): boolean | undefined {
    return this.#intersects && !this.#isHidden && this.box.width * this.box.height > 0;
  }

  /** Whether it is in sight, or may well be again soon. */
  get isNear(): boolean {
    return true;
  }

  /** Whether a frame is showing. */
  get hasFrame(): boolean {
    return false;
  }

  /** Also for a move, which may be to another document. */
  connect(): void {
    this.#isConnected = true;
    this.#watchPage(false);
    this.observeReference();
  }

  disconnect(): void {
    this.#isConnected = false;
    this.#intersects = undefined;
    this.realContent?.setCopied(false);
    this.#watchPage(false);
    this.observeReference();
    clearTimeout(this.#scaleTimer);
    this.#followOpacity();
  }

  measure(): void {
    const { referenceElement } = this;
    const wasEmpty = !this.box.width;
    this.box = this.layOut(!!this.#intersects);
    if (wasEmpty && this.box.width && this.#intersects === false) {
      // It has just been shown. The observer would say so only after the next frame.
      this.#intersects = isInViewport(referenceElement);
      this.#intersections.disconnect();
      this.#intersections.observe(referenceElement);
      if (this.#intersects) this.layOut(true);
    }
    this.#isHidden = /hidden|collapse/.test(getComputedStyle(referenceElement).visibility);
    this.#followOpacity();
    this.textSource?.restyle();
    if (this.#intersects) this.#followScale(false);
    this.#watchPage(!!this.#intersects);
    this.owner.wake();
  }

  scrolled(): void {}

  setModes({ isCaptured, isOverlay, isClipped, attaches, mayDrawPart }: Modes): void {
    const isNew = isOverlay !== this.isOverlay || attaches !== this.attaches || mayDrawPart !== this.mayDrawPart;
    this.mayDrawPart = mayDrawPart;
    this.attaches = attaches;
    this.isCaptured = isCaptured;
    this.isOverlay = isOverlay;
    noteClip(this.element, isClipped);
    if (isNew) this.measure();
  }

  /** Takes up what the engine's layers ask for. */
  setNeeds(isInFront: boolean, followsOutline: boolean): void {
    const isNew = isInFront !== this.isInFront || followsOutline !== this.followsOutline;
    this.isInFront = isInFront;
    this.followsOutline = followsOutline;
    if (isNew) this.measure();
  }

  childSource(): Source | null {
    return null;
  }

  childLayers(): LayerState[] {
    return [];
  }

  /** Lays out the `text` source, or takes it away. */
  layOutTextSource(text: string | false | undefined): TextSource | undefined {
    if ((text || undefined) === this.textSource?.element.textContent) return this.textSource;
    if (text) {
      this.textSource ??= new TextSource(this);
      this.textSource.setText(text);
      // The style sheet gives colour a transition, so that a change of it is heard wherever it comes from.
      this.textSource.element.ontransitionend = this.owner.wake;
      this.panel.append(this.textSource.element);
    } else {
      this.textSource?.element.remove();
      this.textSource = undefined;
    }
    this.#observeSizes();
    this.measure();
    return this.textSource;
  }

  /** Makes room outside the box where that is possible, and returns how much in CSS pixels. */
  allowBleed(_shortSides: number): number {
    return 0;
  }

  /** Where a point of the viewport is on the drawing, and whether that is inside the box. */
  locate(x: number, y: number): { place: Place; isInside: boolean } {
    const { width, height } = this.box;
    const margin = 2 * this.bleedPx;
    const rect = (this.frame.firstElementChild ?? this.referenceElement).getBoundingClientRect();
    const offset = offsetFromMiddle(rect, x, y, screenMatrix(this.referenceElement));
    const isInside = Math.abs(offset.x) <= width / 2 && Math.abs(offset.y) <= height / 2;
    return { place: [0.5 + offset.x / (width + margin) || 0, 0.5 - offset.y / (height + margin) || 0], isInside };
  }

  /** Whether the widget is in sight and able to draw. */
  setActive(_isActive: boolean): void {}

  /** Whether the drawing is a copy of words or HTML that the tag holds. */
  setCopied(isCopied: boolean): void {
    if (this.realContent?.setCopied(isCopied)) this.measure();
  }

  /** Wakes the owner when the element or a layer in it changes one of these. */
  watchAttributes(_names: readonly string[]): void {}

  /** Shows the frame just drawn, or the fallback. */
  showFrame(_isDrawn: boolean): void {}

  /** `imageOf` gives the CSS image that shows while no frame does. */
  abstract showStandIn(imageOf: () => string, mayFade: boolean): void;

  protected abstract layOut(isInSight: boolean): { width: number; height: number };

  protected setFraming(framing: Framing | undefined): void {
    if (JSON.stringify(framing) !== JSON.stringify(this.framing)) this.framing = framing;
  }

  protected setOutline(outline: Outline | undefined): void {
    if (JSON.stringify(outline) !== JSON.stringify(this.outline)) this.outline = outline;
  }

  protected observeReference(): void {
    this.#intersections.disconnect();
    if (this.#isConnected) this.#intersections.observe(this.referenceElement);
    this.#observeSizes();
  }

  #observeSizes(): void {
    this.#resizes?.disconnect();
    // One from another window would report loops.
    const Observer = this.element.ownerDocument.defaultView?.ResizeObserver;
    if (!this.#isConnected || !Observer) return;
    this.#resizes = new Observer(() => this.#resized());
    for (const element of [
      this.element,
      this.referenceElement,
      this.subject,
      this.textSource?.fontProbe,
      this.realContent?.probe,
    ])
      if (element) this.#resizes.observe(element);
  }

  #resized(): void {
    const before = this.box;
    this.measure();
    if (this.box.width >= before.width && this.box.height >= before.height) return;
    // While our box was still too large it may have caused a scrollbar. To hear that go would be reported as a loop.
    this.#resizes?.disconnect();
    setTimeout(() => this.#observeSizes());
  }

  #watchPage(isWanted: boolean): void {
    if (isWanted === !!this.#unwatchPage) return;
    this.#unwatchPage?.();
    this.#unwatchPage = isWanted ? watchPage(this) : undefined;
  }

  #followOpacity(): void {
    clearTimeout(this.#opacityTimer);
    const wasTransparent = this.isTransparent;
    this.isTransparent = !!this.#intersects && isTransparent(this.element);
    if (this.isTransparent) this.#opacityTimer = window.setTimeout(() => this.#followOpacity(), OPACITY_POLL_MS);
    if (this.isTransparent !== wasTransparent) this.owner.wake();
  }

  #followScale(hasRested: boolean): void {
    const { a, b, c, d } = screenMatrix(this.referenceElement);
    const scale = Math.round(Math.max(Math.hypot(a, b), Math.hypot(c, d), 1) * 100) / 100;
    const isFirstSight = !this.#unwatchPage;
    const isSteady = scale === this.#comingScale;
    this.#comingScale = scale;
    if (isFirstSight || (hasRested && isSteady)) this.scale = scale;
    if (isSteady && !hasRested) return;
    clearTimeout(this.#scaleTimer);
    if (scale === this.scale) this.owner.wake();
    else this.#scaleTimer = window.setTimeout(() => this.#followScale(true), SCALE_REST_MS);
  }
}

function isTransparent(element: Element): boolean {
  // Opacity does nothing to an element that has no box, such as a slot.
  const hides = ({ opacity, display }: CSSStyleDeclaration): boolean => opacity === "0" && display !== "contents";
  return [...selfAndAncestors(element)].some((each) => hides(getComputedStyle(each)));
}
