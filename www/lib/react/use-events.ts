// Calls the handlers for the tag's events, and for what a server-rendered tag announced before React reached it.

import { type RefObject, useRef } from "react";
import type { MoteFxError } from "../common/errors.js";
import type { MoteFxElement, PlayerEventMap } from "../common/types.js";
import { useCommitEffect } from "./use-commit-effect.js";

export type Listeners = Record<keyof PlayerEventMap, ((event: never) => void) | undefined>;

/** A tag's bad values are reported as soon as it is defined, and `ready` does not tell of them. */
const earlyErrors = new WeakMap<EventTarget, MoteFxError[]>();
/** A tag that no component ever claims keeps no more than this. */
const MOST_EARLY_ERRORS = 20;

globalThis.document?.addEventListener("error", keepEarlyError, { capture: true });

function keepEarlyError(event: Event): void {
  const { target, detail } = event as CustomEvent<MoteFxError | undefined>;
  if (!target || detail?.code !== "invalid-value") return;
  earlyErrors.set(target, [...(earlyErrors.get(target) ?? []), detail].slice(-MOST_EARLY_ERRORS));
}

export function useEvents(ref: RefObject<MoteFxElement | null>, listeners: Listeners): void {
  const latest = useRef(listeners);
  /** Whatever the handlers have been told of. It outlives the effect, which StrictMode runs twice. */
  const told = useRef({ isReady: false, errors: new WeakSet<MoteFxError>() });
  useCommitEffect(() => {
    latest.current = listeners;
  });
  useCommitEffect(() => {
    const tag = ref.current;
    if (!tag) return;
    const { errors } = told.current;
    let isListening = true;

    const tell = (event: Event): void => {
      // A field inside the tag has a `change` event too.
      if (!isListening || event.target !== tag) return;
      if (event.type === "ready") told.current.isReady = true;
      if (event.type === "error") errors.add((event as PlayerEventMap["error"]).detail);
      latest.current[event.type as keyof Listeners]?.(event as never);
    };
    // It is not dispatched, since the page's own listeners have heard it already.
    const tellLate = (event: Event): void =>
      tell(Object.defineProperties(event, { target: { value: tag }, currentTarget: { value: tag } }));
    const tellReady = (): void => {
      if (!told.current.isReady) tellLate(new Event("ready"));
    };
    const tellError = (detail: MoteFxError): void => {
      if (!errors.has(detail)) tellLate(new CustomEvent("error", { detail }));
    };

    const types = Object.keys(latest.current);
    for (const type of types) tag.addEventListener(type, tell);
    for (const error of earlyErrors.get(tag) ?? []) queueMicrotask(() => tellError(error));
    // The tag sends its event before this promise calls back. There is no promise where the tag cannot be defined.
    tag.ready?.then(tellReady, tellError);
    return () => {
      isListening = false;
      for (const type of types) tag.removeEventListener(type, tell);
    };
  }, []);
}
