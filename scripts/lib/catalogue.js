// Everything that derives from the tables in Rust and in shader effects: the script's tables, types and the docs.

import { join } from "node:path";
import { remixOf } from "./remix.js";
import { ROOT, run } from "./shell.js";

/** What src/bin/catalogue.rs prints. */
export function readCatalogue({ keepsLines = false } = {}) {
  const args = [
    "run",
    "--locked",
    "--quiet",
    "--features=catalogue",
    "--bin=catalogue",
    "--target-dir",
    join(ROOT, "target"),
  ];
  const options = { stdio: ["ignore", "pipe", 2], maxBuffer: 2 ** 26 };
  const catalogue = JSON.parse(run("cargo", [...args, ...(keepsLines ? ["--", "--keep-lines"] : [])], options));
  return { ...catalogue, sources: mapValues(catalogue.sources, remixOf) };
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
    effects: uses.map(({ effect }) => effect),
    type: [...new Set(uses.map(typeOf))].join(" | "),
    description: uses.map((use) => `${use.effect}: ${use.description}`).join(" "),
  }));
}

function effectsByAttribute(effects) {
  const listed = (names) => (names.length > 3 ? "other effects" : new Intl.ListFormat("en-GB").format(names));
  const owners = mapValues(paramAttributes(effects), (attribute) => listed(attribute.effects));
  return { ...owners, colors: owners["color-1"] };
}

/** Descriptions and slider hints are for editors, which read parameters.json; pages should not download them. */
const leanTable = (params) => mapValues(params, ({ description, group, logarithmic, only, ...info }) => info);
const lean = (effect) => ({ ...effect, params: leanTable(effect.params) });

const HEADER = "// Generated from src/bin/catalogue.rs.";

export const typesModule = ({ types }) => `${HEADER}\n${types.join("\n\n")}\n`;

export function documentModule({ effects, runsPerLap, document: { types, aspects, backdrops, newScene, card } }) {
  return `${HEADER}
import type { BlendMode, Fit, Outline, ParamValue, TriggerKind } from "./types.js";

export type Effect = ${union([...Object.keys(effects), "shader"])};

${types.join("\n\n")}

/** The width over the height. */
export const ASPECTS: Readonly<Record<Aspect, number>> = ${JSON.stringify(aspects)};

/** Checks stand for no backdrop at all. */
export const BACKDROPS: Readonly<Record<Backdrop, string | null>> = ${JSON.stringify(backdrops)};

/** What \`beam\` and \`emitter\` follow in a scene that has no source. */
export const CARD: Readonly<Outline> = ${JSON.stringify(card)};

export const NEW_SCENE: Readonly<Scene> = ${JSON.stringify(newScene)};

/** How many times its \`duration\` an effect takes to come round, or 0: alone, and with a \`to\` picture. */
export const RUNS_PER_LAP: Record<string, [number, number]> = ${JSON.stringify(runsPerLap)};
`;
}

/** A scene may name any effect, and is checked before those that load on first use are fetched. */
export function lazyTablesModule(catalogue) {
  const tables = Object.fromEntries(lazyEffects(catalogue).map((name) => [name, lean(catalogue.effects[name])]));
  return `${HEADER}
import type { EffectInfo } from "./types.js";

export const LAZY_TABLES: Record<string, EffectInfo> = ${JSON.stringify(tables)};
`;
}

export function constantsModule({ constants }) {
  return `${HEADER}\n${lines(constants, ([name, value]) => `export const ${name}: number = ${value};`)}\n`;
}

export function catalogueModule({ effects, shaders, glsl, settings, mixing, box, overlay }) {
  const field = ([name, info]) => `    /** ${info.description} */
    ${name}: ${typeOf(info)};`;
  const attribute = ([name, { type, description }]) =>
    `  /** ${description} */
  "${name}"?: ${type.replace(/number(?!\[)/, `number | \`\${number}\``)};`;
  const table = (type, name, params) => `export interface ${type} {
${lines(params, field)}
}

export const ${name}: { readonly [Name in keyof ${type}]: ParamInfo } = ${JSON.stringify(leanTable(params))};`;
  const lazy = lazyEffects({ effects, shaders, glsl });
  const builtIn = Object.fromEntries(Object.entries(effects).filter(([name]) => !lazy.includes(name)));
  return `${HEADER}
import type { EffectInfo, ParamInfo, ParamValue, ShaderData } from "./types.js";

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

export const boxInfo: ParamInfo = ${JSON.stringify(leanTable({ box }).box)};

