// The pictures that come with the playground.

export const ART = {
  balloons: [new URL("../../art/balloons.svg", import.meta.url), "Balloons over a lake at sunset"],
  dunes: [new URL("../../../examples/art/dunes.svg", import.meta.url), "Dunes under a low sun"],
  sea: [new URL("../../../examples/art/sea.svg", import.meta.url), "A sailing boat on a calm sea"],
  forest: [new URL("../../../examples/art/forest.svg", import.meta.url), "Pines in the mist"],
  night: [new URL("../../../examples/art/night.svg", import.meta.url), "Snowy mountains by moonlight"],
  bolt: [new URL("../../../examples/art/bolt.svg", import.meta.url), "A logo of a bolt"],
  leaf: [new URL("../../../examples/art/leaf.svg", import.meta.url), "A logo of a leaf"],
  orbit: [new URL("../../../examples/art/orbit.svg", import.meta.url), "A logo of an orbit"],
} satisfies Record<string, [URL, string]>;

export type Art = keyof typeof ART;

export function sampleOf(art: Art = "balloons"): { url: string; name: string; alt: string } {
  const [{ href }, alt] = ART[art];
  return { url: href, name: `${art}.svg`, alt };
}
