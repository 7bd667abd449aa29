// The picture that a tag holds. While the effect stands in for it, it only loses its pixels and its background: it
// keeps its place, its name, its clicks, its border, shadow and outline, and a video its controls.

import type { Framing } from "../../generated/types.js";
import { sumOf } from "../common/geometry.js";

export type Media = HTMLImageElement | HTMLVideoElement | HTMLCanvasElement;

const ASIDE_PX = 20_000;
// An animation adds to the page's value, which can then still be read, and it sets off none of the page's transitions.
const MOVED_ASIDE = { objectPosition: `${-ASIDE_PX}px 0`, backgroundClip: "text" };
const FADED = { filter: "opacity(0)" };

export class ChildMedia {
  /** The page's `object-position` is important, so all of it is faded, and its mirror box draws its border too. */
  isFaded = false;
  #hiding: Animation | undefined;

  constructor(readonly element: Media) {}

  /** Call again whenever its style may have changed. */
  setHidden(isHidden: boolean): void {
    const hide = (frame: Keyframe): void => {
      this.#hiding?.cancel();
      this.#hiding = this.element.animate([frame, frame], { fill: "both", composite: "add" });
      this.#hiding.persist();
    };
    if (!isHidden) {
      this.#hiding?.cancel();
      this.#hiding = undefined;
      this.isFaded = false;
    } else if (!this.isFaded) {
      if (!this.#hiding || this.#hiding.playState === "idle") hide(MOVED_ASIDE);
      this.isFaded = sumOf(getComputedStyle(this.element).objectPosition, "px") > -ASIDE_PX / 2;
      if (this.isFaded) hide(FADED);
    }
  }

  /** How its CSS lays a picture out in a box of this size. */
  framing({ width, height }: { width: number; height: number }): Framing | undefined {
    const { objectFit, objectPosition, imageRendering, borderTopLeftRadius: radius } = getComputedStyle(this.element);
    const [across = "", down = ""] = objectPosition.match(/calc\(.*?\)+|\S+/g) ?? [];
    const [naturalWidth, naturalHeight] = naturalSize(this.element);
    if (!(width * height * naturalWidth * naturalHeight)) return;
    const contained = Math.min(width / naturalWidth, height / naturalHeight);
    const isStretched = Math.abs(height - (width * naturalHeight) / naturalWidth) > 1;
    // A picture that has its box's shape is not stretched for a snapshot of another shape either.
    const fit = objectFit === "fill" && isStretched ? "fill" : /fill|cover/.test(objectFit) ? "cover" : "contain";
    const isNatural = objectFit === "none" || (objectFit === "scale-down" && contained > 1);
    const aside = this.#hiding && !this.isFaded ? ASIDE_PX : 0;
    const shift: Framing["shift"] = [
      Math.round(sumOf(across, "px") + aside) / width,
      Math.round(sumOf(down, "px")) / height,
    ];
    const rounding = sumOf(radius, "px") / Math.min(width, height) + sumOf(radius, "%") / 100;
    const anchor: Framing["anchor"] = [sumOf(across, "%") / 100, sumOf(down, "%") / 100];
    return {
      fit,
      zoom: isNatural ? 1 / contained : 1,
      anchor,
      shift,
      rounding,
      isPixelated: /pixelated|crisp/.test(imageRendering),
    };
  }
}

function naturalSize(media: Media): [number, number] {
  if ("naturalWidth" in media) return [media.naturalWidth, media.naturalHeight];
  if (!("videoWidth" in media)) return [media.width, media.height];
  // A poster's size is not told.
  return [media.videoWidth || media.clientWidth, media.videoHeight || media.clientHeight];
}
