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

/** Shows a message over the preview, or clears it. */
export function say(message: string): void {
  byId("message").textContent = message;
}

/** Fills a fieldset with radio buttons. */
export function fillChoices(
  fieldset: HTMLElement,
  names: string[],
  chosen: string,
  choose: (name: string) => void,
): void {
  const choices = names.map((name) => {
    const radio = make("input", { type: "radio", name: fieldset.id, value: name, checked: name === chosen });
    radio.addEventListener("change", () => choose(name));
    return make("label", {}, radio, make("span", {}, name));
  });
  fieldset.replaceChildren(...fieldset.querySelectorAll("legend"), ...choices);
}
