// A tag that is never shown, for trying something before it enters a scene.

import type { Attributes, MoteFxElement, Source } from "motefx";

/** Its errors are left to whoever waits for it. */
export function probe(properties: Partial<Attributes & { source: Source }> = {}): MoteFxElement {
  const tag = Object.assign(document.createElement("mote-fx") as MoteFxElement, properties);
  tag.addEventListener("error", (event) => event.preventDefault());
  return tag;
}
