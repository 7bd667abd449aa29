// A scene's keyframes as the library's attribute.

import type { ResolvedKeyframe } from "../../generated/document.js";

/** Those that have the same time and easing share an entry. */
export function keyframesOf(keyframes: readonly ResolvedKeyframe[]): string | undefined {
  const entries = new Map<string, { time: number }>();
  for (const { time, values, easing } of keyframes) {
    const place = `${time} ${easing}`;
    entries.set(place, { time, ...entries.get(place), ...values, ...(easing !== "linear" && { easing }) });
  }
  return entries.size ? JSON.stringify([...entries.values()].sort((a, b) => a.time - b.time)) : undefined;
}
