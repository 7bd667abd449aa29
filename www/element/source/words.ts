import type { Ink } from "../../ink/index.js";
import { loadPart } from "../engine/wasm-file.js";
import { contentBox, layoutCorner, lineage } from "../geometry.js";
import { fontOf, type Lettering, letter } from "./lettering.js";
import type { Picture } from "./picture.js";

const MAX_WIDTH_PX = 4096;
const TEXT_PROPERTY = /^(-webkit-)?(font|text|letter|word|line|color|direction|paint)/;

/** The box that the picture covers, in CSS pixels, and how much larger the screen shows it. */
export interface Sheet {
  readonly box: { width: number; height: number };
  readonly scale: number;
}

/** The `text` source. It is real text in the page, which gives it its layout, its fallback and its accessible name. */
export class Words {
  readonly element: HTMLElement = document.createElement("p");
  readonly #lines = this.element.appendChild(document.createElement("span"));
  /** An unseen copy on one line, as high as the font's x. Its box changes with the font, which can arrive with no event. */
  readonly gauge: HTMLElement = this.element.appendChild(document.createElement("i"));
  #fingerprint = "";

  constructor(private readonly sheet: Sheet) {}

  setText(text: string): void {
    this.#lines.textContent = this.gauge.dataset.text = text;
  }

  /** Takes up what CSS alone cannot: words are centred unless the page aligns them. */
  restyle(): void {
    const { element } = this;
    const [, around] = lineage(element);
    element.style.textAlign = around && getComputedStyle(around).textAlign !== "start" ? "" : "center";
    // A background shows through text however transparent that is, so such text is hidden, and has a name instead.
    const isNamed = element.classList.toggle("inked", !!this.#nearest(isInked));
    Object.assign(element, { role: isNamed ? "img" : null, ariaLabel: isNamed ? element.textContent : null });
  }

  /** Changes whenever the picture would. */
  get fingerprint(): string {
    const { element } = this;
    // Off the page it has no font or box, and keeps the picture that it had.
    if (!element.isConnected) return this.#fingerprint;
    const style = getComputedStyle(this.#lines);
    const text = [...style].filter((name) => TEXT_PROPERTY.test(name)).map((name) => style.getPropertyValue(name));
    const { width, height } = getComputedStyle(this.gauge);
    const loadedFaces = [...element.ownerDocument.fonts].filter(({ status }) => status === "loaded").length;
    const inked = this.#nearest(isInked);
    const looks = [text, inked && inkOf(inked), this.#decoration()?.textDecoration];
    const box = [this.sheet.box.width, this.sheet.box.height, this.#widthPx];
    this.#fingerprint = [element.textContent, looks, loadedFaces, width, height, box].join();
    return this.#fingerprint;
  }

  async load(signal: AbortSignal): Promise<Picture> {
    const { element } = this;
    // A font that fails to load leaves the next in the list, as it does for the page.
    await element.ownerDocument.fonts.load(fontOf(getComputedStyle(element)), element.textContent).catch(() => {});
    const inked = this.#nearest(isInked);
    const ink =
      inked && (await (await loadPart("ink.js", () => import("../../ink/index.js"))).loadInk(inkOf(inked), signal));
    const inkCorner = inked && stepBetween(element, inked);
    const { width, height } = this.sheet.box;
    const [{ offsetLeft, offsetTop, ownerDocument }, { shapes, paint }] = [element, this.#letter()];

    const pictureOf = (widthPx: number, isKept: boolean): Picture => {
      const drawable = ownerDocument.createElement("canvas");
      const scale = widthPx / width || 1;
      const size = { width: Math.max(Math.round(widthPx), 1), height: Math.max(Math.round(height * scale), 1) };
      const keep = (isWanted: boolean): void => {
        if (isWanted === !!drawable.width) return;
        const context = Object.assign(drawable, isWanted ? size : { width: 0 }).getContext("2d");
        if (!isWanted || !context) return;
        context.setTransform(scale, 0, 0, scale, offsetLeft * scale, offsetTop * scale);
        if (ink && inkCorner) {
          shapes(context);
          context.globalCompositeOperation = "source-in";
          context.drawImage(ink, ...inkCorner);
          context.globalCompositeOperation = "source-over";
        }
        paint(context);
      };
      drawable.width = 0;
      keep(isKept);
      return { drawable, ...size, feed: "still", words: { keep, paint: (px) => pictureOf(px, true) } };
    };
    return pictureOf(this.#widthPx, false);
  }

  get #widthPx(): number {
    return Math.min(this.sheet.box.width * this.sheet.scale * Math.min(devicePixelRatio, 2), MAX_WIDTH_PX);
  }

  #nearest(matches: (style: CSSStyleDeclaration) => boolean): HTMLElement | undefined {
    return [...lineage(this.element)].find((each) => matches(getComputedStyle(each)));
  }

  #decoration(): CSSStyleDeclaration | undefined {
    const decorated = this.#nearest((style) => !/^(none|)$/.test(style.textDecorationLine));
    return decorated && getComputedStyle(decorated);
  }

  /** Measures a copy in the top layer, where no transform of the page reaches it. */
  #letter(): Lettering {
    const { width, height } = contentBox(this.element);
    const copy = Object.assign(this.element.cloneNode(true) as HTMLElement, { popover: "manual", className: "copy" });
    Object.assign(copy.style, { width: `${width}px`, height: `${height}px` });
    this.element.after(copy);
    if (copy.isConnected) copy.showPopover?.();
    const zoom = copy.getBoundingClientRect().width / width || 1;
    const node = copy.firstChild?.firstChild as Text;
    const lettering = letter(node, getComputedStyle(this.#lines), zoom, this.#decoration());
    copy.remove();
    return lettering;
  }
}

function isInked(style: CSSStyleDeclaration): boolean {
  return style.backgroundClip.includes("text");
}

function inkOf(element: HTMLElement): Ink {
  const style = getComputedStyle(element);
  const names = ["color", "image", "size", "position", "repeat", "blend-mode"].map((part) => `background-${part}`);
  return [
    element.offsetWidth,
    element.offsetHeight,
    names.map((name) => `${name}:${style.getPropertyValue(name)}`).join(";"),
  ];
}

function stepBetween(from: HTMLElement, to: HTMLElement): [number, number] {
  const [[fromLeft, fromTop], [toLeft, toTop]] = [layoutCorner(from), layoutCorner(to)];
  return [toLeft - fromLeft, toTop - fromTop];
}
