// Writes a copy of part of the page as an SVG picture, and has the browser draw that.

import { failure, type MoteFxError, quote } from "../common/errors.js";
import { scratchContext } from "../common/scratch.js";
import { delay, waitFor } from "../common/waiting.js";
import { embedUrls } from "../pictures/data-url.js";
import { isReadable, loadImage } from "../pictures/picture.js";
import { sizeOf } from "./boxes.js";
import { addStyles } from "./clipped-box.js";
import { Copier, type CopyTarget } from "./copier.js";
import { SVG } from "./definitions.js";
import { embedFonts } from "./fonts.js";
import { BLANK, Media } from "./media.js";
import { decorationAround } from "./styles.js";
import { isPauseDue, pause, pauseAndWatch } from "./time-slicer.js";

const UNPLACED =
  "position:absolute;margin:0;float:none;transform:none;translate:none;rotate:none;scale:none;zoom:1;right:auto;bottom:auto;min-width:0;max-width:none;min-height:0;max-height:none;box-sizing:border-box";
const SETTLE_MS = 30;
const MOST_REDRAWS = 10;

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

export interface Written<Kind extends Shot> {
  readonly text: string;
  readonly shot: Kind;
  readonly omissions: readonly MoteFxError[];
  /** The main thread's time that the copying took. */
  readonly copyMs: number;
}

interface Copied<Kind extends Shot> {
  readonly content: Element;
  readonly shot: Kind;
  readonly copier: Copier;
  readonly media: Media;
  readonly copyMs: number;
}

/** A shot may rearrange the page while it is read, so they take turns. */
let reading: Promise<unknown> = Promise.resolve();

/** `scale` is how many pixels it will be drawn with for each of the page's. */
export async function drawShot<Kind extends Shot>(
  measureShot: () => Kind,
  scale: number,
  signal: AbortSignal,
): Promise<Written<Kind> & { image: HTMLImageElement }> {
  const written = await writeShot(measureShot, scale, signal);
  const url = `data:image/svg+xml,${encodeURIComponent(written.text)}`;
  await pause();
  const image = await loadImage(url, false, signal);
  if (!image && !(await loadImage(BLANK, false, signal)))
    throw failure("csp", "The Content Security Policy blocks the capture of HTML. Add data: to img-src.");
  if (!image || !isReadable(image))
    throw failure("source-format", `This browser could not draw the <${written.shot.root.localName}> as a picture.`);
  if (written.text.includes("base64")) await untilSteady(image);
  await pause();
  signal.throwIfAborted();
  return { ...written, image };
}

export async function writeShot<Kind extends Shot>(
  measureShot: () => Kind,
  scale: number,
  signal: AbortSignal,
): Promise<Written<Kind>> {
  const copyWith = (canvasFamilies: Set<string>): Promise<Copied<Kind>> => {
    const attempt = (mayPause: boolean) => copyShot(measureShot, canvasFamilies, scale, signal, mayPause);
    // What changes under a copy that rests is copied again in one go.
    const copying = reading
      .then(pause)
      .then(async () => (await attempt(true)) ?? ((await attempt(false)) as Copied<Kind>));
    reading = copying.then(
      () => {},
      () => {},
    );
    return copying;
  };
  let copy = await copyWith(new Set());
  const fonts = await waitFor(embedFonts(copy.shot.root.ownerDocument, copy.copier.families, signal), signal);
  if (fonts.wasLate || fonts.missing.size) copy = await copyWith(fonts.missing);
  const { content, shot, copier, media, copyMs } = copy;
  const sheet = document.createElementNS(SVG, "style");
  sheet.textContent = fonts.css + (await embedUrls(copier.rules.join(""), media.embed));
  for (const each of [content, ...content.querySelectorAll("*")]) {
    media.embedStyles(each);
    if (isPauseDue()) await pause();
  }
  await waitFor(media.settle(), signal);
  await pause();

  const { width, height } = shot.area;
  // The rules of a control's parts may have lengths in rem.
  const { fontSize } = getComputedStyle(shot.root.ownerDocument.documentElement);
  const svg = svgElement("svg", { width, height, viewBox: `0 0 ${width} ${height}`, "font-size": fontSize });
  svg.append(sheet, copier.definitions.element, content);
  // XML allows no control characters, and an address no half of a pair.
  const text = new XMLSerializer().serializeToString(svg).replace(/[^\t\n\r\P{Cc}]|[\p{Cs}\ufffe\uffff]/gu, "");
  const unreadable = [...fonts.missing].filter((family) => copier.pseudoFamilies.has(family)).map(unreadableFont);
  return { text, shot, omissions: [...media.omissions, ...unreadable], copyMs };
}

function unreadableFont(family: string): MoteFxError {
  const advice = "Declare it in a style sheet that is sent with Access-Control-Allow-Origin, or from this origin.";
  return failure("source-cors", `The font ${quote(family)} of a ::before or an ::after cannot be read. ${advice}`);
}

/** Resolves with nothing if the page changed while it paused. */
async function copyShot<Kind extends Shot>(
  measureShot: () => Kind,
  canvasFamilies: Set<string>,
  scale: number,
  signal: AbortSignal,
  mayPause: boolean,
): Promise<Copied<Kind> | undefined> {
  signal.throwIfAborted();
  let copyMs = -performance.now();
  const shot = measureShot();
  const media = new Media(scale, signal);
  const copier = new Copier(shot, media, canvasFamilies, scale);
  try {
    const steps = copier.copyAll();
    let step = steps.next();
    for (; !step.done; step = steps.next()) {
      if (!mayPause || !isPauseDue()) continue;
      copyMs += performance.now();
      if (!(await yieldToPage(copier, shot, signal))) return;
      copyMs -= performance.now();
    }
    const content = shot.isDrawing ? step.value : placed(step.value, shot);
    shot.mend(step.value, copier.only);
    return { content, shot, copier, media, copyMs: copyMs + performance.now() };
  } finally {
    copier.detach();
    shot.leave?.();
  }
}

/** So that the shot's area is at the picture's corner. */
function placed(copy: HTMLElement, { root, area }: Shot): Element {
  const [width, height] = sizeOf(root);
  addStyles(copy, `${UNPLACED};left:${-area.x}px;top:${-area.y}px;width:${width + 0.002}px`);
  addStyles(copy, decorationAround(root));
  if (!(root as HTMLTableElement).caption) addStyles(copy, `height:${height}px`);
  const holder = svgElement("foreignObject", { width: "100%", height: "100%" });
  holder.append(copy);
  return holder;
}

/** In a document of its own, where the pictures of a copy do not load. */
function svgElement(name: string, attributes: Record<string, string | number>): Element {
  const element = document.implementation.createDocument(SVG, name).documentElement;
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, `${value}`);
  return element;
}

/** Gives the page a turn, with nothing of the capture's in it. Returns whether the copy can go on. */
async function yieldToPage(copier: Copier, shot: Shot, signal: AbortSignal): Promise<boolean> {
  const before = shot.root.getBoundingClientRect();
  copier.detach();
  shot.leave?.();
  const isSteady = await pauseAndWatch(shot.root);
  signal.throwIfAborted();
  shot.enter?.();
  const { width, height } = shot.root.getBoundingClientRect();
  return isSteady && Math.abs(width - before.width) + Math.abs(height - before.height) <= 0.1;
}

/** WebKit draws an SVG before the pictures and fonts in it are decoded. */
async function untilSteady(image: HTMLImageElement): Promise<void> {
  const side = 48;
  const probe = scratchContext(side);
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
