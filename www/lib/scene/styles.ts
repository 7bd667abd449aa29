// A scene's shape, its backdrop and the setting of its words. The page's own styles for the tag win over these.

import { ASPECTS, BACKDROPS, type Lines, type Scene } from "../../generated/document.js";
import { ExtraSheet } from "../dom/extra-sheet.js";
import { holdsContent } from "../layout/shadow-layout.js";
import type { View } from "../layout/view.js";
import { wordStyles } from "./words.js";

export function wordCss(words: Lines): string {
  const styles = wordStyles(words, (size) => `calc(${size}*var(--frame-unit))`);
  return Object.entries(styles)
    .map((pair) => pair.join(":"))
    .join(";");
}

export class SceneStyles {
  readonly #sheet = new ExtraSheet();
  #root: ShadowRoot | undefined;
  #css = "";

  constructor(private readonly view: View) {}

  /** `words` is given if any show: the CSS of the `text` source, or nothing for steps, which have their own. */
  write(scene: Scene | undefined, words?: string): void {
    const { view } = this;
    const { shadowRoot } = view.element;
    const box = scene && shadowRoot ? this.#boxRules(scene) : "";
    const css = box + (scene && words !== undefined ? this.#wordRules(scene, words) : "");
    // A mounted canvas has a box for words only once it has had some.
    if (css) this.#root = shadowRoot ?? (view.panel as ShadowRoot);
    if (this.#root) this.#sheet.write(this.#root, css);
    if (css === this.#css) return;
    this.#css = css;
    view.measure();
  }

  /** An `aspect-ratio` of the tag itself would undo a size that the page gives it with `height` or `inset`. */
  #boxRules({ aspect, backdrop }: Scene): string {
    const background = `:host{background:${BACKDROPS[backdrop] ?? "none"}}`;
    if (holdsContent(this.view.element)) return background;
    // The track gives it a width where the tag is only as wide as what it holds.
    const size = `aspect-ratio:${ASPECTS[aspect]};width:100%;max-height:100%;grid-template-columns:minmax(0,100vw)`;
    return `${background}:host::after{content:"";display:grid;${size}}`;
  }

  /** In a box of another shape, words are as large as in the largest frame of the scene's shape that fits it. */
  #wordRules({ aspect }: Scene, words: string): string {
    const { width, height } = this.view.box;
    const frameWidth = Math.min(width, (height + 1) * ASPECTS[aspect]);
    const place = ":host p:not(.copy){position:absolute;inset:0}";
    return `${place}:host p{--frame-unit:${frameWidth / 100}px;white-space:pre;${words}}`;
  }
}
