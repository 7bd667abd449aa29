import { failure, quote } from "../common/errors.js";

/** A CSS easing as the browser writes it, with comments and `calc()` resolved, which is how the engine reads one. */
export function readEasing(css: unknown): string {
  try {
    return new KeyframeEffect(null, null, { easing: `${css}`.trim() }).getTiming().easing as string;
  } catch {
    throw failure("invalid-value", `${quote(css)} is not a valid easing. Use a CSS easing, such as ease-out.`);
  }
}
