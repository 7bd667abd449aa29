// The checks that each public call makes of its arguments, before it does anything.

import { failure, quote } from "./errors.js";

/** `null` is the same as nothing, for the options and for each of them. Throws the reason of a `signal` that has already aborted. */
export function checkOptions<Options extends object>(
  call: string,
  given: Options | null | undefined,
): Partial<Options> {
  if (typeof (given ?? {}) !== "object" || Array.isArray(given))
    throw failure("invalid-value", `The options of ${call}() are an object, not ${quote(given)}.`);
  const options: Partial<Options> = { ...given };
  for (const name in options) if (options[name] === null) delete options[name];
  const { signal } = options as { signal?: Partial<AbortSignal> };
  if (signal !== undefined && !(signal.throwIfAborted && signal.addEventListener))
    throw failure("invalid-value", `${quote(signal)} is not a valid signal. Use the signal of an AbortController.`);
  signal?.throwIfAborted?.();
  return options;
}

/** It may be of another window. */
export function checkElement(call: string, given: unknown): void {
  if ((given as Partial<HTMLElement> | null)?.style && (given as Node).nodeType === Node.ELEMENT_NODE) return;
  const advice = typeof given === "string" ? " Find it with document.querySelector() first." : "";
  throw failure("invalid-value", `${call}() needs an element, not ${quote(given)}.${advice}`);
}
