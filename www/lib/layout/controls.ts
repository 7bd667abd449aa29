import { LABELS } from "../common/attributes.js";

/** One of the buttons that `controls` adds. `name` is its class, and a second part. */
export function makeButton(onPress: () => void, name?: string): HTMLButtonElement {
  const button = Object.assign(document.createElement("button"), { type: "button", className: name ?? "" });
  button.part.add("button");
  if (name) button.part.add(name);
  button.onclick = (event) => {
    // A widget inside a link is worked, not followed.
    event.preventDefault();
    event.stopPropagation();
    onPress();
  };
  return button;
}

/** The pause button that `controls` asks for, and the names of all the controls. */
export class Controls {
  isShown = false;
  /** By attribute. */
  labels: Readonly<Record<string, unknown>> = {};
  readonly #button: HTMLButtonElement;

  /** `place` puts the button on the page. */
  constructor(
    onPress: () => void,
    private readonly place: (button: HTMLButtonElement) => void,
  ) {
    this.#button = makeButton(onPress);
  }

  setShown(isShown: boolean): void {
    this.isShown = isShown;
    if (isShown) this.place(this.#button);
    else this.#button.remove();
  }

  /** There is no button while nothing can play. */
  update(isPaused: boolean, canPlay: boolean): void {
    this.#button.hidden = !canPlay;
    this.#button.className = isPaused ? "paused" : "";
    this.#button.setAttribute("aria-label", this.label(isPaused ? "label-play" : "label-pause"));
  }

  label(attribute: keyof typeof LABELS): string {
    return `${this.labels[attribute] ?? ""}`.trim() || LABELS[attribute];
  }
}
