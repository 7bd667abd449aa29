// No event says that an element's computed style has changed, so this listens for whatever can change one.

import { rootsAround, selfAndAncestors } from "../common/flat-tree.js";
import { cancelMeasuring, inSpareTime, type Measurable, nextFrame, observers } from "./measure-queue.js";

export interface Watcher extends Measurable {
  readonly element: HTMLElement;
  /** Something has scrolled, in its own root or in one around that. */
  scrolled(): void;
}

const EVENTS = [
  ...["transitionrun", "transitionend", "animationstart", "animationend", "pointerenter", "pointerleave"],
  ...["pointerdown", "pointerup", "focusin", "focusout", "change", "toggle", "fullscreenchange", "load", "scroll"],
];
const LISTENING = { capture: true, passive: true };
/** An inline style that changes again within this long is being animated, as by a smooth-scrolling library. */
const ANIMATED_MS = 250;

const roots = new Map<Node, Root>();
/** The watchers of each element, and those of whatever is drawn inside it. */
const watchersOf = new WeakMap<Node, Set<Watcher>>();
const watchersInside = new WeakMap<Node, Set<Watcher>>();
const restyledMs = new WeakMap<Node, number>();

/** A document or a shadow root. Neither hears of the other's changes. */
class Root {
  readonly watchers = new Set<Watcher>();
  readonly #observer = new MutationObserver((records) => {
    for (const record of records) this.#handleMutation(record);
    inSpareTime.add(this.watchers);
  });

  constructor(private readonly node: Node) {
    this.#observer.observe(node, { attributes: true, childList: true, subtree: true });
    observers.add(this.#observer);
    this.#listen("addEventListener");
  }

  close(): void {
    this.#observer.disconnect();
    observers.delete(this.#observer);
    this.#listen("removeEventListener");
  }

  handleEvent({ type, target }: Event): void {
    if (type === "resize") nextFrame.add(this.watchers);
    else if (type === "scroll") for (const watcher of this.watchers) watcher.scrolled();
    else {
      this.#noteChange(target as Node, true);
      inSpareTime.add(this.watchers);
    }
  }

  #listen(method: "addEventListener" | "removeEventListener"): void {
    for (const type of EVENTS) this.node[method](type, this, LISTENING);
    (this.node as Partial<Document>).defaultView?.[method]("resize", this);
  }

  #handleMutation({ target, attributeName }: MutationRecord): void {
    const isAnimated =
      attributeName === "style" && performance.now() - (restyledMs.get(target) ?? -Infinity) < ANIMATED_MS;
    if (attributeName === "style") restyledMs.set(target, performance.now());
    this.#noteChange(target, !!attributeName && !isAnimated);
  }

  /** With `reachesIn`, the change may restyle what is inside its target. */
  #noteChange(target: Node, reachesIn: boolean): void {
    if (/^(HEAD|STYLE|LINK)$/.test(target.nodeName)) nextFrame.add(this.watchers);
    if (reachesIn) nextFrame.add(watchersInside.get(target));
    for (const around of selfAndAncestors(target)) nextFrame.add(watchersOf.get(around));
  }
}

/** Returns how to stop. */
export function watchPage(watcher: Watcher): () => void {
  const { element } = watcher;
  const nodes = rootsAround(element);
  const setIn = (sets: WeakMap<Node, Set<Watcher>>, node: Node): Set<Watcher> =>
    sets.get(node) ?? (sets.set(node, new Set()).get(node) as Set<Watcher>);
  for (const node of nodes) if (!roots.has(node)) roots.set(node, new Root(node));
  const sets = [
    setIn(watchersOf, element),
    ...[...selfAndAncestors(element)].map((around) => setIn(watchersInside, around)),
    ...nodes.map((node) => (roots.get(node) as Root).watchers),
  ];
  for (const set of sets) set.add(watcher);
  return () => {
    cancelMeasuring(watcher);
    for (const set of sets) set.delete(watcher);
    for (const node of nodes) {
      if (roots.get(node)?.watchers.size) continue;
      roots.get(node)?.close();
      roots.delete(node);
    }
  };
}
