// Finds circles of imports: among the folders of www/, among the crate's modules, and among one module's files.

import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { parseSync, Visitor } from "rolldown/utils";

const RE_EXPORT = /\bpub(\([^)]*\))? use [^;]*;/g;

/** The text of each TypeScript, CSS and Rust file under a folder, by its path from there. */
export function readSources(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => /\.(ts|css|rs)$/.test(path));
  return Object.fromEntries(paths.map((path) => [path.replaceAll(sep, "/"), readFileSync(join(folder, path), "utf8")]));
}

/**
 * The imports that make a circle among folders, or none. A folder includes its subfolders, and the files that lie
 * beside some folders count as one more.
 */
export function folderCircle(sources) {
  const edges = Object.entries(sources).flatMap(([file, text]) =>
    importsOf(file, text)
      .filter((specifier) => specifier.startsWith("."))
      .map((specifier) => {
        const target = posix.join(posix.dirname(file), specifier);
        return { from: branchOf(file, target), to: branchOf(target, file), reason: `${file} imports ${target}` };
      }),
  );
  return findCircle(edges);
}

/** The paths that make a circle among a crate's top-level modules, or none. */
export function moduleCircle(sources) {
  // Each binary is a crate of its own.
  const library = Object.entries(sources).filter(([file]) => !/^(bin\/|main\.rs$)/.test(file));
  return findCircle(rustEdges(library, "lib.rs", []));
}

/** The same among the files of the top-level module `name`. What its mod.rs defines or re-exports counts as mod.rs. */
export function fileCircle(sources, name) {
  const files = Object.entries(sources).filter(([file]) => file.startsWith(`${name}/`));
  return findCircle(rustEdges(files, `${name}/mod.rs`, [name]));
}

/** A shortest circle, as the reason for each of its edges. */
function findCircle(edges) {
  const crossing = edges.filter(({ from, to }) => from !== to);
  const circles = [...new Set(crossing.map(({ from }) => from))].map((start) => {
    // A map visits what is added meanwhile, so this is a breadth-first search.
    const routes = new Map([[start, []]]);
    for (const [node, route] of routes) {
      for (const { to, reason } of crossing.filter(({ from }) => from === node)) {
        if (to === start) return [...route, reason];
        if (!routes.has(to)) routes.set(to, [...route, reason]);
      }
    }
    return [];
  });
  return circles.filter(({ length }) => length).sort((a, b) => a.length - b.length)[0] ?? [];
}

/** The outermost folder that holds `file` but not `other`, or else the files of the folder that it is in. */
function branchOf(file, other) {
  const folders = file.split("/").slice(0, -1);
  const otherFolders = other.split("/").slice(0, -1);
  const depth = folders.findIndex((name, index) => name !== otherFolders[index]);
  return depth < 0 ? [...folders, "*"].join("/") : folders.slice(0, depth + 1).join("/");
}

function importsOf(file, text) {
  if (file.endsWith(".css")) return [...text.matchAll(/^@import "(.*?)"/gm)].map(([, specifier]) => specifier);
  const { program, errors } = parseSync(file, text);
  if (errors.length) throw new Error(`${file}: ${errors[0].message}`);
  const specifiers = [];
  const note = ({ source }) => typeof source?.value === "string" && specifiers.push(source.value);
  new Visitor({
    ImportDeclaration: note,
    ImportExpression: note,
    TSImportType: note,
    ExportNamedDeclaration: note,
    ExportAllDeclaration: note,
  }).visit(program);
  return specifiers;
}

/** Edges among the children of the module at the path `parent`, whose own items are in `parentFile`. */
function rustEdges(files, parentFile, parent) {
  const moduleOf = (file) => (file === parentFile ? parent : file.replace(/(\/mod)?\.rs$/, "").split("/"));
  const children = new Set(files.map(([file]) => moduleOf(file)[parent.length]).filter(Boolean));
  const nodeOf = (path) => (children.has(path[parent.length]) ? path[parent.length] : parentFile);
  const modules = files.map(([file, text]) => ({ file, path: moduleOf(file), code: withoutCommentsAndStrings(text) }));
  const macros = new Map(modules.flatMap(({ path, code }) => macrosIn(code).map((name) => [name, [...path, name]])));
  // What the crate's root re-exports still belongs to the module that has it.
  const reExports = modules.find(({ file }) => file === "lib.rs")?.code.match(RE_EXPORT) ?? [];
  const homes = new Map(pathsIn(reExports.join(""), [], children).map((path) => [path.at(-1), path]));
  return modules.flatMap(({ file, path: own, code }) => {
    const paths =
      file === parentFile ? pathsIn(code.replace(RE_EXPORT, ""), own, children) : pathsIn(code, own, new Set());
    // A macro can be called with no path.
    const called = [...code.matchAll(/(\w+)!\s*[([{]/g)].map(([, name]) => name);
    const borrowed = called.filter((name) => macros.has(name) && !macrosIn(code).includes(name));
    return [...paths, ...borrowed.map((name) => macros.get(name))]
      .map((path) => (children.has(path[0]) ? path : (homes.get(path[0]) ?? path)))
      .filter((path) => parent.every((name, index) => path[index] === name))
      .map((path) => ({
        from: nodeOf(own),
        to: nodeOf(path),
        reason: `${file} uses ${["crate", ...path].join("::")}`,
      }));
  });
}

function macrosIn(code) {
  return [...code.matchAll(/macro_rules! (\w+)/g)].map(([, name]) => name);
}

function withoutCommentsAndStrings(text) {
  return text.replace(/\/\/.*|\/\*[\s\S]*?\*\/|\bb?r(#*)"[\s\S]*?"\1|"(?:\\[\s\S]|[^"\\])*"|'(?:\\.|[^'\\])'/g, " ");
}

/** Each path in a module's code that starts with `crate`, `super`, `self` or one of `children`, from the crate's root. */
function pathsIn(code, module, children) {
  const tokens = code.match(/\w+|::|\S/g) ?? [];
  const paths = [];
  // The module at each depth of braces. Inside `mod tests { }`, `super` is the file itself.
  const scopes = [module];
  let at = 0;
  const readTree = (prefix) => {
    if (tokens[at] === "{") {
      while (at < tokens.length && tokens[at++] !== "}") if (tokens[at] !== "}") readTree(prefix);
      return;
    }
    const name = tokens[at++];
    const path = { crate: [], super: prefix.slice(0, -1), self: prefix };
    const next = Object.hasOwn(path, name) ? path[name] : [...prefix, name];
    if (tokens[at] === "::" && tokens[at + 1] !== "<") {
      at++;
      readTree(next);
      return;
    }
    paths.push(next);
    if (tokens[at] === "as") at += 2;
  };
  while (at < tokens.length) {
    const token = tokens[at];
    const scope = scopes.at(-1);
    const isStart = ["crate", "super", "self"].includes(token) || children.has(token);
    if (isStart && tokens[at + 1] === "::" && tokens[at - 1] !== "::") {
      readTree(scope);
      continue;
    }
    if (token === "{") scopes.push(tokens[at - 2] === "mod" ? [...scope, tokens[at - 1]] : scope);
    if (token === "}") scopes.pop();
    at++;
  }
  return paths;
}
