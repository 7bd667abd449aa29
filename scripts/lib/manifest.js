// The custom-elements manifest, which editors read to complete the tag's attributes.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { paramAttributes } from "./catalogue.js";
import { ROOT } from "./shell.js";

/** The members of an interface in types.ts, so that each is described in one place. */
function membersOf(name) {
  const source = readFileSync(join(ROOT, "www/element/types.ts"), "utf8");
  const [body] = source.match(new RegExp(`export interface ${name}\\b.*?\\n}`, "s"));
  const members = body.matchAll(/(?:\/\*\* (.+) \*\/\s+)?^ {2}(?:readonly )?(\w+)(\(.*\))?: (.+);/gm);
  return [...members].map(([, description, member, call, text]) =>
    call ? { kind: "method", name: member, description } : { kind: "field", name: member, description, type: { text } },
  );
}

export function manifest(catalogue) {
  const union = (names) => ({ text: [...new Set(names)].map((name) => `"${name}"`).join(" | ") });
  const presets = Object.values(catalogue).flatMap((effect) => Object.keys(effect.presets));
  const known = { effect: union(Object.keys(catalogue)), preset: union(presets) };
  const fixed = membersOf("Attributes").map((member) => ({ ...member, type: known[member.name] ?? member.type }));
  const params = Object.entries(paramAttributes(catalogue));
  const tag = {
    kind: "class",
    name: "MoteFx",
    customElement: true,
    tagName: "mote-fx",
    description: "A particle or light effect.",
    attributes: [
      ...fixed.map(({ kind, ...attribute }) => ({ ...attribute, fieldName: attribute.name })),
      ...params.map(([name, { type, description }]) => ({ name, description, type: { text: type } })),
    ],
    members: [...fixed, ...membersOf("Player")],
    events: membersOf("PlayerEventMap").map(({ kind, ...event }) => event),
    slots: [
      { name: "", description: "A first <img>, <picture>, <video> or <canvas> is the source. The rest sits on top." },
    ],
    cssParts: [{ name: "button", description: "The pause button." }],
  };
  const exports = [{ kind: "custom-element-definition", name: tag.tagName, declaration: { name: tag.name } }];
  return {
    schemaVersion: "2.1.0",
    modules: [{ kind: "javascript-module", path: "dist/motefx.js", declarations: [tag], exports }],
  };
}
