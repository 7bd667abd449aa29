// Room off the screen, for what has to be laid out without being seen.

let root: ShadowRoot | undefined;

export function offscreenRoot(): ShadowRoot {
  if (root) return root;
  const host = Object.assign(document.createElement("div"), { id: "offscreen-root", inert: true });
  root = document.body.appendChild(host).attachShadow({ mode: "closed" });
  return root;
}
