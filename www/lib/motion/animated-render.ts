// A directed scene for a timed snapshot or a recording. It loads steps and sound for each time that is asked of it.

import { FIRST_STEP_SLOT } from "../../generated/catalogue.js";
import { RATE, WINDOW } from "../audio/analysis.js";
import { type Audio, energise } from "../audio/audio-input.js";
import { decodeFile, Recording } from "../audio/decoded-audio.js";
import { feedShaders } from "../audio/inputs.js";
import type { MoteFxError } from "../common/errors.js";
import { addressOf } from "../dom/media-url.js";
import type { Drawing } from "../engine/engine.js";
import type { Outcome } from "../engine/outcome.js";
import type { Curve, Scene } from "../engine/scene.js";
import type { Look } from "../layers/layer-state.js";
import type { Footage, Picture } from "../pictures/picture.js";
import type { Sound, Take } from "../playback/offscreen-render.js";
import type { Sequence } from "../sequence/sequence.js";
import type { Shelf } from "../sequence/slide-cache.js";
import { failureOf, picturesWith, type Step, slotOf, standIn } from "../sequence/steps.js";
import { enteredAt, positionAt, presenceOf, stepsAt } from "../sequence/timing.js";

const SOUND_RATE = 48_000;
/** How finely the fades of the steps' sound are found. */
const SOUND_STEP_S = 1 / 120;

export interface Script {
  readonly looks: readonly Look[];
  /** Puts the keyframes into a scene. */
  key(scene: Scene): Scene;
  readonly lengthS: number | undefined;
  readonly audio: Audio | undefined;
  readonly widthPx: number;
}

export class DirectedTake implements Take {
  readonly #closing = new AbortController();
  readonly #element: HTMLMediaElement | undefined;
  #recording: Promise<Recording> | undefined;
  /** The steps as they were when it began. */
  readonly #steps: readonly Step[];
  readonly #curve: Curve | undefined;
  readonly #shelf: Shelf;
  readonly #shots = new Map<Step, { picture: Picture; footage: Footage | undefined }>();
  #keyed: Scene["layers"] | undefined;
  #scene!: Scene;
  #sent: Scene["steps"];
  #timeS = 0;

  constructor(
    private readonly drawing: Drawing,
    private readonly script: Script,
    private readonly sequence: Sequence,
  ) {
    const { audio } = script;
    this.#element = audio && "localName" in audio && !audio.srcObject && addressOf(audio) ? audio : undefined;
    this.#steps = sequence.list.steps;
    this.#curve = sequence.isOn ? sequence.pilot.plainCurve : undefined;
    this.#shelf = sequence.newShelf();
  }

  get refusal(): MoteFxError | undefined {
    return this.drawing.refusal;
  }

  get liveSteps(): CanvasImageSource[] | undefined {
    const isLive = ({ localName, srcObject }: HTMLVideoElement): boolean => localName === "canvas" || !!srcObject;
    return this.#curve && this.#steps.map(({ identity }) => identity as HTMLVideoElement).filter(isLive);
  }

  get hasLiveSound(): boolean {
    return !!this.script.audio && !this.#element;
  }

  get lengthS(): number | undefined {
    return this.script.lengthS;
  }

