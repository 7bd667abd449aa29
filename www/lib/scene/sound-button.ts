// The button that `controls` adds for a scene with sound. It also shows when the browser is holding that back.

import { ExtraSheet } from "../dom/extra-sheet.js";
import { makeButton } from "../layout/controls.js";
import type { View } from "../layout/view.js";

const SVG = "http://www.w3.org/2000/svg";
const SPEAKER = "M3 9v6h4l5 4V5L7 9z";
const WAVES = "M15.5 9a4 4 0 0 1 0 6M18.5 6a8.5 8.5 0 0 1 0 12";
const CROSS = "M16 9.5l5 5m0-5l-5 5";
const STYLES = [
  "button.sound{right:auto;left:8px}button.sound::before{content:none}",
  "button.sound>svg{width:20px;fill:none;stroke:currentColor;stroke-width:2;stroke-linecap:round;",
  "stroke-linejoin:round;pointer-events:none}",
].join("");

export class SoundButton {
  readonly #button: HTMLButtonElement;
  readonly #icon = document.createElementNS(SVG, "path");
  readonly #sheet = new ExtraSheet();
  #isOn: boolean | undefined;

  constructor(
    private readonly view: View,
    onPress: (wantsSound: boolean) => void,
  ) {
    this.#button = makeButton(() => onPress(!this.#isOn), "sound");
    const svg = this.#button.appendChild(document.createElementNS(SVG, "svg"));
    svg.setAttribute("viewBox", "0 0 24 24");
    svg.append(this.#icon);
  }

  /** With nothing, it goes. */
  show(isOn: boolean | undefined): void {
    const { view } = this;
    const button = this.#button;
    if (isOn !== undefined) this.#sheet.write(view.element.shadowRoot ?? (view.panel as ShadowRoot), STYLES);
    button.setAttribute("aria-label", view.controls.label(isOn ? "label-mute" : "label-unmute"));
    if (isOn === this.#isOn) return;
    this.#isOn = isOn;
    this.#icon.setAttribute("d", SPEAKER + (isOn ? WAVES : CROSS));
    if (isOn === undefined) button.remove();
    else if (!button.parentNode) view.panel.append(button);
    view.measure();
  }
}
