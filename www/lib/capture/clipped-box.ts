// A box that is scrolled, or partly out of view. Its copy has only the children that show, each pinned where it is.

import { childrenOf, isElement, isText } from "../common/flat-tree.js";
import { pxOf } from "../common/geometry.js";
import { cornerIn, isHtml, px, rectIn, sizeOf } from "./boxes.js";
import { contentIn, floatStandIns } from "./floats.js";
import { type Lines, linesInView } from "./lines.js";
import { grown, touches } from "./rectangles.js";

/** Room for shadows, and for what pokes out of a box. */
const SLACK_PX = 80;
const PINNED =
  "grid-area:1/1;place-self:start;float:none;inset:auto;min-width:0;max-width:none;min-height:0;max-height:none;order:0";

/** A block, or some things in a line that follow one another. */
interface Item {
  readonly nodes: readonly Node[];
  /** Their `rect` is in the box's own pixels. */
  readonly lines?: Lines;
}

export class ClippedBox {
  /** What is left out. */
  readonly dropped = new Set<Node>();
  /** What is left of each text node that is cut short. */
  readonly texts = new Map<Node, string>();
  readonly #items: Item[] = [];
  #holdsFloat = false;

  /**
   * Nothing if all of it shows as it is laid out. `view` is the part of the screen that its content can show in, and
   * `around` are the clipped boxes that it lies in.
   */
  static of(
    element: HTMLElement,
    children: readonly Node[],
    view: DOMRect,
    around: readonly ClippedBox[],
  ): ClippedBox | undefined {
    const { display, overflow } = getComputedStyle(element);
    if (
      !isHtml(element) ||
      /^(inline|contents|table-row)$/.test(display) ||
      element.matches("input,textarea,select,select *")
    )
      return;
    const room = grown(view, SLACK_PX);
    const rect = element.getBoundingClientRect();
    const overflows = overflow !== "visible" && element.scrollHeight > element.clientHeight + SLACK_PX;
    const isScrolled = (element.scrollTop || element.scrollLeft) && element !== element.ownerDocument.scrollingElement;
    const isWide =
      overflow !== "visible" && children.length > 20 && element.scrollWidth > element.clientWidth + SLACK_PX;
    const mayHide = isScrolled || overflows || isWide || rect.top < room.top || rect.bottom > room.bottom;
    if (!mayHide) return;
    const clippedBox = new ClippedBox(element, children, room);
    // A pinned box would move out of a float's way, so those between the two are pinned as well.
    const hasFloat = [...around, clippedBox].some((each) => each.#holdsFloat);
    return isScrolled || hasFloat || clippedBox.#hidesSome ? clippedBox : undefined;
  }

  private constructor(
    private readonly element: HTMLElement,
    children: readonly Node[],
    room: DOMRect,
  ) {
    let run: Node[] = [];
    const endRun = (): void => {
      const lines = run.some((node) => isElement(node) || node.textContent?.trim())
        ? linesInView(run, room)
        : undefined;
      if (lines) this.#items.push({ nodes: run, lines: { ...lines, rect: rectIn(element, lines.rect) } });
      for (const node of run) this.#trim(node, lines);
      run = [];
    };
    for (const child of children) {
      const display = isElement(child) ? getComputedStyle(child).display : "inline";
      if (display === "none") continue;
      if (/^(inline|contents|ruby|math)/.test(display)) {
        run.push(child);
        continue;
      }
      endRun();
      this.#addBlock(child as Element, room);
    }
    endRun();
  }

  get #hidesSome(): boolean {
    const isCut = ([node, text]: [Node, string]): boolean => text.trim() !== node.textContent?.trim();
    return [...this.dropped].some((node) => isElement(node) || node.textContent?.trim()) || [...this.texts].some(isCut);
  }

  /** `copies` has the copy of each child that was kept, and `floats` are all that have been copied so far. */
  pin(copy: HTMLElement, copies: ReadonlyMap<Node, Node>, floats: readonly HTMLElement[]): void {
    const { element } = this;
    const style = getComputedStyle(element);
    if (/^(inline-)?table($|-.*group)/.test(style.display)) {
      this.#spaceRows(copy, copies);
      return;
    }
    const [width, height] = sizeOf(element);
    const display = style.display.startsWith("inline") ? "inline-grid" : "grid";
    addStyles(copy, `box-sizing:border-box;width:${width}px;height:${height}px`);
    // A cell has to stay a cell, and an item of a list keeps its marker.
    const grid = /table-cell|list-item/.test(style.display) ? document.createElement("div") : copy;
    if (grid !== copy) {
      grid.append(...copy.childNodes);
      copy.append(grid);
      addStyles(copy, "vertical-align:top");
    }
    addStyles(grid, `display:${display};grid:100%/100%;gap:0;place-content:normal`);
    const [insetLeft, insetTop] = ["left", "top"].map(
      (side) => pxOf(style, `border-${side}-width`) + pxOf(style, `padding-${side}`),
    ) as [number, number];
    const pinned = (left: number, top: number, across: number): string => {
      const right = width - left - across - pxOf(style, "border-right-width") - pxOf(style, "padding-right");
      return `${PINNED};margin:${top - insetTop}px ${right}px 0 ${left - insetLeft}px`;
    };
    for (const { nodes, lines } of this.#items) {
      const before = floats.filter(
        (float) => float.compareDocumentPosition(nodes[0] as Node) === Node.DOCUMENT_POSITION_FOLLOWING,
      );
      if (lines) {
        const kept = nodes.flatMap((node) => copies.get(node) ?? []) as ChildNode[];
        const box = document.createElement("div");
        const [left, top, across] = this.#placeOf(nodes, lines, insetLeft);
        kept[0]?.before(box);
        box.append(...floatStandIns(before, element, new DOMRect(left, top, across, Infinity)), ...kept);
        addStyles(
          box,
          `${pinned(left, top, across)};width:${across}px;text-indent:${element.scrollTop ? 0 : style.textIndent}`,
        );
      } else {
        pinBlock(element, nodes[0] as HTMLElement, copies, pinned, before);
      }
    }
  }

