/** A style sheet for a tag's shadow root, beside those of its view, whose rules can be replaced. */
export class ExtraSheet {
  #sheet: CSSStyleSheet | undefined;
  #css = "";

  constructor(private readonly media = "screen") {}

  /** A move to another document drops a root's sheets, so this one is put back whenever it is missing. */
  write(root: ShadowRoot, css: string): void {
    const Sheet = root.ownerDocument.defaultView?.CSSStyleSheet;
    if (!Sheet || (!css && !this.#css)) return;
    // A sheet works only in the document that made it.
    if (!(this.#sheet instanceof Sheet)) {
      this.#sheet = new Sheet({ media: this.media });
      this.#css = "";
    }
    if (css !== this.#css) this.#sheet.replaceSync(css);
    this.#css = css;
    if (!root.adoptedStyleSheets.includes(this.#sheet))
      root.adoptedStyleSheets = [this.#sheet, ...root.adoptedStyleSheets];
  }
}
