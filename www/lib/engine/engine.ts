// Loads the engine's wasm once for the page, guards the calls to it, and hands out the events of each frame.

import init, * as wasm from "../../generated/engine.js";
import type { EngineEvent } from "../../generated/types.js";
import { failure, isFailure, type MoteFxError } from "../common/errors.js";
import { wasmLoader } from "../common/wasm-file.js";
import { type Effect, handleOf } from "./effect.js";

/** Must not run page code: other widgets' events from the same frame are still to be delivered. */
export type Listener = (event: EngineEvent) => void;

/** Called when the engine has loaded, and when it crashes. */
export const engineWatchers = new Set<() => void>();
/** By widget. */
export const listeners = new Map<number, Listener>();
export let engineFailure: MoteFxError | undefined;
export let isEngineReady = false;

let isLinking = false;
/** GLSL that came before the engine did, by path. */
const waitingGlsl = new Map<string, string>();

/** A refusal is thrown on. Anything else leaves the engine's state unknown, so it is never called again. */
export function callEngine<Result>(action: () => Result): Result | undefined {
  try {
    return isEngineReady ? action() : undefined;
  } catch (cause) {
    if (isFailure(cause)) throw cause;
    isEngineReady = false;
    engineFailure = failure("crashed", `motefx stopped on an internal error (${cause}). Reload the page.`, cause);
    for (const watcher of engineWatchers) watcher();
  }
}

const load = wasmLoader(
  "motefx.wasm",
  () => new URL("./motefx.wasm", import.meta.url),
  async (compiled): Promise<undefined> => {
    await init({ module_or_path: compiled });
    wasm.begin(onFrame, () => callEngine(wasm.wake));
    isEngineReady = true;
    provideGlsl({});
    for (const watcher of engineWatchers) watcher();
  },
);

/** Resolves with the error, if there is one. The next call then tries again. */
export function loadEngine(): Promise<MoteFxError | undefined> {
  return load().catch((error) => error);
}

/** Shaders that the wasm leaves out, by path. Whatever draws with them brings them when it loads. */
export function provideGlsl(files: Readonly<Record<string, string>>): void {
  for (const [path, text] of Object.entries(files)) waitingGlsl.set(path, text);
  if (!isEngineReady) return;
  for (const [path, text] of waitingGlsl) callEngine(() => wasm.provideGlsl(path, text));
  waitingGlsl.clear();
}

function onFrame(nowMs: number): void {
  for (const [widget, event] of callEngine(() => wasm.frame(nowMs)) ?? []) {
    listeners.get(widget)?.(event);
    if (event.kind === "drawn" && !isLinking) linkSpares();
  }
}

/** Programs that no frame has needed yet are linked one at a time, when the page has nothing to do. */
function linkSpares(): void {
  isLinking = true;
  (globalThis.requestIdleCallback ?? setTimeout)(() => {
    isLinking = false;
    if (callEngine(wasm.linkSpare)) linkSpares();
  });
}

/** False if the canvas has no WebGL2 to give. */
export function openSurface(id: number, canvas: HTMLCanvasElement): boolean {
  return !!callEngine(() => wasm.openSurface(id, canvas));
}

export function closeSurface(id: number): void {
  callEngine(() => wasm.closeSurface(id));
}

/** Compiles a shader and draws nothing. Ask again while it is false. Throws if the driver refuses it. */
export function compileOnSurface(surface: number, shader: Effect): boolean {
  return callEngine(() => wasm.compileShader(surface, handleOf(shader))) ?? true;
}
