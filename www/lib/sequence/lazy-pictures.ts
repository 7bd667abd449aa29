// A step that is not displayed is never reached by the browser's lazy loading, nor by a script's.

/** Where lazy loaders keep an attribute until its picture comes into view. */
const WAITING = {
  src: ["data-src", "data-lazy-src", "data-lazy", "data-original"],
  srcset: ["data-srcset", "data-lazy-srcset"],
};

/** The same before and after a lazy loader has run. A change of its class or its alt text makes it no other picture. */
export function addressesOf(image: Element): string {
  return `${candidatesOf(image).flatMap((each) => (["src", "srcset"] as const).map((name) => addressOf(each, name)))}`;
}

/** The picture itself if it loads where it is, or else a copy that does. */
export function loadable(image: HTMLImageElement, widthPx: number): HTMLImageElement {
  const isPutOff = image.loading === "lazy" && !image.complete && !image.getClientRects().length;
  if (!isPutOff && !pendingAttributes(image).length) return image;
  const whole = (image.closest("picture") ?? image).cloneNode(true) as HTMLElement;
  const copy = whole.querySelector("img") ?? (whole as HTMLImageElement);
  for (const name of ["onload", "onerror"]) copy.removeAttribute(name);
  loadNow(copy, widthPx);
  return copy;
}

export function loadNow(image: HTMLImageElement, widthPx: number): void {
  for (const [element, name, address] of pendingAttributes(image)) {
    const sizes = element.getAttribute("data-sizes");
    if (sizes) element.setAttribute("sizes", sizes === "auto" ? `${Math.ceil(widthPx)}px` : sizes);
    element.setAttribute(name, address);
  }
  if (image.loading === "lazy" && !image.complete) image.loading = "eager";
}

function candidatesOf(image: Element): Element[] {
  return [...(image.closest("picture")?.children ?? [image])];
}

function addressOf(element: Element, name: keyof typeof WAITING): string | undefined {
  const values = [...WAITING[name], name].map((each) => element.getAttribute(each));
  // Some loaders use one of these names as a flag.
  return values.find((value) => value && /[./:]/.test(value)) ?? values.at(-1) ?? undefined;
}

function pendingAttributes(image: Element): [element: Element, name: string, address: string][] {
  return candidatesOf(image).flatMap((element) =>
    (["srcset", "src"] as const).flatMap((name): [Element, string, string][] => {
      const address = addressOf(element, name);
      return address && address !== element.getAttribute(name) ? [[element, name, address]] : [];
    }),
  );
}
