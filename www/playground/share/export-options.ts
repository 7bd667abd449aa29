// The choices in the export dialog. What the user has chosen stays, through a change of format or of scene.

import type { Format } from "motefx/export";
import { byId, fillChoices, markChoice, setText } from "../common/dom.js";
import { labelled, numberBox } from "../controls/number-box.js";
import type { Scale } from "../controls/numbers.js";
import { solidLayer } from "../document/inactive-notes.js";
import { LENGTH, ratioOf, type Scene } from "../document/scene.js";
import { isClip, lengthOf, snap, timingOf } from "../document/timing.js";
import type { Size } from "./render.js";

export const FORMATS: Format[] = ["mp4", "webm", "gif", "png", "zip"];
const CAN_BE_CLEAR: Format[] = ["webm", "gif", "png", "zip"];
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
  alpha: boolean;
}

function sizesOf(scene: Scene): Size[] {
  const ratio = ratioOf(scene);
  const even = (side: number): number => 2 * Math.round(side / 2);
  const heights = SHORT_SIDES.map((short) => Math.min(short, 3840 / Math.max(ratio, 1 / ratio)) / Math.min(ratio, 1));
  return heights.map((height) => ({ width: even(height * ratio), height: even(height) }));
}

/** Seconds that the scene takes to watch. */
function durationOf(scene: Scene): number {
  return Math.min(lengthOf(scene) / (scene.speed || 1), SCALES.duration.max);
}

/** The same, if the user has given it a length or a period. */
function chosenDurationOf(scene: Scene): number | undefined {
  return isClip(scene) || scene.layers[0].params.period ? durationOf(scene) : undefined;
}

/** Why a file of this duration would not come back to its start, if that is so. */
function seamAfter(scene: Scene, durationS: number, fps: number): string | undefined {
  const { speed, loops } = scene;
  const seam = timingOf(scene).seam ?? (loops ? undefined : "The timeline's Loop is off.");
  if (seam || !speed) return seam;
  const frames = Math.max(Math.round(durationS * fps), 1);
  if (!isClip(scene)) {
    const least = LENGTH.min / speed;
    const most = LENGTH.max / speed;
    const fits = frames / fps >= least && frames / fps <= most;
    return fits ? undefined : `At this speed, a loop can take from ${snap(least)} to ${snap(most)} s.`;
  }
  const lapS = lengthOf(scene) / speed;
  const laps = Math.max(Math.round(durationS / lapS), 1);
  if (Math.abs(frames - laps * lapS * fps) < 1) return undefined;
  return `The clip comes round every ${snap(lapS)} s, so ${snap(durationS)} s of it would jump.`;
}

export class ExportOptions {
  format: Format = "mp4";
  /** Until one is chosen, each format has the size that suits it. */
  #sizeIndex: number | undefined;
  /** Until one is typed, the duration is the scene's. */
  readonly #typed: { duration?: number; fps: number } = { fps: 30 };
  /** For a scene that is no clip, and so can be given any length. */
  #wantsSeamless = false;
  readonly #size = byId<HTMLSelectElement>("export-size");
  readonly #seamless = byId<HTMLInputElement>("export-seamless");
  readonly #clear = byId<HTMLInputElement>("export-clear");
  readonly #shows: (() => void)[] = [];
  #scene: Scene | undefined;

  constructor(private readonly onChange: () => void) {
    fillChoices(byId("format"), FORMATS, (format) => this.#change(() => Object.assign(this, { format })));
    this.#clear.onchange = () => this.show();
    this.#seamless.onchange = () => {
      this.#wantsSeamless = this.#seamless.checked;
    };
    this.#size.onchange = () =>
      this.#change(() => {
        this.#sizeIndex = this.#size.selectedIndex;
      });
    for (const name of ["duration", "fps"] as const) {
      const { min, max } = SCALES[name];
      const take = (value: number | null): void => {
        this.#change(() =>
          Object.assign(this.#typed, { [name]: Math.min(Math.max(value ?? this.choices[name], min), max) }),
        );
        if (value !== null && value !== this.#typed[name])
          setText(byId("export-note"), `That can be from ${min} to ${max}.`);
      };
      const number = numberBox(SCALES[name], take, (message) => setText(byId("export-note"), message));
      byId("export-numbers").append(labelled(name === "fps" ? name : "seconds", number, "field"));
      this.#shows.push(() => number.show(this.choices[name]));
    }
  }

  get choices(): Choices {
    const { format } = this;
    const size = sizesOf(this.#scene as Scene)[this.#sizeIndex ?? (format === "gif" ? 1 : 3)] as Size;
    const fps = Math.min(this.#typed.fps, format === "gif" ? MAX_GIF_FPS : Infinity);
    return {
      format,
      ...size,
      duration: this.#typed.duration ?? durationOf(this.#scene as Scene),
      fps,
      isSeamless: this.#seamless.checked,
      alpha: this.#clear.checked && CAN_BE_CLEAR.includes(format),
    };
  }

  open(scene: Scene): void {
    const before = this.#scene;
    this.#scene = scene;
    this.#size.replaceChildren(...sizesOf(scene).map(({ width, height }) => new Option(`${width} × ${height}`)));
    if (scene.backdrop !== before?.backdrop) this.#clear.checked = scene.backdrop === "checked";
    if (chosenDurationOf(scene) !== (before && chosenDurationOf(before))) {
      this.#typed.duration = undefined;
      this.#wantsSeamless = !!chosenDurationOf(scene);
    }
    this.show();
  }

  show(): void {
    const { format, width, height, fps } = this.choices;
    const { trigger, backdrop, sound } = this.#scene as Scene;
    markChoice(byId("format"), format);
    this.#size.value = `${width} × ${height}`;
    byId("export-motion").hidden = format === "png";
    byId("export-alpha").hidden = !CAN_BE_CLEAR.includes(format);
    for (const show of this.#shows) show();
    this.#showSeam();
    const solid = this.choices.alpha && solidLayer(this.#scene as Scene);
    const notes = [
      fps < this.#typed.fps && `A GIF has at most ${MAX_GIF_FPS} frames a second.`,
      sound && (format === "gif" || format === "zip") && "It has no sound.",
      trigger !== "loop" && `A file has no ${trigger} trigger, so it shows the effect running.`,
      solid && `${solid.effect} has a background of its own. To see through it, lower that colour's opacity.`,
      this.choices.alpha && format === "webm" && "Safari cannot see through a WebM, and shows it in garish colours.",
      this.choices.alpha && format === "gif" && "A GIF's pixels are clear or solid, so soft light becomes grain.",
      format === "zip" && "A PNG for each frame, which video editors open as one clip.",
      backdrop === "checked" &&
        !CAN_BE_CLEAR.includes(format) &&
        "It cannot be transparent, so it gets the dark backdrop. For that, choose webm, gif or zip.",
    ];
    setText(byId("export-note"), notes.filter(Boolean).join(" "));
  }

  #showSeam(): void {
    const scene = this.#scene as Scene;
    const seam = seamAfter(scene, this.choices.duration, this.choices.fps);
    this.#seamless.disabled = !!seam || isClip(scene);
    this.#seamless.checked = !seam && (isClip(scene) || this.#wantsSeamless);
    setText(byId("seam-note"), seam ?? (isClip(scene) ? "The timeline's Loop decides this." : ""));
  }

  #change(change: () => void): void {
    change();
    this.show();
    this.onChange();
  }
}
