export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

/** Makes an element. Strings among the children stay text. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function ask(question: string, yes: string, no: string): Promise<boolean> {
  const dialog = byId<HTMLDialogElement>("ask");
  byId("question").textContent = question;
  byId("yes").textContent = yes;
  byId("no").textContent = no;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }),
  );
}

export function download(blob: Blob, name: string): void {
  const link = make("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  // The browser reads the address a moment after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Fills a fieldset with radio buttons, and returns their labels. */
export function fillChoices(
  fieldset: HTMLElement,
  names: readonly string[],
  choose: (name: string) => void,
): HTMLElement[] {
  const choices = names.map((name) => {
    // A click, unlike a change, also comes when the one already chosen is picked again.
    const radio = make("input", { type: "radio", name: fieldset.id, value: name, onclick: () => choose(name) });
    return make("label", {}, radio, make("span", {}, name));
  });
  fieldset.replaceChildren(...fieldset.querySelectorAll("legend"), ...choices);
  return choices;
}

export function markChoice(fieldset: HTMLElement, name: string): void {
  for (const radio of fieldset.querySelectorAll("input")) radio.checked = radio.value === name;
}

export function fillSelect(select: HTMLSelectElement, options: readonly string[]): HTMLSelectElement {
  select.replaceChildren(...options.map((option) => new Option(option)));
  return select;
}

export function toDataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    Object.assign(reader, { onload: () => resolve(reader.result as string), onerror: () => reject(reader.error) });
    reader.readAsDataURL(blob);
  });
}

export function makeButton(
  text: string,
  onclick: () => void,
  properties: Partial<HTMLButtonElement> = {},
): HTMLButtonElement {
  return make("button", { type: "button", onclick, ...properties }, text);
}

/** Leaves the same text alone, so that a screen reader does not read it out again. */
export function setText(element: HTMLElement, text = ""): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Whether keys and pasted text belong to this element. */
export function takesText(target: EventTarget | null): boolean {
  return !!(target as Partial<Element> | null)?.closest?.("[type=text],[type=url],[type=search],textarea,.cm-editor");
}

/** Keeps the elements that a list has, so that the one with the focus or the pointer does not lose it. */
export function resize<Child extends Element>(list: Element, count: number, create: (index: number) => Child): Child[] {
  while (list.children.length > count) list.lastChild?.remove();
  while (list.children.length < count) list.append(create(list.children.length));
  return [...list.children] as Child[];
}
