// Shows a stand-in as a tag's background, under any that the page gives it, and fades the first frame in over that.

import { ExtraSheet } from "../dom/extra-sheet.js";
import { STAND_IN_PROPERTY } from "../stand-in/stand-in.js";

const FADE_MS = 300;

export class StandInSheet {
  readonly #sheet = new ExtraSheet();
  #isCovered = false;
  #fade: Animation | undefined;

  constructor(
    private readonly host: HTMLElement,
    private readonly frame: HTMLElement,
  ) {}

  /** With no image, the one that the tag's inline style may have stays. */
  show(image: string): void {
    this.#isCovered = false;
    this.#fade?.cancel();
    const placing = image.startsWith("url") ? "background-size:cover;background-position:center" : "";
    this.#write(image && `${STAND_IN_PROPERTY}:${image};background-image:var(${STAND_IN_PROPERTY});${placing}`);
  }

  /** A frame shows. Without `mayFade` it shows whole at once, even if it had begun to fade in. */
  cover(mayFade: boolean): void {
    if (!this.#isCovered && mayFade && getComputedStyle(this.host).backgroundImage !== "none") {
      this.#fade = this.frame.animate({ opacity: [0, 1] }, { duration: FADE_MS, easing: "ease-out" });
      this.#fade.onfinish = () => this.#isCovered && this.cover(false);
    }
    this.#isCovered = true;
    if (!mayFade) this.#fade?.cancel();
    if (this.#fade?.playState !== "running") this.#write(`${STAND_IN_PROPERTY}:none`);
  }

  #write(declarations: string): void {
    this.#sheet.write(this.host.shadowRoot as ShadowRoot, declarations && `:host{${declarations}}`);
  }
}
