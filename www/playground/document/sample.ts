// Where the playground serves the pictures that come with motefx.

import type { Art } from "../../generated/document.js";

const ART: Record<Art, URL> = {
  balloons: new URL("../../art/balloons.svg", import.meta.url),
  dunes: new URL("../../../examples/art/dunes.svg", import.meta.url),
  sea: new URL("../../../examples/art/sea.svg", import.meta.url),
  forest: new URL("../../../examples/art/forest.svg", import.meta.url),
  night: new URL("../../../examples/art/night.svg", import.meta.url),
  bolt: new URL("../../../examples/art/bolt.svg", import.meta.url),
  leaf: new URL("../../../examples/art/leaf.svg", import.meta.url),
  orbit: new URL("../../../examples/art/orbit.svg", import.meta.url),
};

export function sampleOf(art: Art = "balloons"): { url: string; name: string } {
  return { url: ART[art].href, name: `${art}.svg` };
}
