import { type Scratch, scratchContext } from "../scratch.js";

let painter: Scratch | undefined;

/** Any CSS colour as sRGB with straight alpha, each from 0 to 1. `probe` is an element in the widget's cascade. */
export function toRgba(css: string, probe: HTMLElement): number[] {
  // The browser's privacy noise and premultiplying both touch pixels that are read back, so hex is not painted.
  if (/^#(\w{6}|\w{8})$/.test(css))
    return [1, 3, 5, 7].map((at) => Number.parseInt(`${css}ff`.slice(at, at + 2), 16) / 255);
  painter ??= scratchContext(1);
  painter.globalCompositeOperation = "copy";
  painter.fillStyle = "#0000";
  painter.fillStyle = /var\(|currentcolor|light-dark/i.test(css) ? inCascade(css, probe) : css;
  painter.fillRect(0, 0, 1, 1);
  return Array.from(painter.getImageData(0, 0, 1, 1).data, (byte) => byte / 255);
}

function inCascade(css: string, probe: HTMLElement): string {
  const own = probe.style.caretColor;
  probe.style.caretColor = css;
  const computed = getComputedStyle(probe).caretColor;
  probe.style.caretColor = own;
  return computed;
}
