import { fontOf, paintElement } from "./paint.js";
import { Feed, type Picture } from "./picture.js";

/** The `text` source. It is real text in the page, which gives it its layout, its fallback and its accessible name. */
export class Words {
  readonly element: HTMLElement = document.createElement("p");

  /** Its box changes with the font, which can arrive with no event. */
  readonly lines: HTMLElement = this.element.appendChild(document.createElement("span"));
  #fingerprint = "";

  /** `frame` is the element whose box the picture covers. */
  constructor(private readonly frame: HTMLElement) {}

  /** Changes whenever the picture would. */
  get fingerprint(): string {
    const { element, frame } = this;
    // Off the page it has no font or box, and keeps the picture that it had.
    if (!element.isConnected) return this.#fingerprint;
    const style = getComputedStyle(element);
    const [text, font] = [element.textContent ?? "", fontOf(style)];
    const hasFont = document.fonts.check(font, text);
    this.#fingerprint = [
      text,
      font,
      hasFont,
      style.color,
      frame.clientWidth,
      frame.clientHeight,
      this.lines.offsetWidth,
      devicePixelRatio,
    ].join();
    return this.#fingerprint;
  }

  async load(): Promise<Picture> {
    // A font that fails to load leaves the next in the list, as it does for the page.
    await document.fonts.load(fontOf(getComputedStyle(this.element)), this.element.textContent ?? "").catch(() => {});
    return this.paint(Math.min(this.frame.clientWidth * Math.min(devicePixelRatio, 2), 4096));
  }

  paint(widthPx: number): Picture {
    const drawable = paintElement(this.element, this.frame.getBoundingClientRect(), widthPx);
    return { drawable, width: drawable.width, height: drawable.height, feed: Feed.Still, words: this };
  }
}
