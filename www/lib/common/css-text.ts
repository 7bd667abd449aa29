// Takes the text of a CSS value apart. It needs no page.

/** For each character, how many brackets are open after it. */
function depthsOf(text: string): number[] {
  let depth = 0;
  return text.split("").map((letter) => {
    depth += Number(letter === "(") - Number(letter === ")");
    return depth;
  });
}

/** Splits it at these characters, other than those inside brackets. */
function splitOutside(text: string, gap: RegExp): string[] {
  const items = [""];
  for (const [index, depth] of depthsOf(text).entries()) {
    const letter = text.charAt(index);
    if (!depth && gap.test(letter)) items.push("");
    else items[items.length - 1] += letter;
  }
  return items;
}

/** People put commas between the items, or spaces, or both. */
export function splitList(text: string): string[] {
  return splitOutside(text, /[\s,]/).filter(Boolean);
}

/** Replaces each outermost call of a function, given its arguments. */
export function replaceCalls(text: string, name: string, replace: (args: string[]) => string): string {
  const start = text.toLowerCase().indexOf(`${name}(`);
  if (start < 0) return text;
  const call = text.slice(start + name.length);
  // As in CSS, the end of the text closes it.
  const end = [...depthsOf(call), 0].indexOf(0);
  const replaced = replace(splitOutside(call.slice(1, end), /,/));
  return text.slice(0, start) + replaced + replaceCalls(call.slice(end + 1), name, replace);
}

/** Whether it can be written into a rule as one value, with no way to end that or to fetch a file. */
export function isInert(text: string): boolean {
  const depths = depthsOf(text);
  const isBalanced = depths.at(-1) === 0 && depths.every((depth) => depth >= 0);
  return isBalanced && !/[;:{}[\]\\"'<>!@]|\/\*|url\(/i.test(text);
}
