/** The pause button that `controls` asks for. */
export class Controls {
  isShown = false;
  readonly #button = document.createElement("button");

  /** `place` puts the button on the page. */
  constructor(
    onPress: () => void,
    private readonly place: (button: HTMLButtonElement) => void,
  ) {
    this.#button.type = "button";
    this.#button.part.add("button");
    this.#button.onclick = (event) => {
      // A widget inside a link is paused, not followed.
      event.preventDefault();
      event.stopPropagation();
      onPress();
    };
  }

  setShown(isShown: boolean): void {
    this.isShown = isShown;
    if (isShown) this.place(this.#button);
    else this.#button.remove();
  }

  setPaused(isPaused: boolean): void {
    this.#button.className = isPaused ? "paused" : "";
    this.#button.setAttribute("aria-label", isPaused ? "Play animation" : "Pause animation");
  }
}
