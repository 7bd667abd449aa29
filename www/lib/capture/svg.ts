// Has the browser draw a copy of some HTML, inside an SVG picture.

import { createContext, destroyContext, domToForeignObjectSvg } from "modern-screenshot";
import { failure, type MoteFxError } from "../common/errors.js";
import { scratchContext } from "../common/scratch.js";
import { delay, waitFor } from "../common/waiting.js";
import { embedUrls } from "../pictures/data-url.js";
import { isReadable, loadImage } from "../pictures/picture.js";
import { addStyles } from "./clipped-box.js";
import { DefaultStyles, mendControl } from "./controls.js";
import { Copier, type CopyTarget, copiedProperties } from "./copier.js";
import { borrowDefinitions } from "./definitions.js";
import { embedFonts } from "./fonts.js";
import { BLANK, Media } from "./media.js";
import { TimeSlicer } from "./time-slicer.js";
import { sizeOf } from "./tree.js";

const UNPLACED =
  "position:absolute;margin:0;float:none;transform:none;translate:none;rotate:none;scale:none;zoom:1;right:auto;bottom:auto;min-width:0;max-width:none;min-height:0;max-height:none;box-sizing:border-box";
const SETTLE_MS = 30;
const MOST_REDRAWS = 10;
const PAGE_CHANGED = Symbol();

/** It is worked out each time that the page is read, since that may have changed. */
export interface Shot extends CopyTarget {
  /** The part of the root that is drawn, from the corner of its border box. */
  readonly area: DOMRect;
  /** Has the last word on the copies of the root and of `only`. */
  mend(root: HTMLElement, only: HTMLElement | undefined): void;
  /** Puts the page back as it was, if reading it needed it otherwise. */
  leave?(): void;
  /** Undoes that, to read on. */
  enter?(): void;
}

export interface Drawn<Kind extends Shot> {
  readonly image: HTMLImageElement;
  readonly shot: Kind;
  readonly omissions: readonly MoteFxError[];
}

/** A shot may rearrange the page while it is read, so they take turns. */
let reading: Promise<unknown> = Promise.resolve();

/** `scale` is how many pixels it will be drawn with for each of the page's. */
export async function drawShot<Kind extends Shot>(
  measureShot: () => Kind,
  scale: number,
  signal: AbortSignal,
): Promise<Drawn<Kind>> {
  const slicer = new TimeSlicer();
  // What changes under a copy that rests is copied again in one go.
  const copyWith = async (canvasFamilies: Set<string>) =>
    (await copyShot(measureShot, canvasFamilies, scale, signal, slicer).catch((error) => {
      if (error !== PAGE_CHANGED) throw error;
    })) ?? copyShot(measureShot, canvasFamilies, scale, signal);
  let copy = await copyWith(new Set());
  const page = copy.shot.root.ownerDocument;
  const fonts = await waitFor(embedFonts(page, copy.families, signal), signal);
  if (fonts.wasLate || fonts.missing.size) copy = await copyWith(fonts.missing);
  const { svg, shot, media, rules } = copy;
  await slicer.pause();
  borrowDefinitions(svg, shot.root.getRootNode() as ParentNode);
  await media.settle();
  await Promise.all([...svg.querySelectorAll<HTMLElement>("*")].map((each) => embedStyles(each, media)));
  const sheet = svg.querySelector("style") as Element;
  sheet.textContent = fonts.css + (await embedUrls(sheet.textContent + rules, media.embed));

  await slicer.pause();
  // XML allows no control characters, and an address no half of a pair.
  const text = new XMLSerializer().serializeToString(svg).replace(/[^\t\n\r\P{Cc}]|[\p{Cs}\ufffe\uffff]/gu, "");
  const url = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await slicer.pause();
  const image = await loadImage(url, false, signal);
  if (!image && !(await loadImage(BLANK, false, signal)))
    throw failure("csp", "The Content Security Policy blocks the capture of HTML. Add data: to img-src.");
  if (!image || !isReadable(image))
    throw failure("source-format", `This browser could not draw the <${shot.root.localName}> as a picture.`);
  if (fonts.css || text.includes("base64")) await untilSteady(image);
  signal.throwIfAborted();
  return { image, shot, omissions: media.omissions };
}

