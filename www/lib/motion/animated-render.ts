// An animated scene for a timed snapshot or a recording. It loads steps and sound for each time that is asked of it.

import { FIRST_STEP_SLOT } from "../../generated/catalogue.js";
import { RATE, WINDOW } from "../audio/analysis.js";
import { type Audio, withEnergy } from "../audio/audio-input.js";
import { DecodedAudio, decodeFile } from "../audio/decoded-audio.js";
import { feedShaders } from "../audio/inputs.js";
import type { MoteFxError } from "../common/errors.js";
import { addressOf } from "../dom/media-url.js";
import type { Drawing } from "../engine/engine.js";
import type { Outcome } from "../engine/outcome.js";
import type { Curve, Scene } from "../engine/scene.js";
import type { LayerState } from "../layers/layer-state.js";
import type { FrameReader, Picture } from "../pictures/picture.js";
import type { Sound, TimedDrawing } from "../playback/offscreen-render.js";
import type { Sequence } from "../sequence/sequence.js";
import type { SlideCache } from "../sequence/slide-cache.js";
import { failureOf, picturesWith, type Step, slotOf, standIn } from "../sequence/steps.js";
import { enteredAt, positionAt, presenceOf, stepsAt } from "../sequence/timing.js";

const SOUND_RATE = 48_000;
/** How finely the fades of the steps' sound are found. */
const SOUND_INTERVAL_S = 1 / 120;

export interface RenderSetup {
  readonly layers: readonly LayerState[];
  /** Puts the keyframes into a scene. */
  applyKeyframes(scene: Scene): Scene;
  readonly lengthS: number | undefined;
  readonly audio: Audio | undefined;
  readonly widthPx: number;
}

export class AnimatedRender implements TimedDrawing {
  readonly #closing = new AbortController();
  readonly #element: HTMLMediaElement | undefined;
  #decodedAudio: Promise<DecodedAudio> | undefined;
  /** The steps as they were when it began. */
  readonly #steps: readonly Step[];
  readonly #curve: Curve | undefined;
  readonly #slideCache: SlideCache;
  readonly #loaded = new Map<Step, { picture: Picture; frameReader: FrameReader | undefined }>();
  #keyed: Scene["layers"] | undefined;
  #scene!: Scene;
  #sent: Scene["steps"];
  #timeS = 0;

  constructor(
    private readonly drawing: Drawing,
    private readonly setup: RenderSetup,
    private readonly sequence: Sequence,
  ) {
    const { audio } = setup;
    this.#element = audio && "localName" in audio && !audio.srcObject && addressOf(audio) ? audio : undefined;
    this.#steps = sequence.list.steps;
    this.#curve = sequence.isOn ? sequence.sequencePosition.plainCurve : undefined;
    this.#slideCache = sequence.newSlideCache();
  }

  get sceneError(): MoteFxError | undefined {
    return this.drawing.sceneError;
  }

  get liveSteps(): CanvasImageSource[] | undefined {
    const isLive = ({ localName, srcObject }: HTMLVideoElement): boolean => localName === "canvas" || !!srcObject;
    return this.#curve && this.#steps.map(({ identity }) => identity as HTMLVideoElement).filter(isLive);
  }

  get hasLiveSound(): boolean {
    return !!this.setup.audio && !this.#element;
  }

  get lengthS(): number | undefined {
    return this.setup.lengthS;
  }

  send(scene: Scene): void {
    this.#keyed ??= this.setup.applyKeyframes(scene).layers;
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
    const { drawing, setup } = this;
    const scene = await this.#withSteps(this.#scene);
    const decodedAudio = await this.#loadAudio();
    this.#closing.signal.throwIfAborted();
    const heardS = decodedAudio && this.#element?.loop ? this.#timeS % decodedAudio.durationS : this.#timeS;
    const level = decodedAudio?.levelAt(heardS) ?? 0;
    const layers = scene.layers.map((layer, index) => withEnergy(setup.layers[index] as LayerState, layer, level));
    drawing.send({ ...scene, layers });
    feedShaders(layers, decodedAudio?.samplesAt(heardS) ?? new Float32Array(WINDOW), (slot) =>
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
    return [...sounds, { open, fileStartS: 0, loops: element.loop, span: [0, 0, toS, toS] }];
  }

  close(): void {
    this.#closing.abort();
    this.#keep(new Set());
    this.drawing.close();
  }

  #loadAudio(): Promise<DecodedAudio> | undefined {
    if (this.#element)
      this.#decodedAudio ??= decodeFile(this.#element, RATE, this.#closing.signal).then(
        (buffer) => new DecodedAudio(buffer),
      );
    return this.#decodedAudio;
  }

