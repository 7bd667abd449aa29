// Tells a swipe from the drags that belong to what is in a slide: a field's, a scroller's, and the selecting of text.

import { childrenOf, isText } from "../common/flat-tree.js";
import { scrolls } from "../dom/scrolling.js";

const SWIPE_PX = 40;
/** The click that ends a swipe comes within this long, if it comes at all. */
const CLICK_MS = 100;
export const FIELDS = "input,textarea,select,:read-write,[role=slider],[draggable=true],video[controls],audio";

/** `onSwipe` is given 1 for a swipe to the right, and -1 for one to the left. */
export function listenForSwipes(area: HTMLElement, onSwipe: (side: number) => void, signal: AbortSignal): void {
  const page = area.ownerDocument;
  const listening = { signal, capture: true };
  let pressed: PointerEvent | undefined;
  let swipedMs = -Infinity;
  const onPress = (event: PointerEvent): void => {
    pressed = event.isPrimary && !event.button && !event.defaultPrevented && !isTaken(event, area) ? event : undefined;
  };
  const onRelease = ({ type, clientX, clientY }: PointerEvent): void => {
    const across = pressed ? clientX - pressed.clientX : 0;
    const down = pressed ? clientY - pressed.clientY : 0;
    pressed = undefined;
    if (type !== "pointerup" || Math.abs(across) < Math.max(SWIPE_PX, 1.5 * Math.abs(down))) return;
    swipedMs = performance.now();
    onSwipe(Math.sign(across));
  };
  const onClick = (event: MouseEvent): void => {
    if (performance.now() - swipedMs > CLICK_MS) return;
    swipedMs = -Infinity;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  area.addEventListener("pointerdown", onPress, { signal });
  for (const type of ["pointerup", "pointercancel"] as const) page.addEventListener(type, onRelease, listening);
  // The browser would drag a picture or a link away, or select what the pointer crosses.
  for (const type of ["dragstart", "selectstart"])
    area.addEventListener(
      type,
      (event) => pressed && pressed.pointerType !== "touch" && event.preventDefault(),
      listening,
    );
  page.defaultView?.addEventListener("click", onClick, listening);
}

function isTaken(event: PointerEvent, area: Element): boolean {
  const path = event.composedPath() as Element[];
  const inside = path.slice(0, path.indexOf(area)).filter((each) => each.matches);
  if (inside.some((each) => each.matches(FIELDS) || scrolls(each, true))) return true;
  // A finger selects with a long press, and a drag on a link or a button selects nothing.
  if (event.pointerType !== "mouse" || !inside[0] || inside.some((each) => each.matches("a[href],button")))
    return false;
  return getComputedStyle(inside[0]).userSelect !== "none" && isOnText(inside[0], event);
}

function isOnText(element: Element, { clientX: x, clientY: y }: PointerEvent): boolean {
  const range = element.ownerDocument.createRange();
  return childrenOf(element)
    .filter(isText)
    .some((text) => {
      range.selectNode(text);
      return [...range.getClientRects()].some(
        (box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom,
      );
    });
}
