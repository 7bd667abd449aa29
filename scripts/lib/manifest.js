// The custom-elements manifest, which editors read to complete the tag's attributes.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { paramAttributes } from "./catalogue.js";
import { ROOT } from "./shell.js";

/** The members of an interface in types.ts, so that each is described in one place. */
function membersOf(name) {
  const source = readFileSync(join(ROOT, "www/element/types.ts"), "utf8");
  const [body] = source.match(new RegExp(`export interface ${name}\\b.*?\\n}`, "s"));
  const members = body.matchAll(/(?:\/\*\* (.+) \*\/\s+)?^ {2}(?:readonly )?(\w+)\??(\(.*\))?: (.+);/gm);
  return [...members].map(([, description, member, call, text]) =>
    call ? { kind: "method", name: member, description } : { kind: "field", name: member, description, type: { text } },
  );
}

export function manifest(catalogue) {
  const union = (names) => ({ text: [...new Set(names)].map((name) => `"${name}"`).join(" | ") });
  const presets = Object.values(catalogue).flatMap((effect) => Object.keys(effect.presets));
  const known = { effect: union(Object.keys(catalogue)), preset: union(presets) };
  const described = (name) => membersOf(name).map((member) => ({ ...member, type: known[member.name] ?? member.type }));
  const params = Object.entries(paramAttributes(catalogue));
  const element = (tagName, name, description, fixed, members) => ({
    kind: "class",
    customElement: true,
    tagName,
    name,
    description,
    attributes: [
      ...fixed.map(({ kind, ...attribute }) => ({ ...attribute, fieldName: attribute.name })),
      ...params.map(([name, { type, description }]) => ({ name, description, type: { text: type } })),
    ],
    members: [...fixed, ...members],
  });
  const player = membersOf("Player");
  const layerMembers = player.filter(({ name }) => ["info", "params", "set"].includes(name));
  const layer = element(
    "mote-layer",
    "MoteLayer",
    "One effect in a stack.",
    described("LayerAttributes"),
    layerMembers,
  );
  const tag = {
    ...element("mote-fx", "MoteFx", "A particle or light effect.", described("Attributes"), player),
    events: membersOf("PlayerEventMap").map(({ kind, ...event }) => event),
    slots: [
      { name: "", description: "A first <img>, <picture>, <video> or <canvas> is the source. The rest sits on top." },
    ],
    cssParts: [{ name: "button", description: "The pause button." }],
  };
  const declarations = [tag, layer];
  const exports = declarations.map(({ tagName, name }) => ({
    kind: "custom-element-definition",
    name: tagName,
    declaration: { name },
  }));
  return {
    schemaVersion: "2.1.0",
    modules: [{ kind: "javascript-module", path: "dist/motefx.js", declarations, exports }],
  };
}
