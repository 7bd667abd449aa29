// A request or a worker that the page's policy blocks fails as any other does. Only an event tells the cause.

import { failure, type MoteFxError } from "../common/errors.js";
import { delay } from "../common/waiting.js";

/** What recording needs each directive for, beyond what drawing does. */
const NEEDS: Record<string, string> = {
  "connect-src": "reading a video's or a sound's file",
  "media-src": "seeking a video whose server takes no Range requests",
  "worker-src": "the worker that a transparent WebM needs",
};
/** The event may come after the failure. */
const EVENT_WAIT_MS = 100;

export class PolicyWatcher {
  #blocked: SecurityPolicyViolationEvent | undefined;

  constructor(signal: AbortSignal) {
    const note = (event: SecurityPolicyViolationEvent): void => {
      if (event.disposition === "enforce" && event.effectiveDirective in NEEDS) this.#blocked ??= event;
    };
    document.addEventListener("securitypolicyviolation", note, { signal });
  }

  /** Call it when something has failed. It throws if the policy has blocked anything meanwhile. */
  async check(cause?: MoteFxError): Promise<void> {
    await delay(EVENT_WAIT_MS);
    if (!this.#blocked) return;
    const { effectiveDirective: directive, blockedURI } = this.#blocked;
    const source = /^https?:/.test(blockedURI) ? new URL(blockedURI).origin : `${blockedURI.split(":")[0]}:`;
    const advice = `Add ${source} to ${directive}.`;
    throw failure("csp", `The Content Security Policy blocks ${NEEDS[directive]}. ${advice}`, cause);
  }
}
