// The entry `motefx/react`. The build puts "use client" at the top of its script.

import "../element/index.js";

export type { MoteFxElement, MoteLayerElement } from "../common/types.js";
export { MoteFx } from "./mote-fx.js";
export { MoteLayer } from "./mote-layer.js";
export type { MoteFxEvent, MoteFxProps, MoteLayerProps } from "./props.js";
