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
  return unlessAborted(next, signal).finally(() => {
    listening.abort();
    clearTimeout(timer);
  });
}

/** Stops waiting, with the signal's reason. The work itself goes on. */
export function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(signal?.reason);
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", stop));
  });
}

export function delay(ms?: number): Promise<undefined> {
  return new Promise((resume) => setTimeout(resume, ms));
}
