// Loads the wasm once for the page, and is the one gate that calls into it go through.

import * as core from "../../generated/glue.js";
import { failure, isFailure, type MoteFxError } from "../errors.js";
import type { Importer } from "./importer.js";

/** Use only inside `call`. */
export let engine: typeof core = core;

export type Outcome =
  [name: "pending" | "drawn" | "ended" | "picture"] | [name: "shader", log: string] | [name: "size", max: number];

export interface Client {
  /** The engine has arrived or failed. */
  wake(): void;
  /** Leaves the engine that is about to be replaced, and returns how to join the new one. */
  migrate(): () => void;
  /** Must not run page code: other widgets' outcomes from the same frame are still to be delivered. */
  hear(outcome: Outcome): void;
}

export const clients = new Map<number, Client>();
export let engineFailure: MoteFxError | undefined;
let isRunning = false;
let loading: Promise<void> | undefined;
let importing: Promise<Importer> | undefined;
let lastId = 0;

export function newId(): number {
  return ++lastId;
}

export function isEngineReady(): boolean {
  return isRunning;
}

/** Calls into Rust. Anything thrown out of wasm leaves its state unknown, so the gate then closes for good. */
export function call<Result>(action: () => Result): Result | undefined {
  try {
    return isRunning ? action() : undefined;
  } catch (cause) {
    isRunning = false;
    engineFailure = failure("crashed", `motefx stopped on an internal error (${cause}). Reload the page.`, cause);
    for (const client of clients.values()) client.wake();
  }
}

/** Never rejects: see `engineFailure`. */
export function loadEngine(): Promise<void> {
  loading ??= instantiate(core, new URL("./motefx.wasm", import.meta.url)).then(
    () => {
      isRunning = true;
    },
    (error: MoteFxError) => {
      engineFailure = error;
    },
  );
  return loading;
}

/** Swaps in the engine that can also import shaders and models. Scenes are plain data, so widgets just send theirs again. */
export function loadImporter(): Promise<Importer> {
  importing ??= (async () => {
    const importer: Importer = await import("../../import/index.js").catch((cause) => {
      throw failure("wasm-load", "Could not load import.js. Serve it beside motefx.js.", cause);
    });
    const next = importer.glue as typeof core;
    await Promise.all([loadEngine(), instantiate(next, importer.wasmUrl)]);
    if (engineFailure) throw engineFailure;
    const arrivals = [...clients.values()].map((client) => client.migrate());
    engine = next;
    for (const arrive of arrivals) arrive();
    return importer;
  })();
  // A failure may be the network's, so the next use tries again.
  importing.catch(() => {
    importing = undefined;
  });
  return importing;
}

async function instantiate(engine: typeof core, url: URL): Promise<void> {
  const cannotLoad = (why: string, cause?: unknown): MoteFxError =>
    failure("wasm-load", `Could not load ${url}: ${why}.`, cause);
  try {
    const response = await fetch(url);
    if (!response.ok) throw cannotLoad(`the server answered ${response.status}. Serve it beside motefx.js`);
    // Not streamed, since that would insist on a content type that many hosts do not send.
    const bytes = new Uint8Array(await response.arrayBuffer());
    if (String.fromCharCode(...bytes.subarray(0, 4)) !== "\0asm") {
      throw cannotLoad("the server sent something else, such as an HTML page. Serve it beside motefx.js");
    }
    engine.start((await WebAssembly.instantiate(bytes, engine.imports)).instance.exports);
    engine.begin(onFrame);
  } catch (cause) {
    if (isFailure(cause)) throw cause;
    if (/unsafe-eval|content.security|CSP/i.test(`${cause}`)) {
      throw failure(
        "csp",
        "The Content Security Policy blocks WebAssembly. Add 'wasm-unsafe-eval' to script-src.",
        cause,
      );
    }
    throw cannotLoad(`${cause}. It needs WebAssembly with SIMD, and CORS headers if it is on another origin`, cause);
  }
}

function onFrame(nowMs: number): void {
  for (const [name, detail, id] of call(() => engine.frame(nowMs)) ?? []) {
    clients.get(id)?.hear([name, detail] as Outcome);
  }
}
