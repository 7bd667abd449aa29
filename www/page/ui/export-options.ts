// The choices in the export dialog. What the user has chosen stays, through a change of format or of scene.

import type { Format } from "motefx/export";
import { byId, fillChoices, make, markChoice, setText } from "../dom.js";
import { ratioOf, type Scene } from "../scene/scene.js";
import { type Size, seamOf } from "../share/render.js";
import { numberBox } from "./number-box.js";
import type { Scale } from "./numbers.js";

export const FORMATS: Format[] = ["mp4", "webm", "gif", "png"];
const SHORT_SIDES = [360, 480, 720, 1080, 2160];
const SCALES = {
  duration: { min: 0.1, max: 600, isWhole: false, logarithmic: true },
  fps: { min: 1, max: 60, isWhole: false },
} satisfies Record<string, Scale>;
/** Browsers slow a faster GIF down. */
const MAX_GIF_FPS = 50;

export interface Choices extends Size {
  format: Format;
  duration: number;
  fps: number;
  isSeamless: boolean;
  isClear: boolean;
}

function sizesOf(scene: Scene): Size[] {
  const ratio = ratioOf(scene);
  const even = (side: number): number => 2 * Math.round(side / 2);
  const heights = SHORT_SIDES.map((short) => Math.min(short, 3840 / Math.max(ratio, 1 / ratio)) / Math.min(ratio, 1));
  return heights.map((height) => ({ width: even(height * ratio), height: even(height) }));
}

/** Seconds after which the scene repeats by itself, or 0. */
function loopOf({ layers, speed }: Scene): number {
  return speed && Number(layers[0].params.period ?? 0) / speed;
}

export class ExportOptions {
  format: Format = "mp4";
  /** Until one is chosen, each format has the size that suits it. */
  #sizeIndex: number | undefined;
  readonly #typed = { duration: 7, fps: 30 };
  readonly #size = byId<HTMLSelectElement>("export-size");
  readonly #seamless = byId<HTMLInputElement>("export-seamless");
  readonly #clear = byId<HTMLInputElement>("export-clear");
  readonly #shows: (() => void)[] = [];
  #scene: Scene | undefined;

  constructor(private readonly onChange: () => void) {
    fillChoices(byId("format"), FORMATS, (format) => this.#change(() => Object.assign(this, { format })));
    this.#size.onchange = () =>
      this.#change(() => {
        this.#sizeIndex = this.#size.selectedIndex;
      });
    for (const name of ["duration", "fps"] as const) {
      const { min, max } = SCALES[name];
      const take = (value: number | null): void => {
        this.#change(() =>
          Object.assign(this.#typed, { [name]: Math.min(Math.max(value ?? this.#typed[name], min), max) }),
        );
        if (value !== null && value !== this.#typed[name])
          setText(byId("export-note"), `That can be from ${min} to ${max}.`);
      };
      const { box, show } = numberBox(SCALES[name], take, (message) => setText(byId("export-note"), message));
      byId("export-numbers").append(make("label", { className: "field" }, name === "fps" ? name : "seconds", box));
      this.#shows.push(() => show(this.choices[name]));
    }
  }

  get choices(): Choices {
    const { format } = this;
    const size = sizesOf(this.#scene as Scene)[this.#sizeIndex ?? (format === "gif" ? 1 : 3)] as Size;
    const fps = Math.min(this.#typed.fps, format === "gif" ? MAX_GIF_FPS : Infinity);
    return {
      format,
      ...size,
      duration: this.#typed.duration,
      fps,
      isSeamless: this.#seamless.checked,
      isClear: this.#clear.checked,
    };
  }

  open(scene: Scene): void {
    const before = this.#scene;
    this.#scene = scene;
    this.#size.replaceChildren(...sizesOf(scene).map(({ width, height }) => new Option(`${width} × ${height}`)));
    if (scene.backdrop !== before?.backdrop) this.#clear.checked = scene.backdrop === "checked";
    const seam = seamOf(scene);
    setText(byId("seam-note"), seam);
    this.#seamless.disabled = !!seam;
    if (seam) this.#seamless.checked = false;
    else if (loopOf(scene) && loopOf(scene) !== (before && loopOf(before))) {
      this.#seamless.checked = true;
      this.#typed.duration = Math.min(loopOf(scene), SCALES.duration.max);
    }
    this.show();
  }

  show(): void {
    const [{ format, width, height, fps }, { trigger, backdrop }] = [this.choices, this.#scene as Scene];
    markChoice(byId("format"), format);
    this.#size.value = `${width} × ${height}`;
    byId("export-motion").hidden = format === "png";
    byId("export-still").hidden = format !== "png";
    for (const show of this.#shows) show();
    const notes = [
      fps < this.#typed.fps && `A GIF has at most ${MAX_GIF_FPS} frames a second.`,
      trigger !== "loop" && `A file has no ${trigger} trigger, so it shows the effect running.`,
      backdrop === "checked" && format !== "png" && "It cannot be transparent, so it gets the dark backdrop.",
    ];
    setText(byId("export-note"), notes.filter(Boolean).join(" "));
  }

  #change(change: () => void): void {
    change();
    this.show();
    this.onChange();
  }
}
