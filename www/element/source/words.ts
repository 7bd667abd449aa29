import { fontOf, paintElement } from "./paint.js";
import type { Picture } from "./picture.js";

/** The `text` source. It is real text in the page, which gives it its layout, its fallback and its accessible name. */
export class Words {
  readonly element: HTMLElement = document.createElement("p");
  readonly #lines = this.element.appendChild(document.createElement("span"));
  /** An unseen copy on one line, as high as the font's x. Its box changes with the font, which can arrive with no event. */
  readonly gauge: HTMLElement = this.element.appendChild(document.createElement("i"));
  #fingerprint = "";

  /** `frame` is the element whose box the picture covers. */
  constructor(private readonly frame: HTMLElement) {}

  setText(text: string): void {
    this.#lines.textContent = this.gauge.dataset.text = text;
  }

  /** Changes whenever the picture would. */
  get fingerprint(): string {
    const { element, frame } = this;
    // Off the page it has no font or box, and keeps the picture that it had.
    if (!element.isConnected) return this.#fingerprint;
    const style = getComputedStyle(element);
    const { width, height } = getComputedStyle(this.gauge);
    const loadedFaces = [...document.fonts].filter(({ status }) => status === "loaded").length;
    const font = [fontOf(style), loadedFaces, width, height];
    const box = [frame.clientWidth, frame.clientHeight, devicePixelRatio];
    this.#fingerprint = [element.textContent, style.color, font, box].join();
    return this.#fingerprint;
  }

  async load(): Promise<Picture> {
    // A font that fails to load leaves the next in the list, as it does for the page.
    await document.fonts.load(fontOf(getComputedStyle(this.element)), this.element.textContent ?? "").catch(() => {});
    return this.paint(Math.min(this.frame.clientWidth * Math.min(devicePixelRatio, 2), 4096));
  }

  paint(widthPx: number): Picture {
    const drawable = paintElement(this.element, this.frame.getBoundingClientRect(), widthPx);
    return { drawable, width: drawable.width, height: drawable.height, feed: "still", words: this };
  }
}
