// dist/motefx.standalone.js: the whole library as one classic script.

import * as core from "../element/index.js";
import * as recording from "../export/index.js";

const page = globalThis as { motefx?: Partial<typeof core> };

// Each embed block of a page may load it, and the tags belong to the first. An element's id can also have the name.
if (!page.motefx?.mount) page.motefx = { ...core, ...recording };
