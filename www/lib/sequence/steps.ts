// What a sequence is made of: the entries of `sources`, or a tag's children.

import { FIRST_STEP_SLOT, MAX_DURATION_S, MAX_STEPS } from "../../generated/constants.js";
import { checkList, withErrorPrefix } from "../animation/parsed-attributes.js";
import { failure, type MoteFxError, quote } from "../common/errors.js";
import type { Source } from "../common/types.js";
import { readNumber } from "../common/values.js";
import { addressOf } from "../dom/media-url.js";
import { kindOf, type Media } from "../pictures/picture.js";
import { addressesOf, loadable } from "./lazy-pictures.js";

const MEDIA = "img,video,canvas";
const SOURCE_KINDS = ["Blob", "File", "ImageBitmap"];

export interface Step {
  /** Two steps with the same one show the same. */
  readonly identity: unknown;
  readonly alt: string;
  /** The page's link around it. */
  readonly link?: Element;
  /** It has one of these. */
  readonly source?: () => Source | string;
  readonly text?: string;
  /** A child of the tag, to be captured. */
  readonly html?: HTMLElement;
  readonly svg?: SVGSVGElement;
  /** How long it is held, if not for the tag's `interval`. */
  readonly holdS?: number;
  /** Why it is skipped. */
  failure?: MoteFxError;
}

/** Throws an error that names the entry at fault. */
export function readSources(given: unknown): Step[] {
  return checkList("sources", given, MAX_STEPS, '["a.jpg", "b.jpg"]').map((entry, index) =>
    withErrorPrefix(`sources[${index}]`, (): Step => {
      const { src = entry, alt, text, interval } = (kindOf(entry) === "Object" ? entry : {}) as Record<string, unknown>;
      const holdS = readHold(interval);
      if (typeof text === "string" && text.trim()) return { identity: `text ${text}`, alt: text, text, holdS };
      const source = typeof src === "string" || src instanceof URL ? `${src}`.trim() : (src as Source);
      if (!isSource(source)) {
        const valid = "a URL, a Blob, an ImageBitmap, an element, { src, alt } or { text }";
        throw failure("invalid-value", `${quote(entry)} is not a step. Use ${valid}.`);
      }
      return {
        identity: source,
        alt: `${alt ?? (source as HTMLImageElement).alt ?? ""}`,
        source: () => source,
        holdS,
      };
    }),
  );
}

function isSource(source: unknown): boolean {
  const { tagName, toPicture } = Object(source);
  return typeof source === "string" ? !!source : SOURCE_KINDS.includes(kindOf(source)) || !!tagName || !!toPicture;
}

export function readChildren(host: Element): Step[] {
  const children = [...host.children].filter((child) => !child.matches("mote-layer,noscript,script,style,template"));
  return (checkList("The sequence", children, MAX_STEPS, "") as Element[]).map((child, index) => ({
    ...readChild(child),
    holdS: withErrorPrefix(`Step ${index}`, () => readHold(child.getAttribute("data-interval"))),
  }));
}

function readHold(given: unknown): number | undefined {
  return given === undefined || given === null ? undefined : readNumber("interval", given, 0, MAX_DURATION_S);
}

function readChild(element: Element): Step {
  const text = wordsOf(element)
    .replace(/ +/g, " ")
    .replace(/ ?\n[\n ]*/g, "\n")
    .trim();
  // What moves cannot be captured, so it is drawn without the words beside it. A picture is, unless it is alone.
  const pictures = text
    ? []
    : [...element.querySelectorAll("img,svg")].filter((each) => !each.parentElement?.closest("svg"));
  const media = element.matches(`${MEDIA},svg`)
    ? element
    : (element.querySelector("video,canvas") ?? (pictures.length === 1 ? pictures[0] : undefined));
  const around = (media ?? element).closest("a[href]");
  const link = around && element.contains(around) ? around : undefined;
  const alt =
    media?.getAttribute("alt") ||
    media?.querySelector("title")?.textContent ||
    media?.ariaLabel ||
    link?.ariaLabel ||
    element.ariaLabel ||
    element.querySelector("img")?.alt ||
    text;
  const step = (identity: unknown, source: Step["source"]): Step => ({ identity, alt, link, source });
  switch (media?.localName) {
    case "img":
      return step(addressesOf(media), () =>
        loadable(media as HTMLImageElement, element.parentElement?.clientWidth ?? 0),
      );
    case "video": {
      // A copy of our own plays only while it is seen, and from its start.
      const video = media as HTMLVideoElement;
      const url = addressOf(video);
      return url && !video.srcObject ? step(url, () => url) : step(video, () => video);
    }
    case "canvas":
      return step(media, () => media as HTMLCanvasElement);
    case "svg":
      return { identity: media.outerHTML, alt, link, svg: media as SVGSVGElement };
  }
  const href = element.getAttribute("href") ?? "";
  if (/\.obj([?#]|$)/i.test(href) || element.matches('[type="model/obj"]'))
    return { identity: href, alt, source: () => href };
  return { identity: element, alt, link, html: element as HTMLElement };
}

function wordsOf(node: Node): string {
  if (node.nodeType === Node.TEXT_NODE) return node.textContent?.replace(/\s/g, " ") ?? "";
  if (node.nodeType !== Node.ELEMENT_NODE || (node as Element).matches("style,script,noscript,video,title")) return "";
  const words = [...node.childNodes].map(wordsOf).join("");
  return node.nodeName !== "BR" && /^(inline|contents)/.test(getComputedStyle(node as Element).display)
    ? words
    : `\n${words}\n`;
}

/** By step: 1 if it has failed, and so is skipped. */
export function failureFlags(steps: readonly Step[]): Uint8Array {
  return Uint8Array.from(steps, (step) => Number(!!step.failure));
}

/** Why none can be shown. */
export function failureOf(steps: readonly Step[]): MoteFxError | undefined {
  return steps.every((step) => step.failure) ? steps[0]?.failure : undefined;
}

/** By slot, with the steps in place of the source and of the picture to morph to. */
export function sourcesWith(
  [, , mask]: readonly (Media | undefined)[],
  steps: readonly Step[],
  pictureOf: (step: Step) => Media | undefined,
): (Media | undefined)[] {
  const sources = [undefined, undefined, mask];
  for (const [index, step] of steps.entries()) if (pictureOf(step)) sources[FIRST_STEP_SLOT + index] = pictureOf(step);
  return sources;
}
