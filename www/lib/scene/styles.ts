// A scene's shape, its backdrop and the real text under its words. The page's own styles for the tag win over these.

import { ASPECTS, BACKDROPS, type Lines, type Scene } from "../../generated/document.js";
import { ExtraSheet } from "../dom/extra-sheet.js";
import { holdsContent } from "../layout/shadow-layout.js";
import type { View } from "../layout/view.js";
import { frameWidthIn, wordStyles } from "./words.js";

export class SceneStyles {
  readonly #sheet = new ExtraSheet();
  #root: ShadowRoot | undefined;
  #css = "";

  constructor(private readonly view: View) {}

  /** `words` give the `text` source its style. */
  write(scene: Scene | undefined, words?: Lines): void {
    const { view } = this;
    const { shadowRoot } = view.element;
    const box = scene && shadowRoot ? this.#boxRules(scene) : "";
    const css = box + (scene && words ? this.#wordRules(scene, words) : "");
    // A mounted canvas has a box for words only once it has had some.
    if (css) this.#root = shadowRoot ?? (view.panel as ShadowRoot);
    if (this.#root) this.#sheet.write(this.#root, css);
    if (css === this.#css) return;
    this.#css = css;
    view.measure();
  }

  /** An `aspect-ratio` of the tag itself would undo a size that the page gives it with `height` or `inset`. */
  #boxRules({ aspect, backdrop }: Scene): string {
    const background = `:host{background-color:${BACKDROPS[backdrop] ?? "#0000"}}`;
    if (holdsContent(this.view.element)) return background;
    // The track gives it a width where the tag is only as wide as what it holds.
    const size = `aspect-ratio:${ASPECTS[aspect]};width:100%;max-height:100%;grid-template-columns:minmax(0,100vw)`;
    // Where the page makes the tag lower, what is left over must neither scroll nor take a click.
    return `${background}:host{min-height:0;contain:layout}:host::after{content:"";display:grid;visibility:hidden;${size}}`;
  }

  #wordRules({ aspect }: Scene, words: Lines): string {
    const frameWidth = frameWidthIn(this.view.box, ASPECTS[aspect]);
    const styles = Object.entries(wordStyles(words, (size) => `${(size * frameWidth) / 100}px`));
    const place = ":host p:not(.copy){position:absolute;inset:0}";
    return `${place}:host p{white-space:pre;${styles.map((pair) => pair.join(":")).join(";")}}`;
  }
}
