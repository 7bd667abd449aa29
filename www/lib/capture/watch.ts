// Tells when some HTML has come to look otherwise than when it was captured.

import { childrenOf, isElement } from "../common/flat-tree.js";
import { viewportOf } from "../common/geometry.js";
import { moving, nextFrame } from "../dom/measure-queue.js";
import { watchPage } from "../dom/page-changes.js";

const PAINT = [
  "color",
  "background",
  "font",
  "opacity",
  "border",
  "box-shadow",
  "outline",
  "text-decoration",
  "filter",
  "fill",
  "letter-spacing",
];
const LAYOUT = ["display", "visibility", "width", "height", "transform"];
const EVENTS = ["input", "scroll", "load", "toggle", "seeked", "slotchange", "transitionend", "animationend"];
/** Styles are compared for so many elements. A change of theme shows in the first few, and a hover in those hovered. */
const SAMPLE = 40;
const CONTROLS = "input,textarea,select";
/** No event tells of a value that a script sets. */
const VALUES_POLL_MS = 400;

export interface Watched {
  readonly element: HTMLElement;
  /** What gives it its room. */
  readonly frame: HTMLElement;
  /** It is not displayed all of the time, so its layout says nothing. */
  readonly isStep: boolean;
  /** Only the part of it near the view was captured. */
  readonly isPartial: boolean;
}

/** How some HTML was at one moment. */
export interface Appearance {
  readonly content: string;
  readonly styles: string;
}

/** Tells of each component whose script arrives. A promise would hold its listeners for ever, since some never do. */
const definitions = new EventTarget();
const awaitedNames = new Set<string>();

type Tree = Element | ShadowRoot;

export function appearanceOf(watched: Watched): Appearance {
  const trees = treesIn(watched.element);
  return { content: contentOf(trees), styles: stylesOf(watched, trees) };
}

/** The element, the shadow roots in it, and what their slots and its own bring in from outside it. */
function treesIn(element: Element): Tree[] {
  const trees = new Set<Tree>([element]);
  for (const tree of trees) {
    for (const each of queryAll([tree], "*")) {
      // A tag's own boxes change with every frame that it shows.
      if (each.shadowRoot && each.localName !== "mote-fx") trees.add(each.shadowRoot);
      if (each.localName !== "slot" || each.getRootNode() === tree) continue;
      // Text has to be watched through its parent.
      for (const node of childrenOf(each)) trees.add(isElement(node) ? node : (node.parentNode as Tree));
    }
  }
  return [...trees];
}

function queryAll(trees: readonly Tree[], selector: string): Element[] {
  return trees.flatMap((tree) => [
    ...(isElement(tree) && tree.matches(selector) ? [tree] : []),
    ...tree.querySelectorAll(selector),
  ]);
}

function stylesOf({ element, frame, isStep, isPartial }: Watched, trees: readonly Tree[]): string {
  const sample = [element as Element];
  for (const each of sample)
    sample.push(
      ...childrenOf(each)
        .filter(isElement)
        .slice(0, SAMPLE - sample.length),
    );
  const paintOf = (each: Element): string => {
    const style = getComputedStyle(each);
    // What never stops moving would be captured for ever.
    if (style.animationIterationCount.includes("infinite")) return "";
    return `${(isStep ? PAINT : [...PAINT, ...LAYOUT]).map((name) => style.getPropertyValue(name))}`;
  };
  const active = queryAll(trees, ":hover,:focus").filter((each) => !sample.includes(each));
  const loadedFaces = [...element.ownerDocument.fonts].filter(({ status }) => status === "loaded").length;
  const place = isPartial && Math.round(frame.getBoundingClientRect().top / viewportOf(frame).height);
  const box = [frame.offsetWidth, frame.offsetHeight, devicePixelRatio];
  return [[...sample, ...active].map(paintOf), box, loadedFaces, place].join();
}

/** Changes while nothing is watching show in this. */
function contentOf(trees: readonly Tree[]): string {
  return trees.map(({ innerHTML }) => innerHTML) + valuesIn(trees);
}

function valuesIn(trees: readonly Tree[]): string {
  const controls = queryAll(trees, CONTROLS) as HTMLInputElement[];
  return `${controls.map(({ value, checked, type }) => [type === "password" ? value.length : value, checked])}`;
}

/** A component gets its shadow root then, with no other sign. */
function onDefinition({ localName }: Element, listener: () => void, signal: AbortSignal): void {
  const announce = (): unknown => definitions.dispatchEvent(new Event(localName));
  if (!awaitedNames.has(localName)) customElements.whenDefined(localName).then(announce, () => {});
  awaitedNames.add(localName);
  definitions.addEventListener(localName, listener, { signal });
}

/** Calls `onChange` once at most, and never at once. */
export function watch(watched: Watched, captured: Appearance, onChange: () => void, signal: AbortSignal): void {
  const { element, frame, isPartial } = watched;
  const trees = treesIn(element);
  const ended = new AbortController();
  let hasChanged = false;
  const measure = (): void => {
    // One that has left the page, or is not displayed, keeps its last picture.
    if (ended.signal.aborted || !frame.getClientRects().length) return;
    if (!hasChanged && stylesOf(watched, trees) === captured.styles) return;
    ended.abort();
    onChange();
  };
  const report = (): void => {
    hasChanged = true;
    measure();
  };
  const scrolled = (): void => moving.add(isPartial ? [watcher] : []);
  const watcher = { element, scrolled, measure };
  const suspect = (): void => nextFrame.add([watcher]);
  // A tag's own attributes are its parameters, and what they do to its style is compared.
  const isContent = ({ type, target }: MutationRecord): boolean =>
    type !== "attributes" || (target !== element && target.nodeName !== "MOTE-LAYER");
  const mutations = new MutationObserver((records) => records.some(isContent) && report());
  const listening = { capture: true, passive: true, signal: ended.signal };
  for (const tree of trees) {
    mutations.observe(tree, { subtree: true, childList: true, characterData: true, attributes: true });
    for (const type of EVENTS) tree.addEventListener(type, report, listening);
    for (const type of ["pointerover", "pointerout"]) tree.addEventListener(type, suspect, listening);
  }
  for (const each of queryAll(trees, ":not(:defined)")) onDefinition(each, report, ended.signal);
  const resizes = new ResizeObserver(suspect);
  resizes.observe(frame);
  element.ownerDocument.fonts.addEventListener("loadingdone", suspect, listening);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", suspect, listening);
  const unwatchPage = watchPage(watcher);
  const values = valuesIn(trees);
  const poll = values ? window.setInterval(() => valuesIn(trees) !== values && report(), VALUES_POLL_MS) : 0;
  ended.signal.addEventListener("abort", () => {
    clearInterval(poll);
    for (const observer of [mutations, resizes]) observer.disconnect();
    unwatchPage();
  });
  signal.addEventListener("abort", () => ended.abort());
  if (contentOf(trees) !== captured.content) queueMicrotask(report);
}
