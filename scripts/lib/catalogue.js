// Everything that derives from the tables in Rust and in shader effects: the script's tables, types and the docs.

import { join } from "node:path";
import { ROOT, run } from "./shell.js";

/** What src/bin/catalogue.rs prints. */
export function readCatalogue({ keepsLines = false } = {}) {
  const args = ["run", "--locked", "--quiet", "--bin", "catalogue", "--target-dir", join(ROOT, "target")];
  const options = { stdio: ["ignore", "pipe", 2], maxBuffer: 2 ** 26 };
  return JSON.parse(run("cargo", [...args, ...(keepsLines ? ["--", "--keep-lines"] : [])], options));
}

export const attributeName = (param) => param.replace(/[A-Z]|\d+/g, (part) => `-${part.toLowerCase()}`);
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
const lines = (object, line) => Object.entries(object).map(line).join("\n");
const union = (names) => names.map((name) => JSON.stringify(name)).join(" | ");
const TYPES = { color: "string", boolean: "boolean", vector: "readonly number[]" };
export const typeOf = ({ type, options }) => (options ? union(options) : (TYPES[type] ?? "number"));

/** For each attribute, the effects that have it. */
export function paramAttributes(effects) {
  const attributes = {};
  for (const [effect, { params }] of Object.entries(effects)) {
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

/** Descriptions and slider hints are for editors, which read parameters.json; pages should not download them. */
const leanTable = (params) => mapValues(params, ({ description, group, logarithmic, only, ...info }) => info);
const lean = (effect) => ({ ...effect, params: leanTable(effect.params) });

export function catalogueModule({ effects, lazy, settings, mixing, choices, constants }) {
  const field = ([name, info]) => `    /** ${info.description} */
    ${name}: ${typeOf(info)};`;
  const attribute = ([name, { type, description }]) =>
    `  /** ${description} */
  "${name}"?: ${type.replace(/number(?!\[)/, `number | \`\${number}\``)};`;
  const table = (type, name, params) => `export interface ${type} {
${lines(params, field)}
}

export const ${name}: { readonly [Name in keyof ${type}]: ParamInfo } = ${JSON.stringify(leanTable(params))};`;
  const builtIn = Object.fromEntries(Object.entries(effects).filter(([name]) => !lazy.includes(name)));
  return `// Generated from src/bin/catalogue.rs.
import type { EffectInfo, OwnEffect, ParamInfo } from "../lib/common/info.js";

export interface ParamsByEffect {
${lines(
  effects,
  ([name, { params }]) => `  ${name}: {
${lines(params, field)}
  };`,
)}
}

export interface PresetsByEffect {
${lines(effects, ([name, { presets }]) => `  ${name}: ${union(Object.keys(presets)) || "never"};`)}
}

export interface ParamAttributes {
${lines(paramAttributes(effects), attribute)}
}

${table("Settings", "settings", settings)}

${table("Mixing", "mixing", mixing)}

${lines(choices, ([name, options]) => `export type ${name} = ${union(options)};\nexport const ${name.toUpperCase()}: readonly ${name}[] = ${JSON.stringify(options)};`)}
${lines(constants, ([name, value]) => `export const ${name} = ${value};`)}

/** The parameters and presets of the effects that need no further download. parameters.json has every effect's. */
export const effects: { readonly [Name in ${union(Object.keys(builtIn))}]: EffectInfo } = ${JSON.stringify(mapValues(builtIn, lean))};

export const lazyEffects: Record<string, () => Promise<Omit<OwnEffect, "name">>> = {
${lines(lazy, ([, name]) => `  ${name}: () => import("./effects/${name}.js"),`)}
};
`;
}

/** The GLSL that loads on first use. Each script that imports this keeps only its own. */
export function codeModule({ code }) {
  return `// Generated from LAZY_CODE in src/effects.
${lines(code, ([name, files]) => `export const ${name}Code: readonly string[] = ${JSON.stringify(files)};`)}
`;
}

/** An effect that loads on first use: its tables, its GLSL and, for a shader effect, its plan. */
export function effectModule({ effects, plans, code }, name) {
  const { plan, code: glsl = code[name] } = plans[name] ?? {};
  return `// Generated from shaders/${name}.
import type { EffectInfo } from "../../lib/common/info.js";

export const info: EffectInfo = ${JSON.stringify(lean(effects[name]))};
export const code: string[] = ${JSON.stringify(glsl)};
${plan ? `export const plan: Uint8Array = Uint8Array.of(${plan});` : ""}
`;
}

/** For the playground: each shader effect as a user could have written it. */
export function remixModule({ sources }) {
  return `// Generated from shaders/.
export const lazyShaders: Record<string, () => Promise<{ code: string }>> = {
${lines(sources, ([name]) => `  ${name}: () => import("./effects/${name}-source.js"),`)}
};
`;
}

export function referencePage({ effects, lazy }) {
  const code = (value) => `\`${value}\``;
  const row = ([name, { type, options, min, max, description, only, driven, default: initial }]) => {
    const values =
      options?.map(code).join(", ") ?? { color: "colour", boolean: "true or false" }[type] ?? `${min} to ${max}`;
    const [choice, allowed] = Object.entries(only ?? {})[0] ?? [];
    const condition = choice ? ` With ${code(choice)} ${allowed.join(", ")}.` : "";
    return `| ${code(name)} | ${driven ? "animated" : code(initial)} | ${values} | ${description}${condition} |`;
  };
  const section = ([name, { params, presets, needsPicture }]) => `
## ${name}

![The presets of ${name}](images/${name}.jpg)

${needsPicture ? "Needs a picture." : "Draws over a picture if it has one."} ${lazy.includes(name) ? "Loads on first use. " : ""}Presets: ${Object.keys(presets).map(code).join(", ")}.

| Parameter | Default | Values | Meaning |
|---|---|---|---|
${lines(params, row)}`;
  return `# Parameters

<!-- Written by \`npm run docs\` from the tables in src/effects and shaders/*/effect.fs. Edit those. -->

Use these names in \`set()\` and \`params\`. As attributes they are kebab-case: \`color1\` is \`color-1\`. Numbers outside
their range are clamped, and a colour is any CSS colour. Sizes are relative to the widget, never in pixels.
${lines(effects, section)}
`;
}
