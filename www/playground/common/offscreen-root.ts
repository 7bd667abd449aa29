// Room off the screen, for what has to be laid out without being seen.

let stage: ShadowRoot | undefined;

export function backstage(): ShadowRoot {
  if (stage) return stage;
  const host = Object.assign(document.createElement("div"), { id: "backstage", inert: true });
  stage = document.body.appendChild(host).attachShadow({ mode: "closed" });
  return stage;
}
