// Runs each page of examples/ beside its source. One at a time, since each has a WebGL context of its own.

import { byId, make, setText } from "../../playground/common/dom.js";

const files = import.meta.glob("../../../examples/*.html", { query: "?raw", import: "default", eager: true });
const examples = Object.entries(files).map(([path, source]) => {
  const name = path.replace(/^.*\/|\.html$/g, "");
  const { title } = new DOMParser().parseFromString(source, "text/html");
  return { name, title, source, link: make("a", { href: `#${name}` }, title) };
});
type Example = (typeof examples)[number];

const shown = (): Example =>
  examples.find(({ name }) => `#${name}` === location.hash) ??
  (examples.find(({ name }) => name === "headline") as Example);

/** What uses the library stands out from the page's head and styles. */
function linesOf(source: string): HTMLElement[] {
  const lines = source.trimEnd().split("\n");
  const bodyStart = lines.indexOf("</style>") + 1;
  return lines.map((line, index) =>
    make("span", { className: index >= bodyStart || line.includes("motefx.js") ? "" : "quiet" }, `${line}\n`),
  );
}

function show(): void {
  const { name, title, source, link } = shown();
  const url = new URL(`motefx/examples/${name}.html`, location.href).href;
  for (const other of examples) other.link.ariaCurrent = other.link === link ? "page" : null;
  link.scrollIntoView({ block: "nearest", inline: "nearest" });
  setText(byId("title"), title);
  setText(byId("copied"));
  byId<HTMLAnchorElement>("alone").href = url;
  // A change of `src` would add to the history, and Back would then seem to do nothing.
  Object.assign(byId<HTMLIFrameElement>("page"), { title }).contentWindow?.location.replace(url);
  byId("source").replaceChildren(make("pre", { tabIndex: 0 }, ...linesOf(source)));
}

byId("list").append(...examples.map(({ link }) => link));
byId("copy").onclick = () =>
  navigator.clipboard.writeText(shown().source).then(
    () => setText(byId("copied"), "Copied."),
    () => setText(byId("copied"), "Select it, and copy it with your keyboard."),
  );
addEventListener("hashchange", show);
show();
