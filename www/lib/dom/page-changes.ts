// No event says that an element's computed style has changed, so this listens for whatever can change one.

export interface Watcher {
  readonly element: HTMLElement;
  /** It moves when something scrolls. */
  readonly isSticky: boolean;
  measure(): void;
}

const EVENTS = [
  ...["transitionrun", "transitionend", "animationstart", "animationend", "pointerover", "pointerout", "pointerdown"],
  ...["pointerup", "focusin", "focusout", "change", "toggle", "fullscreenchange", "load", "scroll"],
];
const LISTENING = { capture: true, passive: true };
/** However busy the rest of the page is, it causes only so many checks in an interval, and one more when that ends. */
const INTERVAL_MS = 250;
const CHECKS_PER_INTERVAL = 2;

const roots = new Map<Node, Root>();

/** A document or a shadow root. Neither hears of the other's changes. */
class Root {
  readonly watchers = new Set<Watcher>();
  readonly #observer = new MutationObserver((records) => this.#handle(records.map(({ target }) => target)));
  #checks = 0;
  #timer: number | undefined;

  constructor(private readonly node: Node) {
    this.#observer.observe(node, { attributes: true, childList: true, subtree: true });
    this.#listen("addEventListener");
  }

  close(): void {
    this.#observer.disconnect();
    this.#listen("removeEventListener");
    clearTimeout(this.#timer);
  }

  handleEvent({ type, target }: Event): void {
    if (type === "resize") this.#check(this.watchers);
    else if (type === "scroll") this.#check([...this.watchers].filter(({ isSticky }) => isSticky));
    else this.#handle([target as Node]);
  }

  #listen(method: "addEventListener" | "removeEventListener"): void {
    for (const type of EVENTS) this.node[method](type, this, LISTENING);
    (this.node as Partial<Document>).defaultView?.[method]("resize", this);
  }

  #handle(targets: Node[]): void {
    const isInside = ({ element }: Watcher): boolean => targets.some((target) => element.contains(target));
    this.#check(this.#checks++ < CHECKS_PER_INTERVAL ? this.watchers : [...this.watchers].filter(isInside));
    this.#timer ??= window.setTimeout(() => {
      this.#checks = 0;
      this.#timer = undefined;
      this.#check(this.watchers);
    }, INTERVAL_MS);
  }

  #check(watchers: Iterable<Watcher>): void {
    for (const watcher of [...watchers]) watcher.measure();
    // Those are our own changes.
    this.#observer.takeRecords();
  }
}

/** Returns how to stop. */
export function watchPage(watcher: Watcher): () => void {
  const nodes = [watcher.element.getRootNode()];
  for (const node of nodes)
    if (node.nodeType === Node.DOCUMENT_FRAGMENT_NODE && "host" in node)
      nodes.push((node as ShadowRoot).host.getRootNode());
  for (const node of nodes) {
    if (!roots.has(node)) roots.set(node, new Root(node));
    roots.get(node)?.watchers.add(watcher);
  }
  return () => {
    for (const node of nodes) {
      const root = roots.get(node);
      if (!root?.watchers.delete(watcher) || root.watchers.size) continue;
      root.close();
      roots.delete(node);
    }
  };
}
