// Runs each page of examples/ beside its source. One at a time, since each has a WebGL context of its own.

import { byId, make, setText } from "../../playground/common/dom.js";

const files = import.meta.glob("../../../examples/*.html", { query: "?raw", import: "default", eager: true });
/** An address in quotes or in `url()`, of a file of the repository's other than the library. */
const OWN_FILE = /(?<=["(])(?:art|\.\.\/node_modules)\/[^")]+/g;

const nameOf = (path: string): string => path.replace(/^.*\//, "");

const examples = Object.entries(files).map(([path, page]) => {
  const name = nameOf(path).replace(".html", "");
  const { title } = new DOMParser().parseFromString(page, "text/html");
  // As it must be on the visitor's own site, beside the README's motefx/dist/.
  const source = page.replaceAll('"../dist/', '"./motefx/dist/').replace(OWN_FILE, nameOf);
  const needs = [...new Set(page.match(OWN_FILE))];
  return { name, title, source, needs, link: make("a", { href: `#${name}` }, title) };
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

function showNeeds(paths: string[], base: string): void {
  const links = paths.map((path) =>
    make("a", { href: new URL(path, base).href, download: nameOf(path) }, nameOf(path)),
  );
  const list = links.flatMap((link, index) => [index === links.length - 1 ? " and " : ", ", link]);
  byId("needs").replaceChildren("Put it on a web server, beside the folder motefx/dist", ...list, ".");
}

function show(): void {
  const { name, title, source, needs, link } = shown();
  const url = new URL(`motefx/examples/${name}.html`, location.href).href;
  for (const other of examples) other.link.ariaCurrent = other.link === link ? "page" : null;
  link.scrollIntoView({ block: "nearest", inline: "nearest" });
  setText(byId("title"), title);
  setText(byId("copied"));
  byId<HTMLAnchorElement>("alone").href = url;
  // A change of `src` would add to the history, and Back would then seem to do nothing.
  Object.assign(byId<HTMLIFrameElement>("page"), { title }).contentWindow?.location.replace(url);
  byId("source").replaceChildren(make("pre", { tabIndex: 0 }, ...linesOf(source)));
  showNeeds(needs, url);
}

/** A page that is not served securely has no clipboard, which rejects too. */
async function copy(): Promise<void> {
  await navigator.clipboard.writeText(shown().source);
}

byId("list").append(...examples.map(({ link }) => link));
byId("copy").onclick = () =>
  copy().then(
    () => setText(byId("copied"), "Copied."),
    () => setText(byId("copied"), "Select it, and copy it with your keyboard."),
  );
addEventListener("hashchange", show);
show();
