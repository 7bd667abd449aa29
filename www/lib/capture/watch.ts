// Tells when some HTML has come to look otherwise than when it was captured.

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
const EVENTS = ["input", "scroll", "load", "toggle", "seeked", "transitionend", "animationend"];
/** Styles are compared for so many elements. A change of theme shows in the first few, and a hover in those hovered. */
const SAMPLE = 40;
/** Changes that come within this long are captured together. */
const QUIET_MS = 60;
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

export function signatureOf({ element, frame, isStep, isPartial }: Watched): string {
  const page = element.ownerDocument;
  const walker = page.createTreeWalker(element, NodeFilter.SHOW_ELEMENT);
  const sample = [element as Element];
  while (sample.length < SAMPLE && walker.nextNode()) sample.push(walker.currentNode as Element);
  const stylesOf = (each: Element): string => {
    const style = getComputedStyle(each);
    // What never stops moving would be captured for ever.
    if (style.animationIterationCount.includes("infinite")) return "";
    return `${(isStep ? PAINT : [...PAINT, ...LAYOUT]).map((name) => style.getPropertyValue(name))}`;
  };
  const active = [...element.querySelectorAll(":hover,:focus")].filter((each) => !sample.includes(each));
  const loadedFaces = [...page.fonts].filter(({ status }) => status === "loaded").length;
  const place = isPartial && Math.round(frame.getBoundingClientRect().top / innerHeight);
  return [
    [...sample, ...active].map(stylesOf),
    frame.offsetWidth,
    frame.offsetHeight,
    devicePixelRatio,
    loadedFaces,
    place,
  ].join();
}

/** Changes while nothing is watching show in this. */
export function contentOf(element: Element): string {
  return element.innerHTML + valuesIn(element);
}

function valuesIn(element: Element): string {
  const controls = [element, ...element.querySelectorAll(CONTROLS)].filter((each) => each.matches(CONTROLS));
  return `${(controls as HTMLInputElement[]).map(({ value, checked, type }) => [type === "password" ? value.length : value, checked])}`;
}

/** Calls `onChange` once at most, and never at once. */
export function watch(
  watched: Watched,
  signature: string,
  hasChanged: boolean,
  onChange: () => void,
  signal: AbortSignal,
): void {
  const { element, frame, isPartial } = watched;
  const ended = new AbortController();
  let timer = 0;
  let isCertain = false;
  const suspect = (isSure: boolean): void => {
    isCertain ||= isSure;
    timer ||= window.setTimeout(() => {
      timer = 0;
      // One that has left the page, or is not displayed, keeps its last picture.
      if (!frame.getClientRects().length || (!isCertain && signatureOf(watched) === signature)) return;
      stop();
      onChange();
    }, QUIET_MS);
  };
  // A tag's own attributes are its parameters, and what they do to its style is in the signature.
  const isContent = ({ type, target }: MutationRecord): boolean =>
    type !== "attributes" || (target !== element && target.nodeName !== "MOTE-LAYER");
  const mutations = new MutationObserver((records) => suspect(records.some(isContent)));
  mutations.observe(element, { subtree: true, childList: true, characterData: true, attributes: true });
  const resizes = new ResizeObserver(() => suspect(false));
  resizes.observe(frame);
  const listening = { capture: true, passive: true, signal: ended.signal };
  for (const type of EVENTS) element.addEventListener(type, () => suspect(true), listening);
  element.ownerDocument.fonts.addEventListener("loadingdone", () => suspect(false), listening);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => suspect(false), listening);
  const unwatchPage = watchPage({ element, isSticky: isPartial, measure: () => suspect(false) });
  const values = valuesIn(element);
  const poll = values ? window.setInterval(() => valuesIn(element) !== values && suspect(true), VALUES_POLL_MS) : 0;
  const stop = (): void => {
    clearTimeout(timer);
    clearInterval(poll);
    for (const observer of [mutations, resizes]) observer.disconnect();
    unwatchPage();
    ended.abort();
  };
  signal.addEventListener("abort", stop);
  suspect(hasChanged);
}
