// Listens to live sound on a branch of its own, which leads to no speaker.

import { SAMPLE_RATE, SOUND_WINDOW } from "../../generated/constants.js";

const GESTURES = ["pointerup", "keydown"];

/** For streams. It is closed with its last user, since a running context keeps a phone awake. */
let shared: { context: AudioContext; users: number } | undefined;

export class LiveAnalyser {
  readonly #analyser: AnalyserNode;
  readonly #heard: Float32Array<ArrayBuffer>;
  #node: AudioNode | undefined;
  #tracks = "";

  /** Throws for a node that has no output. */
  constructor(private readonly input: AudioNode | MediaStream) {
    const context = "context" in input ? input.context : this.#share();
    const fftSize = 2 ** Math.ceil(Math.log2((SOUND_WINDOW * context.sampleRate) / SAMPLE_RATE));
    this.#analyser = new AnalyserNode(context, { fftSize });
    this.#heard = new Float32Array(fftSize);
    if ("context" in input) this.#connect(input);
  }

  /** The latest window. */
  get samples(): Float32Array {
    const { context } = this.#analyser;
    const heard = this.#heard;
    if ("getAudioTracks" in this.input) this.#followTracks(this.input);
    // A context that has stopped keeps giving its last window.
    if (context.state !== "running") return new Float32Array(SOUND_WINDOW);
    this.#analyser.getFloatTimeDomainData(heard);
    return new Float32Array(SOUND_WINDOW).map(
      (_, index) =>
        heard[heard.length - 1 - Math.floor(((SOUND_WINDOW - 1 - index) * context.sampleRate) / SAMPLE_RATE)] as number,
    );
  }

  /** A browser may let a context start only after a gesture. */
  handleEvent(): void {
    shared?.context.resume().catch(() => {});
  }

  close(): void {
    this.#connect(undefined);
    if ("context" in this.input || !shared) return;
    for (const type of GESTURES) document.removeEventListener(type, this, true);
    if (--shared.users) return;
    shared.context.close();
    shared = undefined;
  }

  #share(): AudioContext {
    shared ??= { context: new AudioContext(), users: 0 };
    shared.users++;
    for (const type of GESTURES) document.addEventListener(type, this, true);
    return shared.context;
  }

  /** A stream's node keeps to the track that it began with, and no event tells of one that a script adds. */
  #followTracks(stream: MediaStream): void {
    const tracks = stream.getAudioTracks().filter(({ readyState }) => readyState === "live");
    if (`${tracks.map(({ id }) => id)}` === this.#tracks) return;
    this.#tracks = `${tracks.map(({ id }) => id)}`;
    this.#connect(tracks.length ? shared?.context.createMediaStreamSource(new MediaStream(tracks)) : undefined);
    this.handleEvent();
  }

  #connect(node: AudioNode | undefined): void {
    try {
      this.#node?.disconnect(this.#analyser);
    } catch {
      // The page has disconnected its node from everything.
    }
    node?.connect(this.#analyser);
    this.#node = node;
  }
}
