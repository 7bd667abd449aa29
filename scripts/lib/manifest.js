// The custom-elements manifest, which editors read to complete the tag's attributes.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseSync } from "rolldown/utils";
import { attributeName, paramAttributes, typeOf } from "./catalogue.js";
import { ROOT } from "./shell.js";

/** The members of an interface in types.ts, so that each is described in one place. */
function membersOf(name) {
  const source = readFileSync(join(ROOT, "www/lib/common/types.ts"), "utf8");
  const { program, comments } = parseSync("types.ts", source);
  const { body } = program.body.map((node) => node.declaration).find((node) => node?.id?.name === name).body;
  return body.map(({ type, key, start, typeAnnotation }) => {
    const comment = comments.find(({ end }) => end <= start && !source.slice(end, start).trim());
    const member = { name: key.name, description: comment?.value.replace("*", "").trim() };
    if (type === "TSMethodSignature") return { kind: "method", ...member };
    return {
      kind: "field",
      ...member,
      type: { text: source.slice(typeAnnotation.start + 1, typeAnnotation.end).trim() },
    };
  });
}

export function manifest({ effects, settings, mixing }) {
  const fields = (table) =>
    Object.entries(table).map(([name, info]) => ({
      kind: "field",
      name,
      description: info.description,
      type: { text: typeOf(info) },
    }));
  const union = (names) => ({ text: [...new Set(names)].map((name) => `"${name}"`).join(" | ") });
  const presets = Object.values(effects).flatMap((effect) => Object.keys(effect.presets));
  const known = { effect: union(Object.keys(effects)), preset: union(presets) };
  const described = (name) => membersOf(name).map((member) => ({ ...member, type: known[member.name] ?? member.type }));
  const params = Object.entries(paramAttributes(effects));
  const element = (tagName, name, description, fixed, members) => ({
    kind: "class",
    customElement: true,
    tagName,
    name,
    description,
    attributes: [
      ...fixed.map(({ kind, ...attribute }) => ({
        ...attribute,
        name: attributeName(attribute.name),
        fieldName: attribute.name,
      })),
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
    [...described("LayerAttributes"), ...fields(mixing)],
    layerMembers,
  );
  const tag = {
    ...element(
      "mote-fx",
      "MoteFx",
      "A particle or light effect.",
      [...described("Attributes"), ...fields(settings)],
      player,
    ),
    events: membersOf("PlayerEventMap").map(({ kind, ...event }) => event),
    slots: [
      { name: "", description: "A first <img>, <picture>, <video> or <canvas> is the source. The rest sits on top." },
    ],
    cssParts: [
      { name: "button", description: "Each button of `controls`." },
      { name: "sound", description: "The button that turns a scene's sound on and off." },
      { name: "previous", description: "A carousel's button that goes back." },
      { name: "next", description: "A carousel's button that goes on." },
    ],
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
