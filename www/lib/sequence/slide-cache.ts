// The steps of a sequence that are loaded: those that show, and those that soon may.

import { failure, type MoteFxError } from "../common/errors.js";
import type { View } from "../layout/view.js";
import type { Media, OwnSource } from "../pictures/picture.js";
import { loadFile } from "../sources/file.js";
import { type AnySource, loadCapture } from "../sources/load.js";
import { SourceSlot } from "../sources/slot.js";
import { TextSource } from "../text/text-source.js";
import { decodeAhead } from "./decode.js";
import { loadNow } from "./lazy-pictures.js";
import type { StepLayout } from "./step-layout.js";
import type { Step } from "./steps.js";

const PAIRING_PX = 256;

export interface SlideCacheOwner {
  readonly view: View;
  readonly stepLayout: StepLayout;
  /** Whether it has a layer that can draw a model. */
  takesModel(): boolean;
  /** A step has loaded or changed. */
  changed(): void;
  failed(step: Step, error: MoteFxError): void;
  advanced(step: Step): void;
}

interface Held {
  readonly slot: SourceSlot;
  readonly source: AnySource;
  /** Around its words. */
  readonly box?: HTMLElement;
  /** What the slot loaded, and what is drawn for that. */
  loaded?: Media;
  picture?: Media;
  decoding?: Promise<void>;
}

export class SlideCache {
  readonly #held = new Map<Step, Held>();

  constructor(private readonly owner: SlideCacheOwner) {}

  /** Loads these, and frees all others. Returns whether it freed any. */
  hold(steps: ReadonlySet<Step>): boolean {
    const leaving = [...this.#held].filter(([step]) => !steps.has(step));
    for (const [step, { slot, box, picture }] of leaving) {
      picture?.redrawable?.keep(false);
      this.#held.delete(step);
      slot.want(null, false);
      slot.follow(false);
      box?.remove();
    }
    for (const step of steps) {
      try {
        if (!this.#held.has(step)) this.#load(this.#open(step));
      } catch (error) {
        this.owner.failed(step, error as MoteFxError);
      }
    }
    return leaving.length > 0;
  }

  /** Loads again whichever has come to show something else. */
  refresh(): void {
    for (const held of this.#held.values()) this.#load(held);
  }

  get steps(): Step[] {
    return [...this.#held.keys()];
  }

  slotOf(step: Step): SourceSlot | undefined {
    return this.#held.get(step)?.slot;
  }

  /** Never rejects. */
  loadingOf(step: Step): Promise<void> | undefined {
    const held = this.#held.get(step);
    return held?.slot.loading ?? held?.decoding;
  }

  pictureOf(step: Step): Media | undefined {
    return this.#held.get(step)?.picture;
  }

  #load({ slot, source, box }: Held): void {
    if (box) this.#styleTextBox(box, source as TextSource);
    slot.want(source, false);
  }

  #open(step: Step): Held {
    const { view } = this.owner;
    const slot = new SourceSlot(
      {
        refresh: () => this.owner.changed(),
        sceneChanged: () => this.#arrive(step, held),
        pictureAdvanced: () => this.owner.advanced(step),
      },
      0,
    );
    const source = step.html ? this.#capturing(step.html) : step.svg ? this.#copying(step.svg) : step.source?.();
    const held: Held = source
      ? { slot, source }
      : { slot, source: new TextSource(view), box: document.createElement("div") };
    this.#held.set(step, held);
    if (held.box) {
      (held.source as TextSource).setText(step.text ?? "");
      held.box.append((held.source as TextSource).element);
      view.panel.append(held.box);
      view.measure();
    }
    return held;
  }

  #capturing(html: HTMLElement): OwnSource {
    const { view, stepLayout } = this.owner;
    const toPicture: OwnSource["toPicture"] = async (signal) => {
      for (const image of html.querySelectorAll("img")) loadNow(image, view.box.width);
      const images = [...html.querySelectorAll("img")].filter(({ complete }) => !complete);
      const [{ capture }] = await Promise.all([
        loadCapture(),
        Promise.allSettled(images.map((image) => image.decode())),
      ]);
      return capture(view.element, true, signal, stepLayout.forCapture(html));
    };
    return { fingerprint: "", toPicture };
  }

  /** As on a page, all of a drawing shows in a box of any shape, unless the tag has a `fit`. */
  #copying(svg: SVGSVGElement): OwnSource {
    const { view } = this.owner;
    const shape = (): number => (view.element.hasAttribute("fit") ? 0 : view.box.width / view.box.height || 0);
    return {
      get fingerprint(): string {
        const { color, fill, stroke } = getComputedStyle(svg);
        return [shape().toFixed(2), color, fill, stroke].join();
      },
      async toPicture(signal) {
        const { captureSvg } = await loadCapture();
        return loadFile(await captureSvg(svg, shape(), signal), "The <svg>", signal);
      },
    };
  }

  /** Words are laid out unseen over the drawing. */
  #styleTextBox(box: HTMLElement, textSource: TextSource): void {
    const { view } = this.owner;
    const padding = view.referenceElement === view.element ? getComputedStyle(view.element).padding : 0;
    box.style.cssText = `position:absolute;inset:0;visibility:hidden;padding:${padding}`;
    textSource.restyle();
  }

  #arrive(step: Step, held: Held): void {
    const { picture, error } = held.slot;
    if (picture?.pointCloud && !this.owner.takesModel()) {
      this.owner.failed(step, failure("source-format", "It is a model, which only explode and swarm can draw."));
    } else if (error) {
      this.owner.failed(step, error);
    } else if (
      picture &&
      (picture.drawable !== held.loaded?.drawable || picture.width !== held.loaded?.width || picture.feed !== "live")
    ) {
      this.#adopt(held, picture);
    }
    this.owner.changed();
  }

  #adopt(held: Held, picture: Media): void {
    const show = (bitmap?: ImageBitmap): void => {
      if (held.loaded !== picture) return;
      held.picture?.redrawable?.keep(false);
      picture.redrawable?.keep(true);
      const pairingImage = (picture.motion && held.picture?.pairingImage) ?? pairingImageOf(picture);
      held.picture = picture.pointCloud ? picture : { ...picture, drawable: bitmap ?? picture.drawable, pairingImage };
      held.decoding = undefined;
      this.owner.changed();
    };
    held.loaded = picture;
    held.decoding = decodeAhead(picture)?.then(show);
    if (!held.decoding) show();
  }
}

/** A moving picture's first frame, so that a morph is paired alike whenever that is done. */
function pairingImageOf({ drawable, motion }: Media): CanvasImageSource | undefined {
  if (!drawable || !motion?.open) return;
  const canvas = Object.assign(document.createElement("canvas"), { width: PAIRING_PX, height: PAIRING_PX });
  canvas.getContext("2d")?.drawImage(drawable, 0, 0, PAIRING_PX, PAIRING_PX);
  return canvas;
}