  async #withSteps(scene: Scene): Promise<Scene> {
    const curve = this.#curve;
    const steps = this.#steps;
    if (!curve) return scene;
    // Feedback is replayed through earlier steps.
    const times = [this.#timeS, this.drawing.moment ?? this.#timeS];
    const wanted = (): Step[] =>
      times
        .flatMap((timeS) => stepsAt(positionAt(curve, timeS), steps.length))
        .map((index) => steps[standIn(steps, index)] as Step);
    for (let missing = wanted(); missing.length; missing = wanted().filter((step) => !this.#loaded.has(step))) {
      const broken = failureOf(steps);
      if (broken) throw broken;
      this.#keep(new Set(wanted()));
      for (const step of missing) await this.#load(step);
    }
    for (const [step, entry] of this.#loaded) {
      const index = steps.indexOf(step);
      const frame = await entry.frameReader?.pictureAt(
        this.#timeS - enteredAt(curve, index, steps.length, this.#timeS),
      );
      if (frame && frame.drawable !== entry.picture.drawable)
        entry.picture = { ...frame, pairingImage: entry.picture.pairingImage };
      if (frame) this.drawing.refreshPicture(FIRST_STEP_SLOT + index);
    }
    const slots = Uint32Array.from(steps.keys(), (index) => slotOf(steps, index));
    if (`${slots}` !== `${this.#sent?.slots}`) this.#sent = { slots, position: curve };
    return {
      ...scene,
      steps: this.#sent,
      pictures: picturesWith(scene, steps, (step) => this.#loaded.get(step)?.picture),
    };
  }

  #keep(steps: ReadonlySet<Step>): void {
    for (const [step, { frameReader }] of this.#loaded)
      if (!steps.has(step) && this.#loaded.delete(step)) frameReader?.close();
    this.#slideCache.hold(steps);
  }

  async #load(step: Step): Promise<void> {
    const { signal } = this.#closing;
    await this.#slideCache.loadingOf(step);
    signal.throwIfAborted();
    const picture = this.#slideCache.pictureOf(step);
    if (!picture || step.failure || this.#loaded.has(step)) return;
    this.#loaded.set(step, {
      picture: picture.redrawable?.paint(this.setup.widthPx) ?? picture,
      frameReader: await picture.motion?.open?.(signal),
    });
  }

  /** Each step is heard for as long as it shows, and fades as it does. */
  #stepSounds(curve: Curve, fromS: number, toS: number): Sound[] {
    const steps = this.#steps;
    const sounds: Sound[] = [];
    const spans = new Map<number, [number, number, number, number]>();
    for (let timeS = fromS; timeS < toS + SOUND_INTERVAL_S; timeS += SOUND_INTERVAL_S) {
      const position = positionAt(curve, timeS);
      const showing = stepsAt(position, steps.length);
      for (const index of spans.keys()) if (!showing.includes(index)) spans.delete(index);
      for (const index of showing) {
        const span = spans.get(index) ?? [enteredAt(curve, index, steps.length, timeS), Infinity, timeS, timeS];
        if (!spans.has(index))
          sounds.push({
            open: (signal) => this.#openSound(steps[index] as Step, signal),
            fileStartS: span[0],
            loops: true,
            span,
          });
        if (presenceOf(index, position, steps.length) === 1) {
          span[1] = Math.min(span[1], timeS);
          span[2] = timeS;
        }
        span[3] = timeS;
        spans.set(index, span);
      }
    }
    return sounds;
  }

  async #openSound(step: Step, signal: AbortSignal): Promise<FrameReader | undefined> {
    if (!step.source || step.failure) return;
    const slideCache = this.sequence.newSlideCache();
    try {
      slideCache.hold(new Set([step]));
      await slideCache.slotOf(step)?.loading;
      return await slideCache.pictureOf(step)?.motion?.open?.(signal);
    } finally {
      slideCache.hold(new Set());
    }
  }
}
