// A shader effect's source as the playground's Remix shows it.

/** One of our own functions, with the comment that is right above it. */
const FUNCTION = /^(?:\/\/.*\n)*\w+ (\w+)\(.*\) \{\n(?:(?: .*|#.*)?\n)*?\}\n+/gm;
const COMMENT = /\/\*[\s\S]*?\*\/|\/\/.*/g;
/** What a header claims of the frames and pixels that it needs, as a formula or a list of them. */
const CLAIM = /^ {2}"(?:MOVES|FADES|GAIN|USEFUL_SIDE|REACH)": (?:\[[^\]]*\]|.*),\n/gm;

function withoutUnusedFunctions(code) {
  const isCalled = (name, definition) =>
    name === "main" || new RegExp(`\\b${name}\\(`).test(code.replace(definition, "").replace(COMMENT, ""));
  const shorter = code.replace(FUNCTION, (definition, name) => (isCalled(name, definition) ? definition : ""));
  return shorter === code ? code : withoutUnusedFunctions(shorter);
}

/** An effect includes whole files of helpers, and its remix keeps only those that it calls. Any edit could make a claim false. */
export function remixOf(source) {
  return withoutUnusedFunctions(source.replace(CLAIM, "")).replace(/\n{3,}/g, "\n\n");
}
