// The one file that calls the engine's wasm. It loads that once for the page, and every call goes through its gate.

import { mixing, NEWS, READING, type Settings, settings } from "../../generated/catalogue.js";
import init, * as wasm from "../../generated/engine.js";
import { failure, type MoteFxError } from "../common/errors.js";
import type { ParamInfo } from "../common/info.js";
import { wasmLoader } from "../common/wasm-file.js";
import { type Change, changesBetween } from "./changes.js";
import { codeOf } from "./code.js";
import { newId } from "./id.js";
import type { Outcome } from "./outcome.js";
import { Rasterizer } from "./rasterizer.js";
import type { Compiled, Curve, Scene } from "./scene.js";

/** From 0 to 1 across the drawing, with y up. */
export type Place = readonly [x: number, y: number];

/** Must not run page code: other widgets' outcomes from the same frame are still to be delivered. */
type Listener = (outcome: Outcome) => void;

/** Called when the engine has loaded, and when it crashes. */
export const engineWatchers = new Set<() => void>();
export let engineFailure: MoteFxError | undefined;
export let isEngineReady = false;

const listeners = new Map<number, Listener>();
let isLinking = false;

/** Anything thrown out of wasm leaves its state unknown, so the gate then closes for good. */
function call<Result>(action: () => Result): Result | undefined {
  try {
    return isEngineReady ? action() : undefined;
  } catch (cause) {
    isEngineReady = false;
    engineFailure = failure("crashed", `motefx stopped on an internal error (${cause}). Reload the page.`, cause);
    for (const watcher of engineWatchers) watcher();
  }
}

const load = wasmLoader(
  () => new URL("./motefx.wasm", import.meta.url),
  async (compiled): Promise<undefined> => {
    await init({ module_or_path: compiled });
    wasm.begin(onFrame);
    isEngineReady = true;
    for (const watcher of engineWatchers) watcher();
  },
);

/** Resolves with the error, if there is one. The next call then tries again. */
export function loadEngine(): Promise<MoteFxError | undefined> {
  return load().catch((error) => error);
}

function indexOf({ options = [] }: ParamInfo, option: string): number {
  return options.indexOf(option);
}

function outcomeOf(report: unknown[] | undefined): Outcome | undefined {
  return report && ([NEWS[report[0] as number], report[1]] as Outcome);
}

function onFrame(nowMs: number): void {
  for (const report of call(() => wasm.frame(nowMs)) ?? []) {
    listeners.get(report[2])?.(outcomeOf(report) as Outcome);
    if (!isLinking) linkSpares();
  }
}

/** Programs that no frame has needed yet are linked one at a time, when the page has nothing to do. */
function linkSpares(): void {
  isLinking = true;
  (globalThis.requestIdleCallback ?? setTimeout)(() => {
    isLinking = false;
    if (call(wasm.link_spare)) linkSpares();
  });
}

/** False if the canvas has no WebGL2 to give. */
export function openSurface(id: number, canvas: HTMLCanvasElement): boolean {
  return !!call(() => wasm.open_surface(id, canvas, { antialias: false, depth: false }));
}

export function closeSurface(id: number): void {
  call(() => wasm.close_surface(id));
}

/** Compiles a shader effect and draws nothing. Ask again while that is pending. There is no answer with no context. */
export function tryPlan(surface: number, compiled: Compiled): Outcome | undefined {
  return outcomeOf(call(() => wasm.try_plan(surface, ...compiled)));
}

/** A widget inside the engine. Make one only once the engine is ready, and close it. */
export class Drawing {
  /** Why the engine would not take the last scene. No other widget is affected. */
  sceneError: MoteFxError | undefined;
  sent: Scene | undefined;
  readonly #id = newId();
  /** By slot. */
  readonly #rasterizers: (Rasterizer | undefined)[] = [];

