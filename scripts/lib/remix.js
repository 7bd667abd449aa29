// A shader effect's source as the playground's Remix shows it.

/** One of our own functions, with the comment that is right above it. */
const FUNCTION = /^(?:\/\/.*\n)*\w+ (\w+)\(.*\) \{\n(?:(?: .*|#.*)?\n)*?\}\n+/gm;
const COMMENT = /\/\*[\s\S]*?\*\/|\/\/.*/g;
const VERTEX_MARK = "#pragma vertex\n";
const VERTEX_NOTE = "// The vertex shader is compiled by itself, so it cannot call the functions above.\n\n";

function withoutUnusedFunctions(code) {
  const isCalled = (name, definition) =>
    name === "main" || new RegExp(`\\b${name}\\(`).test(code.replace(definition, "").replace(COMMENT, ""));
  const shorter = code.replace(FUNCTION, (definition, name) => (isCalled(name, definition) ? definition : ""));
  return shorter === code ? code : withoutUnusedFunctions(shorter);
}

/** Each stage includes whole files of helpers, and keeps only those that it calls. */
export function remixOf(source) {
  const stages = source.split(VERTEX_MARK).map(withoutUnusedFunctions);
  return stages.join(VERTEX_MARK + VERTEX_NOTE).replace(/\n{3,}/g, "\n\n");
}