  send(scene: Scene): void {
    this.#keyed ??= this.script.key(scene).layers;
    this.#scene = { ...scene, layers: this.#keyed };
    // The layers are needed at once, to tell whether a seek is within their limits.
    if (!this.drawing.sent) this.drawing.send(this.#scene);
  }

  seek(timeS = 0): boolean {
    this.#timeS = timeS;
    return this.drawing.seek(timeS);
  }

  runTo(timeS: number): void {
    this.#timeS = timeS;
    this.drawing.runTo(timeS);
  }

  refreshPicture(slot: number): void {
    this.drawing.refreshPicture(slot);
  }

  async capture(image: ImageData): Promise<Outcome | undefined> {
    const { drawing, script } = this;
    const [scene, recording] = [await this.#withSteps(this.#scene), await this.#hear()];
    this.#closing.signal.throwIfAborted();
    const heardS = recording && this.#element?.loop ? this.#timeS % recording.durationS : this.#timeS;
    const level = recording?.levelAt(heardS) ?? 0;
    const layers = scene.layers.map((layer, index) => energise(script.looks[index] as Look, layer, level));
    drawing.send({ ...scene, layers });
    feedShaders(layers, recording?.samplesAt(heardS) ?? new Float32Array(WINDOW), (slot) =>
      drawing.refreshPicture(slot),
    );
    return drawing.capture(image);
  }

  sounds(fromS: number, toS: number): Sound[] {
    const element = this.#element;
    const sounds = this.#curve ? this.#stepSounds(this.#curve, fromS, toS) : [];
    if (!element || (!this.#curve && this.#scene.pictures[0]?.drawable === element)) return sounds;
    const open: Sound["open"] = async (signal) => {
      const buffer = await decodeFile(element, SOUND_RATE, signal);
      return {
        durationS: buffer.duration,
        async *soundBetween() {
          yield { buffer, timestamp: 0 };
        },
        close() {},
      };
    };
    return [...sounds, { open, cueS: 0, loops: element.loop, span: [0, 0, toS, toS] }];
  }

  close(): void {
    this.#closing.abort();
    this.#keep(new Set());
    this.drawing.close();
  }

  #hear(): Promise<Recording> | undefined {
    if (this.#element)
      this.#recording ??= decodeFile(this.#element, RATE, this.#closing.signal).then((buffer) => new Recording(buffer));
    return this.#recording;
  }

  async #withSteps(scene: Scene): Promise<Scene> {
    const [curve, steps] = [this.#curve, this.#steps];
    if (!curve) return scene;
    // Feedback is replayed through earlier steps.
    const times = [this.#timeS, this.drawing.moment ?? this.#timeS];
    const wanted = (): Step[] =>
      times
        .flatMap((timeS) => stepsAt(positionAt(curve, timeS), steps.length))
        .map((index) => steps[standIn(steps, index)] as Step);
    for (let missing = wanted(); missing.length; missing = wanted().filter((step) => !this.#shots.has(step))) {
      const broken = failureOf(steps);
      if (broken) throw broken;
      this.#keep(new Set(wanted()));
      for (const step of missing) await this.#load(step);
    }
    for (const [step, shot] of this.#shots) {
      const index = steps.indexOf(step);
      const frame = await shot.footage?.pictureAt(this.#timeS - enteredAt(curve, index, steps.length, this.#timeS));
      if (frame && frame.drawable !== shot.picture.drawable)
        shot.picture = { ...frame, likeness: shot.picture.likeness };
      if (frame) this.drawing.refreshPicture(FIRST_STEP_SLOT + index);
    }
    const slots = Uint32Array.from(steps.keys(), (index) => slotOf(steps, index));
    if (`${slots}` !== `${this.#sent?.slots}`) this.#sent = { slots, position: curve };
    return {
      ...scene,
      steps: this.#sent,
      pictures: picturesWith(scene, steps, (step) => this.#shots.get(step)?.picture),
    };
  }

  #keep(steps: ReadonlySet<Step>): void {
    for (const [step, { footage }] of this.#shots) if (!steps.has(step) && this.#shots.delete(step)) footage?.close();
    this.#shelf.hold(steps);
  }

  async #load(step: Step): Promise<void> {
    const { signal } = this.#closing;
    await this.#shelf.loadingOf(step);
    signal.throwIfAborted();
    const picture = this.#shelf.pictureOf(step);
    if (!picture || step.failure || this.#shots.has(step)) return;
    this.#shots.set(step, {
      picture: picture.artwork?.paint(this.script.widthPx) ?? picture,
      footage: await picture.motion?.open?.(signal),
    });
  }

  /** Each step is heard for as long as it shows, and fades as it does. */
  #stepSounds(curve: Curve, fromS: number, toS: number): Sound[] {
    const [steps, sounds] = [this.#steps, [] as Sound[]];
    const spans = new Map<number, [number, number, number, number]>();
    for (let timeS = fromS; timeS < toS + SOUND_STEP_S; timeS += SOUND_STEP_S) {
      const position = positionAt(curve, timeS);
      const showing = stepsAt(position, steps.length);
      for (const index of spans.keys()) if (!showing.includes(index)) spans.delete(index);
      for (const index of showing) {
        const span = spans.get(index) ?? [enteredAt(curve, index, steps.length, timeS), Infinity, timeS, timeS];
        if (!spans.has(index))
          sounds.push({
            open: (signal) => this.#openSound(steps[index] as Step, signal),
            cueS: span[0],
            loops: true,
            span,
          });
        if (presenceOf(index, position, steps.length) === 1) [span[1], span[2]] = [Math.min(span[1], timeS), timeS];
        span[3] = timeS;
        spans.set(index, span);
      }
    }
    return sounds;
  }

  async #openSound(step: Step, signal: AbortSignal): Promise<Footage | undefined> {
    if (!step.source || step.failure) return;
    const shelf = this.sequence.newShelf();
    try {
      shelf.hold(new Set([step]));
      await shelf.slotOf(step)?.loading;
      return await shelf.pictureOf(step)?.motion?.open?.(signal);
    } finally {
      shelf.hold(new Set());
    }
  }
}
