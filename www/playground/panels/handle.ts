// Drags what has a place on the preview: a region, an emitter or a light.

import { byId } from "../common/dom.js";
import { hasKeys } from "../document/keys.js";
import { infoOf } from "../document/layer.js";
import type { Store } from "../document/store.js";
import type { Clock } from "../preview/clock.js";
import type { KeyedValues } from "../timeline/keyed-values.js";
import { applies } from "./parameters.js";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function setUpHandle(store: Store, clock: Clock, keyedValues: KeyedValues): void {
  const handle = byId("handle");
  const outline = byId("outline");
  const has = (name: string): boolean => store.layer.effect !== "shader" && applies(store.layer, name);
  const isRegion = (): boolean => store.layer.effect === "haze" && has("reach");
  const share = (name: string, otherwise: number): number =>
    has(name) ? Number(keyedValues.valueOf(name)) : otherwise;

  const moveTo = (x: number, y: number): void => {
    const places = Object.entries({ x, y })
      .filter(([name]) => has(name))
      .map(([name, value]) => {
        const { min = 0, max = 1 } = infoOf(store.layer).params[name] ?? {};
        return [name, Number(Math.min(Math.max(value, min), max).toFixed(3))];
      });
    keyedValues.set(Object.fromEntries(places), "place");
  };

  handle.onpointerdown = ({ pointerId }) => handle.setPointerCapture(pointerId);
  handle.onpointermove = ({ pointerId, clientX, clientY }) => {
    const { x, y, width, height } = byId("preview").getBoundingClientRect();
    if (handle.hasPointerCapture(pointerId)) moveTo((clientX - x) / width, (clientY - y) / height);
  };
  handle.onkeydown = (event) => {
    const [right, down] = ARROWS[event.key] ?? [];
    if (right === undefined || down === undefined) return;
    event.preventDefault();
    const distance = event.shiftKey ? 0.1 : 0.02;
    moveTo(share("x", 0.5) + right * distance, share("y", 0.5) + down * distance);
  };

  const show = (): void => {
    handle.hidden = !has("y");
    outline.hidden = !isRegion();
    handle.ariaLabel = `Move the ${isRegion() ? "region" : store.layer.effect === "bounce" ? "emitter" : "light"}: drag, or use the arrow keys`;
    const percent = (part: number): string => `${part * 100}%`;
    const left = percent(share("x", 0.5));
    const top = percent(share("y", 0.5));
    // The handle stays within reach even when its place is outside the frame.
    Object.assign(handle.style, { left: `clamp(16px, ${left}, 100% - 16px)`, top: `clamp(16px, ${top}, 100% - 16px)` });
    const size = { width: percent(share("breadth", 1.1)), height: percent(share("reach", 0)) };
    Object.assign(outline.style, { left, top, ...size, borderRadius: has("x") ? "50%" : "0" });
  };
  store.watch(show);
  clock.watch(() => hasKeys(store.layer) && show());
}
