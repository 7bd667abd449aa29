// The checks that each public call makes of its arguments, before it does anything.

import { failure, quote } from "./errors.js";

/** No options and `null` are the same as none set. Throws the reason of a `signal` that has already aborted. */
export function checkOptions<Options extends object>(
  call: string,
  given: Options | null | undefined,
): Partial<Options> {
  const options = given ?? {};
  if (typeof options !== "object" || Array.isArray(options))
    throw failure("invalid-value", `The options of ${call}() are an object, not ${quote(given)}.`);
  const { signal } = options as { signal?: Partial<AbortSignal> | null };
  if (signal !== undefined && signal !== null && !(signal.throwIfAborted && signal.addEventListener))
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
