// Runs each page of examples/ beside its source. One at a time, since each has a WebGL context of its own.

import { byId, make, setText } from "../../playground/common/dom.js";
import { type Example, examples } from "./list.js";

const links = new Map(examples.map(({ name, title }) => [name, make("a", { href: `#${name}` }, title)]));

const shown = (): Example => examples.find(({ name }) => `#${name}` === location.hash) ?? (examples[0] as Example);

/** What uses the library stands out from the page's head and styles. */
function linesOf(source: string): HTMLElement[] {
  const lines = source.trimEnd().split("\n");
  const bodyStart = lines.indexOf("</style>") + 1;
  return lines.map((line, index) =>
    make("span", { className: index >= bodyStart || line.includes("motefx.js") ? "" : "quiet" }, `${line}\n`),
  );
}

function showNeeds({ advice, needs }: Example): void {
  const downloads = needs.map(({ name, url }) => make("a", { href: url, download: name }, name));
  const list = downloads.flatMap((link, index) => [index === downloads.length - 1 ? " and " : ", ", link]);
  byId("needs").replaceChildren(advice, ...list, ".");
}

function show(): void {
  const example = shown();
  const { name, title, source, url } = example;
  for (const [other, link] of links) link.ariaCurrent = other === name ? "page" : null;
  links.get(name)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  setText(byId("title"), title);
  setText(byId("copied"));
  byId<HTMLAnchorElement>("alone").href = url;
  // A change of `src` would add to the history, and Back would then seem to do nothing.
  Object.assign(byId<HTMLIFrameElement>("page"), { title }).contentWindow?.location.replace(url);
  byId("source").replaceChildren(make("pre", { tabIndex: 0 }, ...linesOf(source)));
  showNeeds(example);
}

/** A page that is not served securely has no clipboard, which rejects too. */
async function copy(): Promise<void> {
  await navigator.clipboard.writeText(shown().source);
}

byId("list").append(...links.values());
byId("copy").onclick = () =>
  copy().then(
    () => setText(byId("copied"), "Copied."),
    () => setText(byId("copied"), "Select it, and copy it with your keyboard."),
  );
addEventListener("hashchange", show);
show();
