// The first half of a double click may close a dialog or move things, and the second would act on whatever is there then.

const CONTROLS = "button, a, summary, label, input, select, textarea, .cm-editor";

/** A second click counts only on the control that had the first, and on a button only if that has `data-repeats`. */
export function guardDoubleClicks(): void {
  let first: Element | null = null;
  let isStray = false;
  const guard = (event: MouseEvent): void => {
    if (event.type === "mousedown") {
      const control = (event.target as Element).closest(CONTROLS);
      if (event.detail < 2) first = control;
      isStray = event.detail > 1 && (control !== first || !!control?.matches("button:not([data-repeats])"));
    }
    // A click that a key or a script makes has no count.
    if (!isStray || !event.detail) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ["mousedown", "click"] as const) addEventListener(type, guard, true);
}
