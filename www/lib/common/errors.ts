import type { ErrorCode as EngineCode } from "../../generated/types.js";

/** Stable names for what can go wrong. docs/errors.md explains each. */
export type ErrorCode = EngineCode | "source-fetch" | "csp" | "wasm-load" | "no-encoder" | "crashed" | "destroyed";

export interface MoteFxError extends Error {
  readonly code: ErrorCode;
}

export function failure(code: ErrorCode, message: string, cause?: unknown): MoteFxError {
  return Object.assign(new Error(message, { cause }), { name: "MoteFxError", code });
}

/** A source that has no look while it is not displayed. That is an error only for whoever needs its pixels now. */
export interface NotDisplayed extends MoteFxError {
  isOver(): boolean;
}

export function notDisplayed(what: string, isOver: () => boolean): NotDisplayed {
  const message = `${what} is not displayed, so it has no look to draw. Show it on the page first.`;
  return Object.assign(failure("source-format", message), { isOver });
}

export function isFailure(error: unknown): error is MoteFxError {
  return error instanceof Error && error.name === "MoteFxError";
}

/** A user's value as it appears in a message. A data URL would otherwise fill the screen. */
export function quote(value: unknown): string {
  const text = typeof value === "object" && value ? Object.prototype.toString.call(value) : String(value);
  return `"${text.length > 200 ? `${text.slice(0, 200)}…` : text}"`;
}

export function notOneOf(code: ErrorCode, what: string, value: unknown, valid: readonly string[]): MoteFxError {
  return failure(code, `${quote(value)} is not ${what}. Use one of: ${valid.join(", ")}.`);
}

/** Also logs it, unless a listener calls `preventDefault()`. */
export function emitError(target: EventTarget, error: MoteFxError): void {
  const event = new CustomEvent("error", { detail: error, cancelable: true });
  if (target.dispatchEvent(event)) logError(error);
}

export function logError({ message }: Error): void {
  console.warn(`motefx: ${message}`);
}
