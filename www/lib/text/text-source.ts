import { failure, notDisplayed } from "../common/errors.js";
import { languageOf, selfAndAncestors, textBackgroundOwner } from "../common/flat-tree.js";
import { contentBox } from "../common/geometry.js";
import { MAX_TEXT_LENGTH } from "../common/limits.js";
import { hasForcedColors } from "../dom/page-state.js";
import type { OwnSource, Picture } from "../pictures/picture.js";
import { fontOf, layOutText } from "./draw-text.js";
import { paintedPicture, paintedWidth } from "./painted-picture.js";
import { type DecorateText, prepare } from "./text-effects.js";

const TEXT_PROPERTY = /^(-webkit-)?(font|text|letter|word|line|color|direction|paint)/;

/** The box that the picture covers, in CSS pixels, and how much larger the screen shows it. */
export interface TextArea {
  readonly element: Element;
  readonly box: { width: number; height: number };
  readonly scale: number;
}

/** The `text` source. It is real text in the page, which gives it its layout, its fallback and its accessible name. */
export class TextSource implements OwnSource {
  readonly element: HTMLElement = document.createElement("p");
  readonly #lines = this.element.appendChild(document.createElement("span"));
  /** An unseen copy on one line, as high as the font's x. Its box changes with the font, which can arrive with no event. */
  readonly fontProbe: HTMLElement = this.element.appendChild(document.createElement("i"));
  #fingerprint = "";

  constructor(private readonly area: TextArea) {}

  setText(text: string): void {
    this.#lines.textContent = text;
    this.fontProbe.dataset.text = text.slice(0, MAX_TEXT_LENGTH);
  }

  /** Takes up what CSS alone cannot: words are centred unless the page aligns them. */
  restyle(): void {
    const { element } = this;
    const [, around] = selfAndAncestors(element);
    element.style.textAlign = around && getComputedStyle(around).textAlign !== "start" ? "" : "center";
    // A background shows through text however transparent that is, so such text is hidden, and has a name instead.
    const isNamed = element.classList.toggle("inked", !!this.#backgroundOwner);
    Object.assign(element, { role: isNamed ? "img" : null, ariaLabel: isNamed ? element.textContent : null });
  }

  get fingerprint(): string {
    const { element } = this;
    // Off the page it has no font or box, and keeps the picture that it had.
    if (!element.isConnected) return this.#fingerprint;
    const style = getComputedStyle(this.#lines);
    const text = [...style].filter((name) => TEXT_PROPERTY.test(name)).map((name) => style.getPropertyValue(name));
    const { width, height } = getComputedStyle(this.fontProbe);
    const loadedFaces = [...element.ownerDocument.fonts].filter(({ status }) => status === "loaded").length;
    const box = [this.area.box.width, this.area.box.height, this.#widthPx];
    this.#fingerprint = [
      element.textContent,
      languageOf(element),
      text,
      this.#decorations,
      loadedFaces,
      width,
      height,
      box,
    ].join();
    return this.#fingerprint;
  }

  async toPicture(signal: AbortSignal): Promise<Picture> {
    const { element } = this;
    const { length } = element.textContent;
    if (length > MAX_TEXT_LENGTH)
      throw failure("limit", `The text has ${length} characters, past the limit of ${MAX_TEXT_LENGTH}.`);
    // A font that fails to load leaves the next in the list, as it does for the page.
    await element.ownerDocument.fonts.load(fontOf(getComputedStyle(element)), element.textContent).catch(() => {});
    const decorateText =
      this.#decorations && this.#isDisplayed ? await prepare(element, this.#backgroundOwner, signal) : undefined;
    const { width, height } = this.area.box;
    if (!this.#isDisplayed) throw notDisplayed("The text", () => this.#isDisplayed);
    const { offsetLeft, offsetTop, ownerDocument } = element;
    const paint = this.#layOutText(decorateText);
    return paintedPicture(ownerDocument, { width, height }, this.#widthPx, (context) => {
      context.translate(offsetLeft, offsetTop);
      paint(context);
    });
  }

  get #isDisplayed(): boolean {
    // In a closed <details> it has a box, but a copy of it would get none.
    const isRendered = this.element.checkVisibility?.() ?? this.element.getClientRects().length > 0;
    return isRendered && this.area.box.width * this.area.box.height > 0;
  }

  get #widthPx(): number {
    return paintedWidth(this.area.box.width * this.area.scale, this.area.element);
  }

  get #backgroundOwner(): HTMLElement | undefined {
    return textBackgroundOwner(this.element);
  }

  /** Empty for plain text. */
  get #decorations(): string {
    const backgroundOwner = this.#backgroundOwner;
    const own = [...selfAndAncestors(this.element)].map((each) => {
      const { textDecoration, textDecorationLine, textShadow, webkitTextStrokeWidth, background, width, height } =
        getComputedStyle(each);
      const isPlain =
        /^(none|0px)*$/.test(textDecorationLine + textShadow + webkitTextStrokeWidth) && each !== backgroundOwner;
      return isPlain ? "" : textDecoration + background + width + height;
    });
    return own.join("");
  }

  /** Measures a copy in the top layer, where no transform of the page reaches it. */
  #layOutText(decorateText: DecorateText | undefined): (context: CanvasRenderingContext2D) => void {
    const { width, height } = contentBox(this.element);
    const copy = Object.assign(this.element.cloneNode(true) as HTMLElement, { popover: "manual", className: "copy" });
    Object.assign(copy.style, { width: `${width}px`, height: `${height}px` });
    this.element.after(copy);
    if (copy.isConnected) copy.showPopover?.();
    const zoom = copy.getBoundingClientRect().width / width || 1;
    const node = copy.firstChild?.firstChild as Text;
    const style = getComputedStyle(this.#lines);
    const write = layOutText(node, style, zoom);
    const fillStyle = hasForcedColors() ? style.color : style.webkitTextFillColor;
    const paint = decorateText?.(node, style, zoom, write);
    copy.remove();
    return paint ?? ((context) => write(Object.assign(context, { fillStyle })));
  }
}
