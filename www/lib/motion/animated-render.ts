// An animated scene for a timed snapshot or a recording. It loads steps and sound for each time that is asked of it.

import { FIRST_STEP_SLOT, SAMPLE_RATE } from "../../generated/constants.js";
import { type SequencePosition, soundBands } from "../../generated/motion.js";
import type { Audio } from "../audio/audio-input.js";
import { DecodedAudio, decodeFile } from "../audio/decoded-audio.js";
import { addressOf } from "../dom/media-url.js";
import type { Drawing } from "../engine/drawing.js";
import type { FrameReader, Media } from "../pictures/picture.js";
import type { Sound, TimedDrawing } from "../playback/offscreen-render.js";
import type { Sequence } from "../sequence/sequence.js";
import type { SlideCache } from "../sequence/slide-cache.js";
import { failureFlags, failureOf, type Step, sourcesWith } from "../sequence/steps.js";

const SOUND_RATE = 48_000;
/** How finely the fades of the steps' sound are found. */
const SOUND_INTERVAL_S = 1 / 120;

export interface RenderSetup {
  /** Seconds until the keyframes have ended, or have come round. */
  readonly keyframesS: number;
  readonly audio: Audio | undefined;
  readonly widthPx: number;
}

export class AnimatedRender implements TimedDrawing {
  readonly #closing = new AbortController();
  readonly #element: HTMLMediaElement | undefined;
  #decodedAudio: Promise<DecodedAudio> | undefined;
  /** The steps as they were when it began. */
  readonly #steps: readonly Step[];
  readonly #position: SequencePosition | undefined;
  readonly #slideCache: SlideCache;
  readonly #loaded = new Map<Step, { picture: Media; frameReader: FrameReader | undefined }>();
  #sources: readonly (Media | undefined)[] = [];
  #timeS = 0;

  constructor(
    private readonly drawing: Drawing,
    private readonly setup: RenderSetup,
    private readonly sequence: Sequence,
  ) {
    const { audio } = setup;
    this.#element = audio && "localName" in audio && !audio.srcObject && addressOf(audio) ? audio : undefined;
    this.#steps = sequence.list.steps;
    this.#position = sequence.isOn ? sequence.position.undisturbed() : undefined;
    this.#slideCache = sequence.newSlideCache();
  }

  get liveSteps(): CanvasImageSource[] | undefined {
    const isLive = ({ localName, srcObject }: HTMLVideoElement): boolean => localName === "canvas" || !!srcObject;
    return this.#position && this.#steps.map(({ identity }) => identity as HTMLVideoElement).filter(isLive);
  }

  get hasLiveSound(): boolean {
    return !!this.setup.audio && !this.#element;
  }

  get lengthS(): number | undefined {
    const loopS = this.#steps.length > 1 && this.#position?.endS === Infinity ? this.#position.roundS : 0;
    return Math.max(this.setup.keyframesS, loopS) || undefined;
  }

  setSources(sources: readonly (Media | undefined)[]): void {
    this.#sources = sources;
  }

  seek(timeS = 0): void {
    this.#timeS = timeS;
    this.drawing.seek(timeS);
  }

  runTo(timeS: number): void {
    this.#timeS = timeS;
    this.drawing.runTo(timeS);
  }

  refreshPicture(slot: number): void {
    this.drawing.refreshPicture(slot);
  }

  async capture(image: ImageData): Promise<boolean> {
    const { drawing } = this;
    const position = this.#position;
    const sources = position ? await this.#withSteps(position) : this.#sources;
    const decodedAudio = await this.#loadAudio();
    this.#closing.signal.throwIfAborted();
    if (position) drawing.call((widget) => widget.showSequence(position.pack()));
    drawing.setSources(sources);
    if (decodedAudio) {
      const { level, samples } = decodedAudio.at(
        this.#element?.loop ? this.#timeS % decodedAudio.durationS : this.#timeS,
      );
      drawing.call((widget) => widget.setSound(level, samples, soundBands(samples)));
    }
    return drawing.capture(image);
  }

  sounds(fromS: number, toS: number): Sound[] {
    const element = this.#element;
    const sounds = this.#position ? this.#stepSounds(this.#position, fromS, toS) : [];
    if (!element || (!this.#position && this.#sources[0]?.drawable === element)) return sounds;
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
      this.#decodedAudio ??= decodeFile(this.#element, SAMPLE_RATE, this.#closing.signal).then(
        (buffer) => new DecodedAudio(buffer),
      );
    return this.#decodedAudio;
  }

  async #withSteps(position: SequencePosition): Promise<(Media | undefined)[]> {
    const steps = this.#steps;
    // Feedback is replayed through earlier steps.
    const times = [this.#timeS, this.drawing.moment ?? this.#timeS];
    const wanted = (): Step[] => {
      position.setSkipped(failureFlags(steps));
      return times.flatMap((timeS) => [...position.showing(timeS)]).map((index) => steps[index] as Step);
    };
    for (let missing = wanted(); missing.length; missing = wanted().filter((step) => !this.#loaded.has(step))) {
      const broken = failureOf(steps);
      if (broken) throw broken;
      this.#keep(new Set(wanted()));
      for (const step of missing) await this.#load(step);
    }
    for (const [step, entry] of this.#loaded) {
      const index = steps.indexOf(step);
      const frame = await entry.frameReader?.pictureAt(this.#timeS - position.enteredAt(index, this.#timeS));
      if (frame && frame.drawable !== entry.picture.drawable)
        entry.picture = { ...frame, pairingImage: entry.picture.pairingImage };
      if (frame) this.drawing.refreshPicture(FIRST_STEP_SLOT + index);
    }
    return sourcesWith(this.#sources, steps, (step) => this.#loaded.get(step)?.picture);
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
    const notDisplayed = this.#slideCache.slotOf(step)?.notDisplayed;
    if (notDisplayed) throw notDisplayed;
    const picture = this.#slideCache.pictureOf(step);
    if (!picture || step.failure || this.#loaded.has(step)) return;
    this.#loaded.set(step, {
      picture: picture.redrawable?.paint(this.setup.widthPx) ?? picture,
      frameReader: await picture.motion?.open?.(signal),
    });
  }

  /** Each step is heard for as long as it shows, and fades as it does. */
  #stepSounds(position: SequencePosition, fromS: number, toS: number): Sound[] {
    const steps = this.#steps;
    const sounds: Sound[] = [];
    const spans = new Map<number, [number, number, number, number]>();
    for (let timeS = fromS; timeS < toS + SOUND_INTERVAL_S; timeS += SOUND_INTERVAL_S) {
      const showing = position.scheduled(timeS);
      for (const index of spans.keys()) if (!showing.includes(index)) spans.delete(index);
      for (const index of showing) {
        const span = spans.get(index) ?? [position.enteredAt(index, timeS), Infinity, timeS, timeS];
        if (!spans.has(index))
          sounds.push({
            open: (signal) => this.#openSound(steps[index] as Step, signal),
            fileStartS: span[0],
            loops: true,
            step: index,
            span,
          });
        if (position.presence(index, timeS) === 1) {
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
