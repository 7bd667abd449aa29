// What is said over the preview. Each topic has one message, which its owner takes back when the cause has gone.

import { byId, make, makeButton } from "./dom.js";

/** `input` is about the last thing that the user tried, and goes with the next. */
type Topic = "input" | "busy" | "storage" | "erasure" | "missing" | "preview";
type Action = [label: string, act: () => void];

const standing = new Map<Topic, { text: string; element: HTMLElement }>();

/** A message that has been dismissed stays away until it changes. */
export function say(topic: Topic, text: string, action?: Action): void {
  const before = standing.get(topic);
  if (text === (before?.text ?? "")) return;
  before?.element.remove();
  const element = make("div", { className: "notice" }, make("p", {}, text));
  if (action) element.append(makeButton(...action));
  element.append(makeButton("×", () => element.remove(), { className: "icon", ariaLabel: "Dismiss" }));
  standing.set(topic, { text, element });
  if (text) byId("message").append(element);
}

/** For a part of the playground that loads on first use. A browser remembers a failure until the page is reloaded. */
export function loadScript<Part>(name: string, load: () => Promise<Part>): Promise<Part> {
  return load().catch((cause) => {
    throw new Error(`${name} could not be loaded. Check the connection, and reload the page.`, { cause });
  });
}
