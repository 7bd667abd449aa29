// Where a burst starts.

import { failure, quote } from "../common/errors.js";
import { contentBox } from "../common/geometry.js";
import { readNumber } from "../common/values.js";

/** A point is a box of no size. `box` is that of the element, or of the event's target. */
export function readOrigin(from: unknown, box: DOMRect | undefined): DOMRect {
  const { x, y, clientX, clientY, detail, type, changedTouches } = (from ?? {}) as Partial<MouseEvent & TouchEvent>;
  const touch = changedTouches?.[0];
  // A click from the keyboard has no place of its own.
  const hasPlace = clientX !== undefined && (type !== "click" || detail);
  const target = ((from as Event | null)?.target ?? from) as Node | null;
  const page = target?.ownerDocument ?? (target as Document | null);
  if (touch || hasPlace) return fromFrame(new DOMRect(touch?.clientX ?? clientX, touch?.clientY ?? clientY), page);
  if (box) return fromFrame(box, page);
  if (x !== undefined || y !== undefined) return new DOMRect(readNumber("x", x), readNumber("y", y));
  throw failure(
    "invalid-value",
    `${quote(from)} is not a place to burst from. Use an element, a pointer event or { x, y }.`,
  );
}

/** Takes a rectangle from the viewport of a frame's document to that of ours. */
function fromFrame(rect: DOMRect, page: Document | null): DOMRect {
  const frame = page === document ? undefined : (page?.defaultView?.frameElement as HTMLElement | undefined);
  if (!frame) return rect;
  const outer = frame.getBoundingClientRect();
  const { left, top } = contentBox(frame);
  const scale = outer.width / frame.offsetWidth || 1;
  const x = outer.x + (left + rect.x) * scale;
  const y = outer.y + (top + rect.y) * scale;
  return fromFrame(new DOMRect(x, y, rect.width * scale, rect.height * scale), frame.ownerDocument);
}
