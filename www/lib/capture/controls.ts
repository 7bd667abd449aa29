// Form controls. A copy has only their attributes, and loses its native look as soon as it is given a border.

import { addStyles } from "./clipped-box.js";

const NATIVE_LOOK = /^(background|border)/;

/** Returns what takes the copy's place, if something does. */
export function mendControl(
  original: HTMLElement,
  copy: HTMLElement,
  defaultStyles: DefaultStyles,
): HTMLElement | undefined {
  const { value, type, checked, selected, scrollTop, scrollLeft } = original as HTMLInputElement & HTMLOptionElement;
  if (original.localName === "option") copy.toggleAttribute("selected", selected);
  if (!original.matches("input,textarea,select,button,progress,meter")) return;
  if (original.localName === "input") {
    copy.setAttribute("value", type === "password" ? "x".repeat(value.length) : value);
    copy.toggleAttribute("checked", checked);
    if (scrollLeft) addStyles(copy, `text-indent:${-scrollLeft}px`);
  }
  if (original.localName === "textarea") copy.textContent = value;
  if (original.localName === "textarea" && scrollTop) {
    const box = document.createElement("div");
    const text = document.createElement("div");
    box.style.cssText = copy.style.cssText;
    text.style.marginTop = `${-scrollTop}px`;
    text.textContent = value;
    box.append(text);
    return box;
  }
  const own = getComputedStyle(original);
  if (own.appearance === "none") return;
  const names = [...copy.style].filter((name) => NATIVE_LOOK.test(name));
  const plain = defaultStyles.styleOf(original);
  if (names.every((name) => own.getPropertyValue(name) === plain.getPropertyValue(name)))
    for (const name of names) copy.style.removeProperty(name);
}

/** Controls as the browser styles them, in a shadow root that the page's CSS does not reach. */
export class DefaultStyles {
  #host: HTMLElement | undefined;

  styleOf(original: HTMLElement): CSSStyleDeclaration {
    const { ownerDocument, localName } = original;
    this.#host ??= ownerDocument.documentElement.appendChild(ownerDocument.createElement("div"));
    this.#host.style.cssText = "display:none!important";
    const reference = ownerDocument.createElement(localName);
    for (const name of ["type", "disabled", "multiple", "size"])
      if (original.hasAttribute(name)) reference.setAttribute(name, original.getAttribute(name) as string);
    const { colorScheme, color, fontSize } = getComputedStyle(original);
    Object.assign(reference.style, { colorScheme, color, fontSize });
    (this.#host.shadowRoot ?? this.#host.attachShadow({ mode: "open" })).replaceChildren(reference);
    return getComputedStyle(reference);
  }

  close(): void {
    this.#host?.remove();
    this.#host = undefined;
  }
}
