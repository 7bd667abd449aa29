// A browser moves a slider as soon as a finger lands on it, even if that finger goes on to scroll.

const DRAG_PX = 8;

/** Holds a touched slider back until the finger has moved sideways, or has tapped. */
export function guardSliders(): void {
  let touch:
    | { slider: HTMLInputElement; value: string; wanted: string; x: number; y: number; isScroll: boolean }
    | undefined;
  const listen = <Name extends keyof DocumentEventMap>(
    type: Name,
    listener: (event: DocumentEventMap[Name]) => void,
  ): void => document.addEventListener(type, listener, true);
  const release = (): void => {
    if (!touch || touch.isScroll) return;
    const { slider, value, wanted } = touch;
    touch = undefined;
    if (wanted === value) return;
    slider.value = wanted;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  };

  listen("pointerdown", ({ target, pointerType, clientX: x, clientY: y }) => {
    const slider = target as HTMLInputElement;
    touch =
      pointerType !== "mouse" && slider.matches(".panel [type=range]")
        ? { slider, value: slider.value, wanted: slider.value, x, y, isScroll: false }
        : undefined;
  });
  listen("input", (event) => {
    if (!touch || event.target !== touch.slider) return;
    event.stopPropagation();
    touch.wanted = touch.slider.value;
    touch.slider.value = touch.value;
  });
  listen("pointermove", ({ clientX, clientY }) => {
    if (!touch) return;
    const across = Math.abs(clientY - touch.y);
    const along = Math.abs(clientX - touch.x);
    touch.isScroll ||= across > DRAG_PX && across > along;
    if (along > DRAG_PX) release();
  });
  listen("pointerup", release);
  // The browser has taken the finger for a scroll. It may still tell the slider, until the finger lifts.
  listen("pointercancel", () => touch && Object.assign(touch, { isScroll: true }));
  listen("touchend", () =>
    setTimeout(() => {
      if (touch?.isScroll) touch = undefined;
    }),
  );
}
