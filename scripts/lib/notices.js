// The licences of what a build holds, read from the packages and crates that went into it.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT, run } from "./shell.js";
import { WASM_TARGET } from "./toolchain.js";

export const NOTICES_FILE = "NOTICES.txt";

const RULE = `\n\n${"#".repeat(78)}\n`;
const OWN_LICENCE = readFileSync(join(ROOT, "LICENSE"), "utf8").trim();
/** Cargo does not list it, and a toolchain need not have its licence's text, which is MIT as ours is. */
const RUST_LIBRARY = {
  title: "The Rust standard library",
  licence: "MIT OR Apache-2.0",
  source: "https://github.com/rust-lang/rust",
  text: OWN_LICENCE.replace(/^Copyright.*/m, "Copyright (c) The Rust Project Contributors"),
};

/** The npm packages that these files or modules belong to. */
export function packagesOf(paths) {
  const folders = paths.flatMap((path) => /^[^\0]*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(path)?.[0] ?? []);
  return [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json")));
    return describe(`${name} ${version}`, license, `https://www.npmjs.com/package/${name}/v/${version}`, folder);
  });
}

/** The crates that are linked into a wasm file, given the arguments with which `cargo tree` chooses them. */
export function cratesOf(...choice) {
  const cargo = (...args) =>
    run("cargo", [...args, "--locked"], { stdio: ["ignore", "pipe", 2], encoding: "utf8", maxBuffer: 1e8 });
  const tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", `--target=${WASM_TARGET}`, ...choice);
  const linked = new Set(tree.match(/^\S+ \S+/gm));
  const metadata = cargo("metadata", "--format-version=1", "--all-features", `--filter-platform=${WASM_TARGET}`);
  const crates = JSON.parse(metadata)
    .packages.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map(({ name, version, license, manifest_path: manifest }) =>
      describe(`${name} ${version}`, license, `https://crates.io/crates/${name}/${version}`, dirname(manifest)),
    );
  return [...crates, RUST_LIBRARY];
}

function describe(title, licence, source, folder) {
  const files = readdirSync(folder, { withFileTypes: true })
    .filter((file) => file.isFile() && /^(licen[sc]e|copying|notice)/i.test(file.name))
    .map(({ name }) => name);
  // Where there is a choice, we take MIT.
  const chosen = files.filter((name) => /mit/i.test(name) && !/ AND /.test(licence));
  const text = (chosen.length ? chosen : files).map((name) => readFileSync(join(folder, name), "utf8").trim());
  if (!licence && !text.length) throw new Error(`${title} is bundled, and has no licence.`);
  return { title, licence: licence ?? "as below", source, text: text.join("\n\n") || "It comes with no licence file." };
}

/** For the top of a script, which may be served with no other file. */
export function licenceBanner({ moduleIds }) {
  const banner = ({ title, licence, source }) => `/*! Includes ${title} (${licence}), ${source} */`;
  return packagesOf(moduleIds).map(banner).join("");
}

/** Our own licence, and then a section for each of the others' works, with those of the `earlier` notices. */
export function noticesText(works, earlier = "") {
  const opening = "The files in this folder include the works below, each under its own licence.";
  const own = `motefx\n\n${OWN_LICENCE}`;
  const sections = works.map(({ title, licence, source, text }) =>
    `${title}\nLicence: ${licence}\nSource: ${source}\n\n${text}`.trim(),
  );
  const others = [...sections, ...earlier.trim().split(RULE).slice(2)].sort();
  return `${[opening, own, ...new Set(others)].join(RULE)}\n`;
}
