import { defineTag } from "./tag.js";

export { effects, mixing, settings } from "../generated/catalogue.js";
export { burst } from "./burst.js";
export { dissolve } from "./dissolve.js";
export type { ErrorCode, MoteFxError } from "./errors.js";
export { mount } from "./mount.js";
export { pauseAll, playAll } from "./player/page.js";
export type * from "./types.js";

defineTag();
