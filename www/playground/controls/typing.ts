// Text that has been typed into a box and not yet entered. A box's `defaultValue` is what it would go back to.

export function showText(box: HTMLInputElement | HTMLTextAreaElement, text: string): void {
  box.defaultValue = text;
  box.value = text;
}

/** What is being typed stays. */
export function showValue(box: HTMLInputElement, text: string): void {
  if (text === box.defaultValue) return;
  if (!hasTyping(box)) box.value = text;
  box.defaultValue = text;
}

export function hasTyping(target: EventTarget | null): boolean {
  const isBox = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  return (
    isBox && target.matches(":is([type=text], [type=url], textarea):read-write") && target.value !== target.defaultValue
  );
}

export function setUpTyping(): void {
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing || !hasTyping(event.target)) return;
    // So that a dialog stays open.
    event.preventDefault();
    const box = event.target as HTMLInputElement;
    box.value = box.defaultValue;
    box.dispatchEvent(new Event("input"));
  });
  // A drop, or a tap on an iPhone, leaves the focus alone, and the text would be entered for whatever is selected next.
  const enter = ({ target }: Event): void => {
    const box = document.activeElement as HTMLElement;
    if (box !== target && hasTyping(box)) box.blur();
  };
  for (const type of ["click", "drop"]) addEventListener(type, enter, true);
}
