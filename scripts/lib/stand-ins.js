// What the stand-ins need of the effects' tables, and motefx.css, which shows them before the script arrives.

import { join } from "node:path";
import { attributeName, typeOf } from "./catalogue.js";
import { ROOT } from "./shell.js";

/** What www/lib/stand-in/gradients.ts reads of each effect, besides its colours. */
const SHAPING = {
  gradient: ["pattern", "direction"],
  aurora: ["pattern", "direction", "y"],
  rays: ["x", "y", "reach", "spread"],
  stars: ["nebula", "warp", "direction"],
  links: [],
  fluid: ["pattern", "ink"],
  fire: ["from", "size", "breadth", "logs"],
  glass: ["pattern"],
  dots: ["pattern"],
  bokeh: ["layout"],
};
const GROUND = ["background", "top", "bottom"];

/** The core has these, since a stand-in cannot wait for an effect's own file. */
export function standInsModule({ effects }) {
  const tables = {};
  const types = [];
  for (const [effect, { params, presets }] of Object.entries(effects)) {
    const isLight = (name) => /^color\d/.test(name) && params[name].default !== "none";
    const isRead = (name) =>
      GROUND.includes(name) || (SHAPING[effect] && (SHAPING[effect].includes(name) || isLight(name)));
    const picked = (values) => Object.fromEntries(Object.entries(values).filter(([name]) => isRead(name)));
    const defaults = Object.fromEntries(Object.entries(params).map(([name, info]) => [name, info.default]));
    const looks = Object.entries({ "": defaults, ...presets }).map(([preset, values]) => [preset, picked(values)]);
    const differing = looks.filter(([, values]) => Object.keys(values).length);
    if (differing.length) tables[effect] = Object.fromEntries(differing);
    if (SHAPING[effect])
      types.push(`  ${effect}: { ${SHAPING[effect].map((name) => `${name}: ${typeOf(params[name])}`).join("; ")} };`);
  }
  return `// Generated from the effects' tables.
import type { ParamValue } from "./types.js";

export interface StandInValues {
${types.join("\n")}
}

/** By effect and by preset. The defaults have no name. */
export const STAND_IN_VALUES: Record<string, Record<string, Record<string, ParamValue>>> = ${JSON.stringify(tables)};
`;
}

const generalRules = (
  aroundControl,
) => `/* Optional. It keeps a page still and readable until motefx.js has arrived. Any rule of your own wins over these. */

:where(mote-fx:not([hidden], ${aroundControl})) { display: block }
:where(mote-layer) { display: none }
:where(mote-fx[overlay]:not(:defined)) { position: fixed }
mote-fx[sequence]:not(:defined) > :not(mote-layer) ~ * { display: none }

/* What is going to make an entrance is not shown first. After a second it shows, and then makes none. */
@keyframes motefx-entrance { from, to { opacity: 0 } }
@media screen and (scripting: enabled) and (prefers-reduced-motion: no-preference) {
  :where(mote-fx:not(:defined, [paused]):is(
    [trigger="visible"][run="in"], [keyframes^='[{"time":0,"progress":1'], [keyframes^='[{ "time": 0, "progress": 1']
  )) { animation: motefx-entrance 1s }
}
`;
/** The tags that the script gives no stand-in. */
const WITHOUT = `:defined, [overlay], [shader], [box], [clip], [trigger]:not([trigger="loop"]), [background="transparent"]`;
const PICTURE = ":has(> :is(img, picture, video, canvas):first-child)";
const OWN_COLORS = "[colors], [color-1], [background], [top]";
/** Dark under light words, and light under dark ones. */
const READABLE = "oklch(from currentColor clamp(0.2, (0.6 - l) * 999, 0.96) 0 0)";

export async function stylesheet({ effects }) {
  const { gradientsOf, presetValues } = await importSource("www/lib/stand-in/stand-in.ts");
  const { AROUND_CONTROL } = await importSource("www/lib/common/around-control.ts");
  const looks = Object.keys(effects).flatMap((effect) =>
    ["", ...Object.keys(effects[effect].presets)].map((preset) => ({
      effect,
      preset,
      values: presetValues(effect, preset),
    })),
  );
  const imageOf = (effect, values) => (values && gradientsOf(effect, values).join()) || "none";
  const rule = (selector, image) => `:where(mote-fx${selector}) { --mote-preset: ${image} }`;
  /** A preset that looks like the defaults needs no rule. */
  const rules = (change, suffix = "") =>
    looks.flatMap(({ effect, preset, values }) => {
      const image = imageOf(effect, values && change(values));
      const usual = preset ? imageOf(effect, values && change(presetValues(effect, ""))) : "none";
      return image === usual ? [] : rule(`[effect="${effect}"]${preset && `[preset="${preset}"]`}${suffix}`, image);
    });
  return `${generalRules(AROUND_CONTROL)}
/* Each look's stand-in. */
:where(mote-fx) { --mote-preset: none }
:where(mote-fx:not(${WITHOUT}, ${PICTURE})) { background-image: var(--mote-preset) }

/* Where CSS cannot read the tag's own colours, the preset's could hide its words. */
@supports not (color: attr(color type(<color>))) {
${rules((values) => values).join("\n")}
@supports (color: ${READABLE}) {
${rule(`:is(${OWN_COLORS}):is([background], ${groundedSelectors(looks, imageOf)})`, `linear-gradient(${READABLE} 0 0)`)}
}
}

@supports (color: attr(color type(<color>))) {
${rule("[background]", "linear-gradient(attr(background type(<color>)) 0 0)")}
${rules(fromAttributes).join("\n")}
${rules((values) => withList(fromAttributes(values)), "[colors]").join("\n")}
}
`;
}

/** The effects that have a stand-in by default. */
function groundedSelectors(looks, imageOf) {
  const grounded = looks.filter(({ effect, preset, values }) => !preset && imageOf(effect, values) !== "none");
  return grounded.map(({ effect }) => `[effect="${effect}"]`).join(", ");
}

/** Each colour is its attribute's, if the tag has that. A clear background stays as it is, and so has no stand-in. */
function fromAttributes(values) {
  const isShown = (value) => /^#\w{6}$/.test(value);
  const read = ([name, value]) => [
    name,
    isShown(value) ? `attr(${attributeName(name)} type(<color>), ${value})` : value,
  ];
  return Object.fromEntries(Object.entries(values).map(read));
}

function withList(values) {
  const others = Object.entries(values).filter(([name]) => !name.startsWith("color"));
  return { ...Object.fromEntries(others), color1: "attr(colors type(*))" };
}

async function importSource(path) {
  const { build } = await import("rolldown");
  const { output } = await build({ input: join(ROOT, path), write: false });
  return import(`data:text/javascript;base64,${Buffer.from(output[0].code).toString("base64")}`);
}
