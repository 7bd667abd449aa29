// Whether the browser has agreed to keep this site's storage, and a warning where it soon would not.

import { say } from "../common/messages.js";
import { attempt } from "./journal.js";
import type { Session } from "./session.js";

const WARNED_KEY = "motefx.warned-of-erasure";

let answer: Promise<boolean> | undefined;

/** Unless it agrees, a browser may clear a site's storage. Firefox asks the user, so once is enough. */
export function askToPersist(): Promise<boolean> {
  answer ??= navigator.storage?.persist().catch(() => false) ?? Promise.resolve(false);
  return answer;
}

/** Safari, and every browser on an iPhone, erases it even with room to spare. So it is said once, when a scene is first stored. */
export function warnOfErasure(session: Session): void {
  if (!navigator.vendor.startsWith("Apple")) return;
  session.watch(async () => {
    if (!session.isListed || (await askToPersist()) || attempt(() => localStorage.getItem(WARNED_KEY))) return;
    attempt(() => localStorage.setItem(WARNED_KEY, "true"));
    const save = (): Promise<void> => session.queue(() => session.saveAsFile(true));
    say("erasure", "This browser erases your scenes after seven days without a visit.", ["Save as a file", save]);
  });
}
