import { failure, type MoteFxError } from "./errors.js";

/** An answer to a click or a call that comes later than this is no longer wanted. */
export const RESPONSE_MS = 3000;
/** One of the library's files that takes longer than this has stalled. */
export const DOWNLOAD_MS = 60_000;

export interface Deadline {
  readonly ms: number;
  error(): MoteFxError;
}

/** For files of the library's. */
export function loadDeadline(what: string, ms: number): Deadline {
  return {
    ms,
    error: () => failure("wasm-load", `${what} did not load in ${ms / 1000} seconds. Check the connection.`),
  };
}

/** Resolves with the type of the first of these events, or with nothing once `timeoutMs` have passed. */
export function nextEvent(
  target: EventTarget,
  types: readonly string[],
  signal: AbortSignal,
  timeoutMs?: number,
): Promise<string | undefined> {
  const listening = new AbortController();
  let timer: number | undefined;
  const next = new Promise<string | undefined>((resolve) => {
    for (const type of types) target.addEventListener(type, () => resolve(type), { signal: listening.signal });
    if (timeoutMs) timer = window.setTimeout(resolve, timeoutMs);
  });
  return waitFor(next, signal).finally(() => {
    listening.abort();
    clearTimeout(timer);
  });
}

/** Stops waiting with the signal's reason, or with the deadline's error. The work itself goes on. */
export function waitFor<Result>(work: Promise<Result>, signal?: AbortSignal, deadline?: Deadline): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = deadline && setTimeout(() => reject(deadline.error()), deadline.ms);
    const stop = (): void => reject(signal?.reason);
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop);
    work.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
    });
  });
}

/** Resolves with nothing if the work is not done in time. */
export function waitAtMost<Result>(
  ms: number,
  work: Promise<Result>,
  signal?: AbortSignal,
): Promise<Result | undefined> {
  return waitFor(Promise.race([work, delay(ms)]), signal);
}

export function delay(ms?: number): Promise<undefined> {
  return new Promise((resume) => setTimeout(resume, ms));
}