  /** From another drawing it is a copy, with that one's time, simulations and feedback. */
  constructor(from: number | Drawing, listener?: Listener) {
    call(() => (from instanceof Drawing ? wasm.add_copy(this.#id, from.#id) : wasm.add(this.#id, from)));
    if (from instanceof Drawing) this.sent = from.sent;
    if (listener) listeners.set(this.#id, listener);
  }

  close(): void {
    listeners.delete(this.#id);
    call(() => wasm.remove(this.#id));
  }

  /** Sends what differs from the last scene. Even if nothing does, it is drawn and reported again. */
  send(scene: Scene): void {
    const changes = [...changesBetween(this.sent, scene)];
    const [refused] = changes.filter((change) => call(() => this.#apply(change, scene)) === false);
    this.sent = scene;
    if (changes.length) {
      const advice = "Serve all of dist/ from the same release.";
      this.sceneError = refused && failure("invalid-value", `The engine refused the effect's ${refused[0]}. ${advice}`);
    }
    call(() => wasm.redraw(this.#id));
  }

  get time(): number | undefined {
    return call(() => wasm.time(this.#id));
  }

  /** The time that it is next drawn at, which is earlier than `time` while feedback is replayed. */
  get moment(): number | undefined {
    return call(() => wasm.moment(this.#id));
  }

  /** How far it would draw outside its box, in short sides. */
  get bleed(): number {
    return call(() => wasm.bleed(this.#id)) ?? 0;
  }

  /** In pixels at full quality. */
  get fullSize(): [width: number, height: number] | undefined {
    return call(() => wasm.full_size(this.#id)) as [number, number] | undefined;
  }

  progress(layer: number): number | undefined {
    return call(() => wasm.progress(this.#id, layer));
  }

  /** With no time it goes to a moment that makes a good still. False if the time is past an effect's limit. */
  seek(timeS?: number): boolean {
    return call(() => wasm.seek(this.#id, timeS)) !== false;
  }

  /** Runs on to a later time. That has no limit. */
  runTo(timeS: number): void {
    call(() => wasm.run_to(this.#id, timeS));
  }

  setBox(width: number, height: number, bleedPx: number): void {
    call(() => wasm.set_box(this.#id, width, height, bleedPx, devicePixelRatio));
  }

  setPace(isVisible: boolean, speed: number, isAdaptive: boolean): void {
    if (!isVisible) for (const rasterizer of this.#rasterizers) rasterizer?.release(true);
    call(() => wasm.set_pace(this.#id, isVisible, speed, isAdaptive));
  }

  /** Frames are copied to `output`; without one they stay on the surface's canvas. */
  setOutput(output: { copyFrame(from: HTMLCanvasElement, width: number, height: number): void } | undefined): void {
    call(() => wasm.set_output(this.#id, output));
  }

  setPointer(place: Place | undefined, isDown: boolean): void {
    call(() => wasm.set_pointer(this.#id, place?.[0], place?.[1], isDown));
  }

  setTrigger(kind: Settings["trigger"], value: number, origin?: Place): void {
    call(() => wasm.set_trigger(this.#id, indexOf(settings.trigger, kind), value, origin?.[0], origin?.[1]));
  }

  refreshPicture(slot: number): void {
    call(() => wasm.refresh_picture(this.#id, slot));
  }

  /** Does a little of the work that a morph between two slots will need, and returns whether more is left. */
  pairAhead(from: number, to: number): boolean {
    return !!call(() => wasm.pair_ahead(this.#id, from, to));
  }

  /** Draws the present frame at once, and returns whether that was possible. */
  drawNow(): boolean {
    return !!call(() => wasm.draw_now(this.#id));
  }

  /** Fills `image` with the present frame. Ask again while that is pending. */
  capture({ width, height, data }: ImageData): Outcome | undefined {
    return outcomeOf(call(() => wasm.capture(this.#id, width, height, new Uint8Array(data.buffer))));
  }

  #apply(change: Change, scene: Scene): boolean {
    const id = this.#id;
    const { layers, seed, framing, steps } = scene;
    switch (change[0]) {
      case "layer":
        return wasm.add_layer(id, change[1].id, change[1].effect.name, change[1].effect.plan ?? new Uint8Array());
      case "code":
        return codeOf(change[1].effect, scene).every((text, index) => wasm.set_code(id, change[1].id, index, text));
      case "value": {
        const [, layer, index] = change;
        const value = layer.values[index] ?? [];
        const { points, reading, periodS } = value as Curve;
        if (points) return wasm.set_curve(id, layer.id, index, points, READING.indexOf(reading), periodS);
        const [x, y = 0, z = 0, w = 0] = value as number[];
        return wasm.set_value(id, layer.id, index, x, y, z, w);
      }
      case "mixing":
        return wasm.set_mixing(id, change[1].id, indexOf(mixing.blend, change[1].blend), change[2]);
      case "order":
        return wasm.arrange(
          id,
          Uint32Array.from(layers, (layer) => layer.id),
        );
      case "seed":
        return wasm.set_seed(id, seed);
      case "framing":
        return wasm.set_framing(
          id,
          indexOf(settings.fit, framing.fit),
          framing.zoom,
          Float32Array.from(framing.place),
          framing.isPixelated,
        );
      case "steps": {
        const { points = new Float32Array(), periodS = 0 } = steps?.position ?? {};
        return wasm.set_steps(id, steps?.slots ?? new Uint32Array(), points, periodS);
      }
      case "picture": {
        const [, slot, picture] = change;
        const { width = 0, height = 0, pointCloud } = picture ?? {};
        this.#rasterizers[slot] = picture && new Rasterizer(picture);
        const sizes = Float32Array.of(width, height, pointCloud?.points ?? 0, pointCloud?.area ?? 0);
        return wasm.set_source(id, slot, pointCloud?.texels ?? this.#rasterizers[slot], sizes);
      }
    }
  }
}
