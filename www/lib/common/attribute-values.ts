// Values whose attributes are read afresh at each refresh, since a shader that has just loaded may take them for its inputs.

import type { MoteFxError } from "./errors.js";
import { GivenValues } from "./given-values.js";
import type { ParamValue, Values } from "./types.js";

export class AttributeValues {
  readonly #values: GivenValues;
  readonly #seen = new Map<string, unknown>();
  #hasChanged = false;
  #rejected: MoteFxError[] = [];

  /** `read` throws if a value is not valid, and the last good one then stays. `var()` goes by `styled`. */
  constructor(
    private readonly names: readonly string[],
    private readonly given: (name: string) => unknown,
    styled: Element,
    read: (name: string, value: unknown) => ParamValue,
  ) {
    this.#values = new GivenValues(styled, read, () => {
      this.#hasChanged = true;
    });
  }

  get current(): Readonly<Partial<Values>> {
    return this.#values.current;
  }

  /** Returns whether one may have changed since the last call. */
  refresh(): boolean {
    for (const name of this.names) {
      const value = this.given(name);
      if (value !== this.#seen.get(name)) this.#set(name, value);
    }
    this.#values.refresh();
    const hasChanged = this.#hasChanged;
    this.#hasChanged = false;
    return hasChanged;
  }

  /** Each is given once. */
  takeErrors(): MoteFxError[] {
    return [...this.#rejected.splice(0), ...this.#values.takeErrors()];
  }

  #set(name: string, value: unknown): void {
    this.#seen.set(name, value);
    try {
      this.#values.set({ [name]: value === "" ? null : value });
    } catch (error) {
      this.#rejected.push(error as MoteFxError);
    }
  }
}
