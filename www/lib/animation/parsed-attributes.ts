// What a page has asked of the motion controller, checked. A bad value is reported once, and the last good one stays.

import { MAX_DURATION_S } from "../../generated/constants.js";
import { emitError, failure, isFailure, type MoteFxError, quote } from "../common/errors.js";
import { readNumber } from "../common/values.js";
import type { LayerState } from "../layers/layer-state.js";

interface Entry {
  raw: unknown;
  version: unknown;
  value: unknown;
}

export class ParsedAttributes {
  readonly #entries = new WeakMap<LayerState, Map<string, Entry>>();
  /** Held until the page's script has finished, since what it sets next may make them right. */
  #errors: { about: unknown; error: MoteFxError }[] = [];

  /** `wake` asks for a call of `emit`. */
  constructor(
    private readonly events: EventTarget,
    private readonly wake: () => void,
  ) {}

  /** Parses again only when the value or the `version` is another. A good value for an older version does not stay. */
  read<Value>(
    layerState: LayerState,
    name: string,
    parse: (raw: unknown) => Value,
    version?: unknown,
  ): Value | undefined {
    return this.derive(layerState, name, layerState.motionOf(name), parse, version);
  }

  /** The same for something that follows from what was given. */
  derive<Value>(
    layerState: LayerState,
    name: string,
    raw: unknown,
    parse: (raw: unknown) => Value,
    version?: unknown,
  ): Value | undefined {
    const entries = this.#entries.get(layerState) ?? new Map<string, Entry>();
    const entry = entries.get(name) ?? { raw: undefined, version, value: undefined };
    this.#entries.set(layerState, entries.set(name, entry));
    if (Object.is(raw, entry.raw) && version === entry.version) return entry.value as Value;
    if (version !== entry.version) entry.value = undefined;
    Object.assign(entry, { raw, version });
    this.#errors = this.#errors.filter(({ about }) => about !== entry);
    try {
      entry.value = raw === undefined || raw === null ? undefined : parse(raw);
    } catch (error) {
      this.#errors.push({ about: entry, error: error as MoteFxError });
    }
    return entry.value as Value;
  }

  seconds(layerState: LayerState, name: string): number | undefined {
    return this.read(layerState, name, (raw) => readNumber(name, raw, 0, MAX_DURATION_S));
  }

  report(error: MoteFxError): void {
    this.#errors.push({ about: undefined, error });
    this.wake();
  }

  attempt<Result>(action: () => Result): Result | undefined {
    try {
      return action();
    } catch (error) {
      this.report(error as MoteFxError);
    }
  }

  /** Runs page code. */
  emit(): void {
    for (const { error } of this.#errors.splice(0)) emitError(this.events, error);
  }
}

/** Puts the entry's name before whatever is wrong with it. */
export function withErrorPrefix<Result>(entry: string, read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    throw prefixedError(entry, cause);
  }
}

export function prefixedError(entry: string, cause: unknown): MoteFxError {
  return isFailure(cause)
    ? failure(cause.code, `${entry}: ${cause.message}`, cause)
    : failure("invalid-value", `${entry}: ${cause}`, cause);
}

export function checkList(name: string, list: unknown, most: number, example: string): unknown[] {
  if (!Array.isArray(list))
    throw failure("invalid-value", `${name} is a list, such as ${example}, not ${quote(list)}.`);
  if (list.length > most) throw failure("limit", `${name} has ${list.length} entries, past the limit of ${most}.`);
  return [...list];
}
