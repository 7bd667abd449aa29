import { type Scratch, scratchContext } from "./scratch.js";

let parser: Scratch | undefined;

/** Whether it is a colour that depends on the page's styles. */
export function followsPage(value: unknown): boolean {
  return typeof value === "string" && /var\(|currentcolor|light-dark/i.test(value);
}

/** Any CSS colour as sRGB with straight alpha, each from 0 to 1. `probe` is an element in the widget's cascade. */
export function toRgba(css: string, probe: HTMLElement): number[] {
  parser ??= scratchContext(1);
  // A context gives a colour back as hex or rgba(). One of another space is mixed into sRGB, and comes as color().
  const color = followsPage(css) ? inCascade(css, probe) : css;
  for (const style of ["#0000", color]) parser.fillStyle = style;
  if (!/^(#|rgb)/.test(`${parser.fillStyle}`)) parser.fillStyle = `color-mix(in srgb,${color},${color})`;
  const text = `${parser.fillStyle}`;
  const parts = text.match(text[0] === "#" ? /\w\w/g : /-?[\d.]+(e-?\d+)?|none/g) ?? [];
  const [red = 0, green = 0, blue = 0, alpha = 1] = parts.map((part, index) => {
    const share = (Number(text[0] === "#" ? `0x${part}` : part) || 0) / (index > 2 || text[0] === "c" ? 1 : 255);
    return Math.min(Math.max(share, 0), 1);
  });
  return [red, green, blue, alpha];
}

function inCascade(css: string, probe: HTMLElement): string {
  const own = probe.style.caretColor;
  probe.style.caretColor = css;
  const computed = getComputedStyle(probe).caretColor;
  probe.style.caretColor = own;
  return computed;
}