/** For each parameter's attribute, the effects that have it, to name in a warning. */
export const effectsByAttribute: Readonly<Record<string, string>> = ${JSON.stringify(effectsByAttribute(effects))};

/** Those that can follow an element's outline. */
export const attachingEffects: readonly string[] = ${JSON.stringify(attachingEffects({ effects }))};

/** What takes the place of a preset's values over a page. */
export const overlayValues: Readonly<Record<string, ParamValue>> = ${JSON.stringify(overlay)};

/** The parameters and presets of the effects that need no further download. parameters.json has every effect's. */
export const effects: { readonly [Name in ${union(Object.keys(builtIn))}]: EffectInfo } = ${JSON.stringify(mapValues(builtIn, lean))};

/** A shader effect has all its data. A Rust effect has the GLSL that the wasm leaves out, by path. */
type LazyEffect = { info: EffectInfo; shader?: ShaderData; glsl?: Record<string, string> };

export const lazyEffects: Record<string, () => Promise<LazyEffect>> = {
${lazy.map((name) => `  ${name}: () => import("./effects/${name}.js"),`).join("\n")}
};
`;
}

export const attachingEffects = ({ effects }) => Object.keys(effects).filter((name) => effects[name].attaches);

/** The names of the effects that load on first use. */
export function lazyEffects({ effects, shaders, glsl }) {
  return Object.keys(effects).filter((name) => shaders[name] || glsl[name]);
}

export function effectModule({ effects, shaders, glsl }, name) {
  const { info: _, ...shader } = shaders[name] ?? {};
  const rest = shaders[name]
    ? `export const shader: T.ShaderData = { info, ...${JSON.stringify(shader)} };`
    : glslModule({ glsl }, name);
  return `// Generated from shaders/${name}.
import type * as T from "../types.js";

export const info: T.EffectInfo = ${JSON.stringify(lean(effects[name]))};
${rest}
`;
}

export function glslModule({ glsl }, folder) {
  return `export const glsl: Record<string, string> = ${JSON.stringify(glsl[folder])};\n`;
}

/** For the playground: each shader effect as a user could have written it. */
export function remixModule({ sources }) {
  return `// Generated from shaders/.
export const lazyShaders: Record<string, () => Promise<{ code: string }>> = {
${lines(sources, ([name]) => `  ${name}: () => import("./effects/${name}-source.js"),`)}
};
`;
}

export function referencePage(catalogue) {
  const { effects } = catalogue;
  const code = (value) => `\`${value}\``;
  const row = ([name, { type, options, min, max, description, only, driven, default: initial }]) => {
    const values =
      options?.map(code).join(", ") ?? { color: "colour", boolean: "true or false" }[type] ?? `${min} to ${max}`;
    const [choice, allowed] = Object.entries(only ?? {})[0] ?? [];
    const condition = choice ? ` With ${code(choice)} ${allowed.join(", ")}.` : "";
    return `| ${code(name)} | ${driven ? "animated" : code(initial)} | ${values} | ${description}${condition} |`;
  };
  // The colours that it has none of by default share a row.
  const rowsOf = (params) => {
    const spare = Object.keys(params).filter((name) => params[name].default === "none" && params[name].optional);
    const rows = Object.entries(params).filter(([name]) => !spare.includes(name));
    const after = rows.findLastIndex(([, { optional }]) => optional) + 1;
    const more = { ...params[spare[0]], description: "More colours for a longer palette." };
    return Object.fromEntries(
      spare.length ? rows.toSpliced(after, 0, [`${spare[0]}\` to \`${spare.at(-1)}`, more]) : rows,
    );
  };
  const section = ([name, { params, presets, needsPicture }]) => `
## ${name}

![The presets of ${name}](images/${name}.jpg)

${needsPicture ? "Needs a picture." : "Draws over a picture if it has one."} ${lazyEffects(catalogue).includes(name) ? "Loads on first use. " : ""}Presets: ${Object.keys(presets).map(code).join(", ")}.

| Parameter | Default | Values | Meaning |
|---|---|---|---|
${lines(rowsOf(params), row)}`;
  return `# Parameters

<!-- Written by \`npm run docs\` from the tables in src/effects and shaders/*/effect.fs. Edit those. -->

Use these names in \`set()\`, in \`params\` and as React props. As attributes they have hyphens, so \`color1\` is \`color-1\`.
A number that is outside its range is moved to the nearer end. Sizes are relative to the tag, except for those of \`beam\`, which are CSS pixels.

A colour is any CSS colour. An effect that has \`color1\` also takes \`colors\`, which is a list of one to eight. Any of its
colours but the first can be \`none\`, which leaves that one out.
${lines(effects, section)}
`;
}
