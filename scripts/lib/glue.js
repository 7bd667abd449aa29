// Turns wasm-bindgen's script into one that loads the optimised wasm.

/**
 * Gives the glue the short names that wasm-opt chose: each long one carries a hash, which gzip cannot shrink.
 * Imports go inline in their table, where glow's twin bindings for WebGL 1 and 2 sit side by side and compress away.
 */
export function shortenGlue(glue, { imports, exports }) {
  const bodies = new Map();
  const rest = glue.replace(/^export function (__wb\w+)(\(.*?^}(?:, arguments\); })?)/gms, (whole, name, body) => {
    if (name === "__wbg_set_wasm") return whole;
    bodies.set(name, `function${body}`);
    return "";
  });
  const table = imports
    .toSorted((a, b) => a[1].localeCompare(b[1], "en"))
    .map(([, long, short]) => `${JSON.stringify(short)}: ${bodies.get(long)}`);
  const code = `${rest}
export const imports = { a: { ${table.join(", ")} } };
export function start(exports) { __wbg_set_wasm(exports); wasm.__wbindgen_start(); }`;
  const exported = new Map(exports);
  return code.replace(/\bwasm\.(\w+)/g, (_, long) => `wasm[${JSON.stringify(exported.get(long) ?? long)}]`);
}
