// The library gives up on what takes too long. A test must not lose that race because its machine is busy.

export { RESPONSE_MS } from "../../www/lib/common/waiting.ts";

/** Runs in the page. Timeouts of this length take twenty times as long, unless a test brings a clock of its own. */
export function stretchTimeouts(lengthMs) {
  const stretch = (ms) => (ms === lengthMs ? 20 * ms : ms);
  const { setTimeout } = window;
  const { timeout } = AbortSignal;
  window.setTimeout = (run, ms, ...rest) => setTimeout(run, stretch(ms), ...rest);
  AbortSignal.timeout = (ms) => timeout.call(AbortSignal, stretch(ms));
}
