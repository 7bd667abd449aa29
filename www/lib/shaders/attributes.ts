// The attributes that set a user's shader's inputs.

import { FIXED_ATTRIBUTES, GLOBAL_ATTRIBUTES, LAYER_ATTRIBUTES } from "../common/attributes.js";
import type { EffectInfo } from "../common/types.js";
import { toAttributeName } from "../common/values.js";
import type { Effect } from "../engine/effect.js";

const LEFT_TO_INPUTS = ["sprites", "colors"];
const TAG_ATTRIBUTES = [...FIXED_ATTRIBUTES, ...LAYER_ATTRIBUTES].filter((name) => !LEFT_TO_INPUTS.includes(name));

export function withAttributes(info: EffectInfo): Pick<Effect, "info" | "spellings"> {
  const inputs = Object.entries(info.params).map(([name, param]) => {
    const kebab = toAttributeName(name).replace(/^-/, "");
    const isTaken = TAG_ATTRIBUTES.includes(kebab) || GLOBAL_ATTRIBUTES.includes(kebab);
    // HTML lowers `blurAmount` to `bluramount`, which means the same as `blur-amount`.
    const spellings = isTaken ? [`param-${kebab}`] : [...new Set([`param-${kebab}`, name.toLowerCase(), kebab])];
    return { name, param: { ...param, attribute: spellings.at(-1) }, spellings };
  });
  return {
    info: { ...info, params: Object.fromEntries(inputs.map(({ name, param }) => [name, param])) },
    spellings: Object.fromEntries(inputs.map(({ name, spellings }) => [name, spellings])),
  };
}
