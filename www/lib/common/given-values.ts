// Values as a page gave them, and what they come to. Those such as `var(--brand)` change when the page does.

import { failure, type MoteFxError, quote } from "./errors.js";
import { followsPage, resolveOnPage } from "./page-value.js";
import type { ParamValue, Values } from "./types.js";

export class GivenValues {
  /** One that follows the page is still its text. */
  given: Readonly<Values> = {};
  /** One that the page has no good value for is left out. */
  current: Readonly<Values> = {};
  /** What each that follows the page was last found to be, or why it could not be found. */
  readonly #found = new Map<string, string>();
  readonly #errors: MoteFxError[] = [];

  /** `read` throws if a value is not valid. `onChange` hears when `current` may be another. */
  constructor(
    private readonly styled: Element,
    private readonly read: (name: string, value: unknown) => ParamValue,
    private readonly onChange: () => void,
  ) {}

  /** `null` clears a value. Applies all of the changes, or throws and applies none. */
  set(changes: object): void {
    const given = { ...this.given };
    const current = { ...this.current };
    for (const [name, value] of Object.entries(changes)) {
      if (followsPage(value)) {
        given[name] = value;
      } else if (value === null || value === undefined) {
        delete given[name];
        delete current[name];
      } else {
        given[name] = this.read(name, value);
        current[name] = given[name];
      }
    }
    for (const name in changes) if (given[name] !== this.given[name]) this.#found.delete(name);
    this.given = given;
    this.current = current;
    if (!this.refresh()) this.onChange();
  }

  /** Looks at the page again, and returns whether a value is now another. Off the page, all stay as they were. */
  refresh(): boolean {
    const before = this.current;
    for (const [name, css] of Object.entries(this.given))
      if (followsPage(css) && this.styled.isConnected) this.#follow(name, css);
    if (this.current === before) return false;
    this.onChange();
    return true;
  }

  /** Each is given once. */
  takeErrors(): MoteFxError[] {
    return this.#errors.splice(0);
  }

  #follow(name: string, css: string): void {
    const { [name]: _, ...others } = this.current;
    const before = this.#found.get(name);
    let text: string | undefined;
    try {
      text = resolveOnPage(css, this.styled);
      if (text === before) return;
      this.current = text ? { ...others, [name]: this.read(name, text) } : others;
    } catch (error) {
      const { code, message } = error as MoteFxError;
      const cause = text === undefined ? "" : `${quote(css)} comes to ${quote(text)}. `;
      text ??= message;
      if (text === before) return;
      this.current = others;
      this.#errors.push(failure(code, cause + message));
    }
    this.#found.set(name, text);
  }
}
