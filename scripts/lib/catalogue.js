// Everything that derives from the parameter tables in Rust: the script's tables, types, the manifest and the docs.

import { join } from "node:path";
import { ROOT, run } from "./shell.js";

export function readCatalogue() {
  const args = ["run", "--locked", "--quiet", "--bin", "catalogue", "--target-dir", join(ROOT, "target")];
  return JSON.parse(run("cargo", args, { stdio: ["ignore", "pipe", 2] }));
}

export const attributeName = (param) => param.replace(/[A-Z]|\d+/g, (part) => `-${part.toLowerCase()}`);
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
const lines = (object, line) => Object.entries(object).map(line).join("\n");
const union = (names) => names.map((name) => JSON.stringify(name)).join(" | ");
const typeOf = ({ type, options }) => (options ? union(options) : type === "color" ? "string" : "number");

/** For each attribute, the effects that have it. */
export function paramAttributes(catalogue) {
  const attributes = {};
  for (const [effect, { params }] of Object.entries(catalogue)) {
    for (const [name, info] of Object.entries(params)) {
      attributes[attributeName(name)] ??= [];
      attributes[attributeName(name)].push({ effect, ...info });
    }
  }
  return mapValues(attributes, (uses) => ({
    type: [...new Set(uses.map(typeOf))].join(" | "),
    description: uses.map((use) => `${use.effect}: ${use.description}`).join(" "),
  }));
}

export function catalogueModule(catalogue) {
  // Descriptions and slider hints are for editors, which read parameters.json; pages should not download them.
  const lean = mapValues(catalogue, (effect) => ({
    ...effect,
    params: mapValues(effect.params, ({ description, group, logarithmic, only, ...info }) => info),
  }));
  const field = ([name, info]) => `    /** ${info.description} */\n    ${name}: ${typeOf(info)};`;
  const attribute = ([name, { type, description }]) =>
    `  /** ${description} */\n  "${name}"?: ${type.replace("number", `number | \`\${number}\``)};`;
  return `// Generated from the parameter tables in src/effects.
import type { EffectInfo } from "../element/types.js";

export interface ParamsByEffect {
${lines(catalogue, ([name, { params }]) => `  ${name}: {\n${lines(params, field)}\n  };`)}
}

export interface PresetsByEffect {
${lines(catalogue, ([name, { presets }]) => `  ${name}: ${union(Object.keys(presets))};`)}
}

export interface ParamAttributes {
${lines(paramAttributes(catalogue), attribute)}
}

/** Every effect's parameters and presets. */
export const effects: { readonly [Name in keyof ParamsByEffect]: EffectInfo } = ${JSON.stringify(lean, null, 2)};
`;
}

export function referencePage(catalogue) {
  const code = (value) => `\`${value}\``;
  const row = ([name, { type, options, min, max, description, only, driven, default: initial }]) => {
    const values = options?.map(code).join(", ") ?? (type === "color" ? "colour" : `${min} to ${max}`);
    const [choice, allowed] = Object.entries(only ?? {})[0] ?? [];
    const condition = choice ? ` With ${code(choice)} ${allowed.join(", ")}.` : "";
    return `| ${code(name)} | ${driven ? "animated" : code(initial)} | ${values} | ${description}${condition} |`;
  };
  const section = ([name, { params, presets, needsPicture }]) => `
## ${name}

![The presets of ${name}](images/${name}.jpg)

${needsPicture ? "Needs a picture." : "Draws over a picture if it has one."} Presets: ${Object.keys(presets).map(code).join(", ")}.

| Parameter | Default | Values | Meaning |
|---|---|---|---|
${lines(params, row)}`;
  return `# Parameters

<!-- Written by \`npm run docs\` from the tables in src/effects. Edit those. -->

Use these names in \`set()\` and \`params\`. As attributes they are kebab-case: \`color1\` is \`color-1\`. Numbers outside
their range are clamped, and a colour is any CSS colour. Sizes are relative to the widget, never in pixels.
${lines(catalogue, section)}
`;
}
