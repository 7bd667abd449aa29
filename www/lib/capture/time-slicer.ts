// Copying a page is slow, so it is done in slices, and the page runs between them. All captures share one slice.

import { isElement } from "../common/flat-tree.js";
import { delay } from "../common/waiting.js";

const SLICE_MS = 12;

let sinceMs: number | undefined;

/** A hidden page has nobody to keep waiting, and its timers are slow. */
export function isPauseDue(): boolean {
  const startMs = startSlice();
  return performance.now() - startMs > SLICE_MS && !document.hidden;
}

export async function pause(): Promise<void> {
  if (isPauseDue()) await delay(0);
  startSlice();
}

/** Returns when the slice under way started. It ends when the page has had a turn. */
function startSlice(): number {
  if (sinceMs === undefined) {
    sinceMs = performance.now();
    delay(0).then(() => {
      sinceMs = undefined;
    });
  }
  return sinceMs;
}

/** Returns whether what is in `root` kept its elements and its scroll positions meanwhile. */
export async function pauseAndWatch(root: Element): Promise<boolean> {
  let isSteady = true;
  const disturb = (): void => {
    isSteady = false;
  };
  const changes = new MutationObserver((records) => {
    if (records.some(({ addedNodes, removedNodes }) => [...addedNodes, ...removedNodes].some(isElement))) disturb();
  });
  changes.observe(root, { subtree: true, childList: true });
  root.addEventListener("scroll", disturb, true);
  await pause();
  root.removeEventListener("scroll", disturb, true);
  changes.disconnect();
  return isSteady;
}
