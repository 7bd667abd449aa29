// A copy of a page takes over a millisecond for each element, so it is made in slices, and the page runs between them.

import { delay } from "../common/waiting.js";

const SLICE_MS = 12;

export class TimeSlicer {
  #sinceMs = performance.now();

  /** A hidden page has nobody to keep waiting, and its timers are slow. */
  get isDue(): boolean {
    return performance.now() - this.#sinceMs > SLICE_MS && !document.hidden;
  }

  async pause(): Promise<void> {
    if (!this.isDue) return;
    await delay(0);
    this.#sinceMs = performance.now();
  }

  /** Returns whether what is in `root` kept its nodes and its scroll positions meanwhile. */
  async pauseAndWatch(root: Element): Promise<boolean> {
    let isSteady = true;
    const disturb = (): void => {
      isSteady = false;
    };
    const changes = new MutationObserver(disturb);
    changes.observe(root, { subtree: true, childList: true, characterData: true });
    root.addEventListener("scroll", disturb, true);
    await this.pause();
    root.removeEventListener("scroll", disturb, true);
    changes.disconnect();
    return isSteady;
  }
}
