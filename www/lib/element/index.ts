import { defineTag } from "./tag.js";

export { effects, mixing, settings } from "../../generated/catalogue.js";
export { burst } from "../burst/burst.js";
export { setBasePath } from "../common/base-path.js";
export type { ErrorCode, MoteFxError } from "../common/errors.js";
export type * from "../common/types.js";
export { dissolve } from "../dissolve/dissolve.js";
export { pauseAll, playAll } from "../dom/page-state.js";
export { mount } from "./mount.js";

defineTag();
