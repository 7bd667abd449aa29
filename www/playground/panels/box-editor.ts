// Moves and resizes the selected layer on the preview: by its handles, with the arrow keys on those, or by a mouse within it.

import { byId, make, setText } from "../common/dom.js";
import { difference, makeDraggable, type Point, percent, pointIn } from "../controls/draggable.js";
import { holds, moved, pointOf, resized } from "../document/box.js";
import { type Box, hasBox, isLayerValue } from "../document/layer-values.js";
import { clipSlot } from "../document/scene.js";
import type { Store } from "../document/store.js";
import type { Clock } from "../preview/clock.js";
import type { KeyedValues } from "../timeline/keyed-values.js";

const CORNERS: Record<string, [corner: Point, cursor: string]> = {
  "top left": [[0, 0], "nwse-resize"],
  "top right": [[1, 0], "nesw-resize"],
  "bottom left": [[0, 1], "nesw-resize"],
  "bottom right": [[1, 1], "nwse-resize"],
};
const TOP_LEFT: Point = [0, 0];
const TOP_MIDDLE: Point = [0.5, 0];
/** A press that moves less is a click, which is the effect's. */
const DRAG_PX = 4;

export function setUpBoxEditor(store: Store, clock: Clock, keyedValues: KeyedValues): void {
  const frame = byId("frame");
  const section = byId<HTMLDetailsElement>("placing");
  const frameRect = (): DOMRect => frame.getBoundingClientRect();
  const setBox = (box: Box): void => keyedValues.set({ box }, "box");
  const moveTo = (to: Point): void => setBox(moved(keyedValues.box, to));

  /** It shows `at` a point of the box, and moves the point that is `held`. */
  const makeHandle = (
    action: string,
    cursor: string,
    at: Point,
    held: Point,
    drag: (to: Point) => void,
  ): (() => void) => {
    const ariaLabel = `${action}: drag, or use the arrow keys`;
    const button = make("button", { type: "button", className: "box-handle", title: action, ariaLabel });
    if (at === TOP_MIDDLE) button.id = "move-box";
    button.style.cursor = cursor;
    makeDraggable(button, frameRect, () => pointOf(keyedValues.box, held), drag, true);
    frame.append(button);
    return () => {
      const [left, top] = pointOf(keyedValues.box, at).map((share) => `clamp(6px, ${percent(share)}, 100% - 6px)`);
      Object.assign(button.style, { left, top });
    };
  };
  const handles = [
    makeHandle("Move the layer", "move", TOP_MIDDLE, TOP_LEFT, moveTo),
    ...Object.entries(CORNERS).map(([name, [corner, cursor]]) =>
      makeHandle(`Resize the layer at its ${name}`, cursor, corner, corner, (to) =>
        setBox(resized(keyedValues.box, corner, to)),
      ),
    ),
  ];
  dragWithin(frame, () => (hasBox(store.layer) ? keyedValues.box : undefined), moveTo);

  const show = (): void => {
    const { layer, selected } = store;
    const [left, top, width, height] = keyedValues.box.map(percent);
    Object.assign(byId("layer-box").style, { left, top, width, height });
    const isWanted = section.open || hasBox(layer) || selected > 0;
    frame.classList.toggle("placing", isWanted && isLayerValue(layer, "box"));
    frame.classList.toggle("pinned", section.open);
    for (const place of handles) place();
    const zone = byId("clip-zone");
    zone.dataset.slot = clipSlot(selected);
    zone.classList.toggle("corner", !hasBox(layer));
    setText(zone, `Drop here to clip ${layer.effect}`);
  };
  section.addEventListener("toggle", show);
  store.watch(show);
  clock.watch(() => store.layer.keys.box && show());
}

/** A finger scrolls the page there, so it has only the handles. */
function dragWithin(frame: HTMLElement, boxOf: () => Readonly<Box> | undefined, moveTo: (to: Point) => void): void {
  let press: { event: PointerEvent; grip: Point } | undefined;
  const placeOf = (event: PointerEvent): Point => pointIn(frame.getBoundingClientRect(), event);
  const boxUnder = (event: PointerEvent): Readonly<Box> | undefined => {
    const box = boxOf();
    const isFree = event.pointerType !== "touch" && !(event.target as Element).closest("button");
    return box && isFree && holds(box, placeOf(event)) ? box : undefined;
  };
  frame.onpointerdown = (event) => {
    const box = event.button ? undefined : boxUnder(event);
    press = box && { event, grip: difference(placeOf(event), pointOf(box, TOP_LEFT)) };
  };
  frame.onpointermove = (event) => {
    if (!event.buttons) press = undefined;
    frame.classList.toggle("over-box", !!(press ?? boxUnder(event)));
    if (!press) return;
    const distancePx = Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY);
    if (distancePx >= DRAG_PX) frame.setPointerCapture(event.pointerId);
    if (frame.hasPointerCapture(event.pointerId)) moveTo(difference(placeOf(event), press.grip));
  };
}