async function copyShot<Kind extends Shot>(
  measureShot: () => Kind,
  canvasFamilies: Set<string>,
  scale: number,
  signal: AbortSignal,
  slicer?: TimeSlicer,
) {
  const before = reading;
  let release = (): void => {};
  reading = new Promise<void>((resolve) => {
    release = resolve;
  });
  await before;
  let shot: Kind | undefined;
  let copier: Copier | undefined;
  const finish = (): void => {
    copier?.detach();
    shot?.leave?.();
    release();
  };
  try {
    signal.throwIfAborted();
    shot = measureShot();
    const { root, only, area } = shot;
    const media = new Media(scale, signal);
    const properties = copiedProperties(root);
    const [width, height] = sizeOf(root);
    // Given the root itself, the library would wait for every lazy picture in it.
    const context = await createContext(root.ownerDocument.createElement("div"), {
      font: false,
      fetchFn: media.embed,
      includeStyleProperties: properties,
      features: { copyScrollbar: false },
    });
    copier = new Copier(shot, media, properties, canvasFamilies, scale);
    const { filter, copies, families, rules } = copier;
    const onCloneEachNode = async (clone: Node): Promise<void> => {
      copier?.finish(clone);
      if (slicer?.isDue && copier && shot) await yieldToPage(copier, shot, slicer, signal);
    };
    const onCloneNode = (clone: Node): void => {
      const copy = clone as HTMLElement;
      const defaultStyles = new DefaultStyles();
      mendControl(root, copy, defaultStyles);
      defaultStyles.close();
      addStyles(copy, `${UNPLACED};left:${-area.x}px;top:${-area.y}px;width:${width + 0.002}px`);
      if (!(root as HTMLTableElement).caption) addStyles(copy, `height:${height}px`);
      shot?.mend(copy, only && copies.get(only));
      finish();
    };
    // It compares styles with those in a frame that it adds to the page. With one that is not there, it copies them all.
    const sandbox = root.ownerDocument.createElement("iframe");
    Object.assign(context, {
      node: root,
      width: area.width,
      height: area.height,
      sandbox,
      filter,
      onCloneEachNode,
      onCloneNode,
    });
    const svg = await domToForeignObjectSvg(context);
    destroyContext(context);
    return { svg, shot, media, families, rules: rules.join("") };
  } catch (error) {
    finish();
    throw error;
  }
}

/** Gives the page a turn, with nothing of the capture's in it. It may scroll meanwhile. */
async function yieldToPage(copier: Copier, shot: Shot, slicer: TimeSlicer, signal: AbortSignal): Promise<void> {
  const before = shot.root.getBoundingClientRect();
  copier.detach();
  shot.leave?.();
  const isSteady = await slicer.pauseAndWatch(shot.root);
  signal.throwIfAborted();
  shot.enter?.();
  const { x, y, width, height } = shot.root.getBoundingClientRect();
  if (!isSteady || Math.abs(width - before.width) + Math.abs(height - before.height) > 0.1) throw PAGE_CHANGED;
  copier.moveView(x - before.x, y - before.y);
}

/** The library writes in the files of only some properties. */
async function embedStyles(element: HTMLElement, media: Media): Promise<void> {
  const { style } = element;
  if (!style || !/url\("(?!data:|#)/.test(element.getAttribute("style") ?? "")) return;
  for (const name of [...style]) {
    const value = style.getPropertyValue(name);
    if (value.includes("url(")) style.setProperty(name, await embedUrls(value, media.embed));
  }
}

/** WebKit draws an SVG before the pictures and fonts in it are decoded. */
async function untilSteady(image: HTMLImageElement): Promise<void> {
  const probe = scratchContext(48);
  const side = 48;
  const readPixels = (): string => {
    probe.clearRect(0, 0, side, side);
    probe.drawImage(image, 0, 0, side, side);
    return probe.getImageData(0, 0, side, side).data.join();
  };
  let last = readPixels();
  for (let tries = 0; tries < MOST_REDRAWS; tries++) {
    await delay(SETTLE_MS);
    const before = last;
    last = readPixels();
    if (last === before) return;
  }
}
