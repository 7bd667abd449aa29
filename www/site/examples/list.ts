// The examples, each with its source as it must be on the visitor's own site.

import reactSource from "../../../examples/react/hero.tsx?raw";

export interface Example {
  /** Its path in examples/, with no ending. */
  name: string;
  title: string;
  url: string;
  source: string;
  /** The start of a sentence that ends with the files that it needs. */
  advice: string;
  needs: { name: string; url: string }[];
}

const pages = import.meta.glob("../../../examples/*.html", { query: "?raw", import: "default", eager: true });
/** An address in quotes or in `url()`, of a file of the repository's other than the library. */
const OWN_FILE = /(?<=["(])(?:art|\.\.\/node_modules)\/[^")]+/g;
const FOLDER = new URL("motefx/examples/", location.href);

const nameOf = (path: string): string => path.replace(/^.*\//, "");
const fileAt = (path: string) => ({ name: nameOf(path), url: new URL(path, FOLDER).href });

function readPage([path, page]: [string, string]): Example {
  const { name, url } = fileAt(nameOf(path));
  return {
    name: name.replace(".html", ""),
    title: new DOMParser().parseFromString(page, "text/html").title,
    url,
    source: page.replaceAll('"../dist/', '"./motefx/dist/').replace(OWN_FILE, nameOf),
    advice: "Put it on a web server, beside the folder motefx/dist",
    needs: [...new Set(page.match(OWN_FILE))].map(fileAt),
  };
}

const reactHero: Example = {
  name: "react/hero",
  title: "A hero in React",
  url: new URL("examples/react/index.html", location.href).href,
  source: reactSource,
  advice: "Your app needs this file as hero.tsx, the package motefx",
  needs: [fileAt("react/hero.css")],
};

const plain = Object.entries(pages).map(readPage);
const isHero = ({ name }: Example): boolean => name === "hero";

export const examples: Example[] = [...plain.filter(isHero), reactHero, ...plain.filter((each) => !isHero(each))];
