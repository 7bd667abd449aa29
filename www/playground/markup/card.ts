// The sample card that stands for the user's own element, in a scene that follows an outline.

import { CARD } from "../../generated/document.js";
import { trackOf } from "../document/keys.js";
import type { Layer } from "../document/layer.js";
import { hasBox } from "../document/layer-values.js";
import { ratioOf, type Scene } from "../document/scene.js";
import type { Tag } from "./tag.js";

const [[RADIUS_PX]] = CARD.radii;

function followsOutline(layer: Layer): boolean {
  if (hasBox(layer)) return false;
  const origins = [layer.params.from, ...trackOf(layer, "from").map(({ value }) => value)];
  return layer.effect === "beam" || (layer.effect === "emitter" && origins.includes("outline"));
}

/** For a scene with no source. It lies where the engine has its own card, and suits any backdrop. */
export function cardOf({ layers }: Scene): Tag | undefined {
  if (!layers.some(followsOutline)) return undefined;
  const style = {
    position: "absolute",
    inset: `${Math.round(50 * (1 - CARD.size[0]))}%`,
    display: "grid",
    "place-items": "center",
    "border-radius": `${RADIUS_PX}px`,
    color: "#85858f",
    background: "#8882",
  };
  return { name: "div", attributes: {}, style, text: "Your element", isCard: true };
}

/** The engine's card grows with the frame, corners and all. */
export function scaledToFrame(card: Tag, scene: Scene): Tag {
  const radius = `${(100 * RADIUS_PX) / CARD.shortSide / Math.max(ratioOf(scene), 1)}cqw`;
  return { ...card, style: { ...card.style, "border-radius": radius } };
}
