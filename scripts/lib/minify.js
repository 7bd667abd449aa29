import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./shell.js";

const SOURCE = join(ROOT, "www/element");
const MEMBER =
  /^ +(?:(?:abstract|async|export|get|override|private|protected|readonly|set|static) )*(\w+)[?!]?(?:[(:]| =)/gm;

/**
 * Minifies the bundle, and also shortens the members that our own classes declare. A name stays if the browser has
 * one like it, if it is public, or if it appears in any string, since that is how a name is reached dynamically.
 */
export async function minify(code, publicText) {
  const { minify } = await import("terser");
  const files = readdirSync(SOURCE, { recursive: true }).filter((name) => name.endsWith(".ts"));
  const bodies = files.flatMap(
    (name) => readFileSync(join(SOURCE, name), "utf8").match(/^(export )?(abstract )?(class|interface) .*?^}/gms) ?? [],
  );
  const declared = bodies.flatMap((body) =>
    [...body.replace(/^ {6}.*$/gm, "").matchAll(MEMBER)].map(([, name]) => name),
  );
  const types = ["types.ts", "engine/importer.ts"].map((name) => readFileSync(join(SOURCE, name), "utf8"));
  const engine = readFileSync(join(SOURCE, "../generated/glue.d.ts"), "utf8").match(/(?<=export \w+ )\w+/g);
  const sharedWithOtherBundles = "image exposeAt close drawable feed model";
  const calledByTheBrowser = "handleEvent";
  const reserved =
    `${calledByTheBrowser} ${types} ${engine} ${sharedWithOtherBundles} ${publicText} ${code.match(/"\w+"/g)}`.match(
      /\w+/g,
    );
  const properties = { regex: new RegExp(`^(${declared.join("|")})$`), reserved };
  const result = await minify(code, {
    module: true,
    ecma: 2022,
    compress: { passes: 3, unsafe_arrows: true, unsafe_methods: true, pure_getters: "strict", keep_fargs: false },
    mangle: { properties },
  });
  return result.code;
}