  #addBlock(block: Element, room: DOMRect): void {
    const rect = block.getBoundingClientRect();
    const { float, overflowY } = getComputedStyle(block);
    // A picture that floats in one paragraph may hang down beside the next.
    const bottom = block.firstElementChild && overflowY === "visible" ? lowestIn(block, rect) : rect.bottom;
    const hangsOut = bottom > rect.bottom + 1;
    if (hangsOut) rect.height = bottom - rect.top;
    if (touches(rect, room)) {
      this.#items.push({ nodes: [block] });
      this.#holdsFloat ||= hangsOut || float !== "none";
    } else {
      this.dropped.add(block);
    }
  }

  #trim(node: Node, lines: Lines | undefined): void {
    const text = lines?.kept.get(node);
    if (!lines?.kept.has(node)) this.dropped.add(node);
    else if (text !== undefined) this.texts.set(node, text);
    else if (isElement(node) && !node.matches("svg,select,textarea,video"))
      for (const child of childrenOf(node)) this.#trim(child, lines);
  }

  /** The left, top and width of the box that some lines are in. */
  #placeOf(nodes: readonly Node[], { first, rect }: Lines, insetLeft: number): [number, number, number] {
    const { element } = this;
    const style = getComputedStyle(element);
    const { x, y, height } = rect;
    const holder = isText(first) ? first.parentElement : first.nodeName === "BR" ? element : undefined;
    const lineHeight = px(getComputedStyle(holder ?? element).lineHeight);
    const top = holder
      ? y - Math.floor(lineHeight && (lineHeight - height) / 2)
      : y - px(getComputedStyle(first as Element).marginTop);
    if (!/flex|grid/.test(style.display))
      return [
        insetLeft - element.scrollLeft,
        top,
        element.clientWidth - px(style.paddingLeft) - px(style.paddingRight),
      ];
    // In a row or a grid, bare text is an item of its own.
    const range = document.createRange();
    range.selectNodeContents(nodes.find(isText) ?? first);
    return [x, top, Math.ceil(rectIn(element, range.getBoundingClientRect()).width)];
  }

  /** A table has to lay its own rows out, so empty ones stand in for those that are left out. */
  #spaceRows(copy: HTMLElement, copies: ReadonlyMap<Node, Node>): void {
    const { element } = this;
    const spacing = getComputedStyle(element);
    const spacingPx = spacing.borderCollapse === "collapse" ? 0 : px(spacing.borderSpacing.split(" ").at(-1) ?? "");
    const rows = [...element.children].filter((row) => row.getClientRects().length && row.localName !== "colgroup");
    const space = (from: Element | undefined, to: Element | undefined): Node[] => {
      if (!from || !to || !this.dropped.has(from)) return [];
      const heightPx =
        rectIn(element, to.getBoundingClientRect()).bottom - rectIn(element, from.getBoundingClientRect()).top;
      const row = document.createElement("tr");
      row.style.height = `${Math.max(heightPx, spacingPx)}px`;
      return [row];
    };
    const first = rows.findIndex((row) => copies.has(row));
    const last = rows.findLastIndex((row) => copies.has(row));
    copy.style.height = "auto";
    copy.prepend(...space(rows[0], rows[first - 1]));
    copy.append(...space(rows[last + 1], rows.at(-1)));
  }
}

/** WebKit leaves floats out of `scrollHeight`, so the likely ones are measured too. */
function lowestIn(block: Element, { top }: DOMRect): number {
  const inside = [...block.querySelectorAll(":scope>*,img")];
  return inside.reduce(
    (lowest, each) => Math.max(lowest, each.getBoundingClientRect().bottom),
    top + block.scrollHeight,
  );
}

function pinBlock(
  parent: HTMLElement,
  child: HTMLElement,
  copies: ReadonlyMap<Node, Node>,
  pinned: (left: number, top: number, across: number) => string,
  floats: readonly HTMLElement[],
): void {
  const copy = copies.get(child) as HTMLElement | undefined;
  const { display, position, float } = getComputedStyle(child);
  if (!copy) return;
  if (/^(block|list-item)$/.test(display) && float === "none" && !/absolute|fixed/.test(position))
    copy.prepend(...floatStandIns(floats, parent, contentIn(parent, child)));
  const [left, top] = cornerIn(parent, child);
  const [width] = sizeOf(child);
  addStyles(copy, `${pinned(left, top, width)};position:${position === "static" ? position : "relative"}`);
}

/** Over whatever it has. */
export function addStyles({ style }: ElementCSSInlineStyle, css: string): void {
  for (const [, name = "", value = ""] of css.matchAll(/([\w-]+):([^;]*)/g))
    style.setProperty(name, value, "important");
}
