// dist/capture.js: HTML as a picture.

import { emitError, failure, notDisplayed } from "../common/errors.js";
import { ExtraSheet } from "../dom/extra-sheet.js";
import { paintRatio } from "../dom/paint-ratio.js";
import { type OwnSource, type Picture, STALE } from "../pictures/picture.js";
import { sizeOf } from "./boxes.js";
import { contentShot, drawingShot, elementShot, type Framed, visibleShot } from "./shots.js";
import { coverRules, isBrokenOverLines, slotOf } from "./slot.js";
import { drawShot, writeShot } from "./svg.js";
import { type Appearance, appearanceOf, type Watched, watch } from "./watch.js";

const MAX_SIDE_PX = 4096;
/** The browser takes about twice as long to read and draw a copy as we do to make it. */
const COST_OF_COPY = 3;

/** One for each tag, however often it is captured. */
const covers = new WeakMap<Element, ExtraSheet>();

/** A step of a sequence, which is laid out only while it is read. */
export interface CapturedStep {
  readonly step: HTMLElement;
  /** Returns whether the step is then the tag's content, or else a box by itself. */
  enter(): boolean;
  leave(): void;
}

/** With `isContent`, `element` is a tag, and the effect takes the place of what is in it. */
export async function capture(
  element: Element,
  isContent: boolean,
  signal: AbortSignal,
  capturedStep?: CapturedStep,
): Promise<Picture> {
  const frame = element as HTMLElement;
  checkDisplayed(frame, signal);
  const subject = capturedStep?.step ?? frame;
  const slot = isContent ? slotOf(frame) : undefined;
  const sheet = isContent && !capturedStep ? coverOf(frame) : undefined;
  if (isBrokenOverLines(frame)) sheet?.write(frame.shadowRoot as ShadowRoot, coverRules(frame));
  const enter = (): boolean => {
    slot?.toggleAttribute("reading", true);
    return capturedStep?.enter() ?? true;
  };
  const leave = (): void => {
    slot?.removeAttribute("reading");
    capturedStep?.leave();
  };
  const measureShot = (): Framed & { watched: Watched; appearance: Appearance } => {
    // It may have been hidden while it waited for its turn.
    checkDisplayed(frame, signal);
    const shot = enter() && isContent ? contentShot(frame) : elementShot(subject);
    const watched = {
      element: subject,
      frame,
      isStep: !!capturedStep,
      isPartial: shot.area.height < shot.whole.height,
    };
    return { ...shot, enter, leave, watched, appearance: appearanceOf(watched) };
  };
  const scale = paintRatio(frame) * Math.max(frame.getBoundingClientRect().width / sizeOf(frame)[0] || 1, 1);
  const { image, shot, omissions, copyMs } = await drawShot(measureShot, scale, signal);
  if (omissions[0]) throw omissions[0];

  const { area, whole, watched, appearance } = shot;
  const picture = pictureOf(
    image,
    area,
    whole,
    Math.min(whole.width * scale, (MAX_SIDE_PX * whole.width) / Math.max(whole.width, whole.height)),
  );
  let kept: AbortController | undefined;
  let isStale = false;
  const onChange = (): void => {
    isStale = true;
    picture.drawable.dispatchEvent(new Event(STALE));
  };
  const keep = (isKept: boolean): void => {
    picture.redrawable.keep(isKept);
    if (!isKept && !kept) return;
    if (isKept && !kept) {
      kept = new AbortController();
      watch(watched, appearance, onChange, kept.signal);
    } else if (!isKept) {
      kept?.abort();
      kept = undefined;
    }
    sheet?.write(frame.shadowRoot as ShadowRoot, kept ? coverRules(frame) : "");
  };
  const costMs = copyMs * COST_OF_COPY;
  return { ...picture, redrawable: { ...picture.redrawable, keep, isStale: () => isStale, costMs } };
}

/** An <svg> as a file that stands alone. `shape` is its width over its height, or 0 for its own. */
export async function captureSvg(svg: SVGSVGElement, shape: number, signal: AbortSignal): Promise<Blob> {
  const { text, omissions } = await writeShot(() => drawingShot(svg, shape), devicePixelRatio, signal);
  if (omissions[0]) throw omissions[0];
  return new Blob([text], { type: "image/svg+xml" });
}

/** For `dissolve`: what shows of an element, where on the screen that is, and where the element then was. */
export async function captureInView(
  element: HTMLElement,
  isMedia: boolean,
  signal: AbortSignal,
): Promise<[OwnSource, DOMRect, DOMRect]> {
  // The page's transitions may hide for one more frame what has just been shown.
  if (element.getAnimations({ subtree: true }).some((each) => "transitionProperty" in each))
    await new Promise(requestAnimationFrame);
  const scale = paintRatio(element);
  const { image, shot, omissions } = await drawShot(() => visibleShot(element), scale, signal);
  if (isMedia && omissions[0]) throw omissions[0];
  // The element itself fades, so what its dust lacks goes gently.
  for (const omission of omissions) emitError(element, omission);
  const picture = pictureOf(image, shot.area, shot.area, Math.min(shot.screen.width * scale, MAX_SIDE_PX));
  return [{ fingerprint: "", toPicture: async () => picture }, shot.screen, shot.corner];
}

/** `image` shows `area`, and the picture is of `whole`. */
function pictureOf(image: HTMLImageElement, area: DOMRect, whole: DOMRect, widthPx: number) {
  const drawable = document.createElement("canvas");
  const scale = widthPx / whole.width;
  const size = { width: Math.max(Math.round(widthPx), 1), height: Math.max(Math.round(whole.height * scale), 1) };
  const keep = (isKept: boolean): void => {
    if (isKept === !!drawable.width) return;
    const context = Object.assign(drawable, isKept ? size : { width: 0 }).getContext("2d");
    context?.drawImage(
      image,
      (area.x - whole.x) * scale,
      (area.y - whole.y) * scale,
      area.width * scale,
      area.height * scale,
    );
  };
  const paint = (px: number): Picture => {
    const other = pictureOf(image, area, whole, px);
    other.redrawable.keep(true);
    return other;
  };
  drawable.width = 0;
  return { drawable, ...size, feed: "still", redrawable: { keep, paint } } as const;
}

/** Throws if it has no box. It then gets `STALE` when it has one, unless `signal` has aborted. */
function checkDisplayed(element: HTMLElement, signal: AbortSignal): void {
  const hasBox = (): boolean => sizeOf(element).every((side) => side >= 1);
  if (hasBox()) return;
  signal.throwIfAborted();
  if (!element.isConnected && !element.shadowRoot)
    throw failure("source-format", `The <${element.localName}> is not on the page, so it has no look to capture.`);
  const resizes = new ResizeObserver(() => hasBox() && element.dispatchEvent(new Event(STALE)));
  // An element in a line is not observed, but the box that it lies in is.
  for (const each of [element, element.parentElement]) if (each) resizes.observe(each);
  signal.addEventListener("abort", () => resizes.disconnect());
  throw notDisplayed(`The <${element.localName}>`, hasBox);
}

function coverOf(tag: Element): ExtraSheet {
  if (!covers.has(tag)) covers.set(tag, new ExtraSheet());
  return covers.get(tag) as ExtraSheet;
}
