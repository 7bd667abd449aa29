// Finds the element that a selector names. One that is not there yet may still be on its way.

import { failure, type MoteFxError, quote } from "../common/errors.js";

/** A parser or a framework may add it a moment after the tag. */
const GRACE_MS = 1000;

export class SelectorFinder {
  #missing: string | undefined;
  #timer: number | undefined;

  /** `onGiveUp` is called once for a selector that stays without a match. */
  constructor(
    private readonly name: string,
    private readonly example: string,
    private readonly near: Element,
    private readonly onGiveUp: (error: MoteFxError | undefined) => void,
  ) {}

  get #advice(): string {
    return `Use a selector, such as ${this.example}.`;
  }

  /** Throws if it is not a selector. */
  check(selector: unknown): string {
    try {
      this.near.matches(`${selector}`);
      return `${selector}`;
    } catch {
      throw failure("invalid-value", `${quote(selector)} is not a valid ${this.name}. ${this.#advice}`);
    }
  }

  find(selector: string | undefined): Element | undefined {
    const found = this.#query(selector);
    const missing = found ? undefined : selector;
    if (missing !== this.#missing) {
      this.#missing = missing;
      clearTimeout(this.#timer);
      if (missing) this.#wait(missing);
    }
    return found;
  }

  /** Around the tag first, since a page may have many of a class. */
  #query(selector: string | undefined): Element | undefined {
    const { near } = this;
    const roots = [near.getRootNode() as ParentNode, near.ownerDocument];
    return selector
      ? (near.closest(selector) ?? roots.map((root) => root.querySelector(selector)).find(Boolean) ?? undefined)
      : undefined;
  }

  #wait(selector: string): void {
    this.#timer = window.setTimeout(() => {
      const isMissing = !this.#query(selector);
      if (isMissing && this.near.ownerDocument.readyState === "loading") return this.#wait(selector);
      this.onGiveUp(
        isMissing
          ? failure("invalid-value", `${this.name} is ${quote(selector)}, and no element matches that. ${this.#advice}`)
          : undefined,
      );
    }, GRACE_MS);
  }
}
