// Lets the keyboard reach a widget that answers to the pointer.

const FOCUSABLE = "a[href],button,input,select,textarea,summary,[tabindex]";
const HYDRATION_POLL_MS = 250;
const MOST_POLLS = 40;

/** What takes the focus for it. */
export function focusTarget(element: HTMLElement): Element {
  return element.closest(FOCUSABLE) ?? element;
}

/** Gives it a `tabindex`, unless something in or around it has the focus already. Returns how to undo that. */
export function makeFocusable(element: HTMLElement, tabIndex = 0): () => void {
  let timer = 0;
  let isAdded = false;
  const attempt = (polls: number): void => {
    if (element.closest(FOCUSABLE) || element.querySelector(FOCUSABLE)) return;
    if (polls < MOST_POLLS && awaitsHydration(element))
      timer = window.setTimeout(attempt, HYDRATION_POLL_MS, polls + 1);
    else {
      element.tabIndex = tabIndex;
      isAdded = true;
    }
  };
  // A page that is morphed into its server's markup loses whatever that lacks.
  const removals = new MutationObserver(() => attempt(MOST_POLLS));
  removals.observe(element, { attributeFilter: ["tabindex"] });
  attempt(0);
  return () => {
    clearTimeout(timer);
    removals.disconnect();
    if (isAdded) element.removeAttribute("tabindex");
  };
}

/** React warns of an attribute that its server did not write. It marks its root at once, and each element when done. */
function awaitsHydration(element: HTMLElement): boolean {
  const has = (node: Node, mark: string): boolean => Object.keys(node).some((key) => key.startsWith(mark));
  const isInRoot = (node: Node | null): boolean =>
    !!node && (has(node, "__reactContainer") || isInRoot(node.parentNode));
  return isInRoot(element) && !has(element, "__reactFiber");
}
