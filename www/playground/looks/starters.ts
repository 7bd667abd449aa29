// Scenes to start from, written as a scene file could be by hand.

const art = (name: string, hold?: number): object => ({ picture: { kind: "sample", art: name }, hold });
const words = (text: string, size: number, color: string, hold?: number): object => ({
  words: { text, size, color },
  hold,
});
const keys = (...pairs: [time: number, value: unknown, easing?: string][]): object[] =>
  pairs.map(([time, value, easing]) => ({ time, value, easing }));

export const STARTERS: { name: string; about: string; scene: object }[] = [
  {
    name: "Slideshow",
    about: "Three pictures, each blown into the next",
    scene: {
      steps: [art("dunes"), art("sea"), art("night")],
      layers: [{ effect: "explode", params: { duration: 2.5 } }],
    },
  },
  {
    name: "Logo cloud",
    about: "Logos that live as particles",
    scene: {
      fit: "contain",
      steps: [art("bolt", 1.5), art("leaf", 1.5), art("orbit", 1.5)],
      layers: [{ effect: "swarm", params: { looseness: 0.5 } }],
    },
  },
  {
    name: "Title",
    about: "Words that gather, and then shine",
    scene: {
      aspect: "16:9",
      length: 7,
      steps: [words("Coming soon", 12, "#fff3e0")],
      layers: [
        {
          effect: "explode",
          preset: "dust",
          keys: { progress: keys([0, 0.9, "ease-out"], [2, 0], [5, 0, "ease-in"]) },
        },
        { effect: "rays", preset: "title", keys: { brightness: keys([0, 0.2], [3, 0.9], [5, 0.6]) } },
      ],
    },
  },
  {
    name: "Through glass",
    about: "A picture that comes clear, with keys",
    scene: {
      length: 8,
      behind: true,
      layers: [{ effect: "glass", keys: { bend: keys([0, 1], [2, 0.8], [4, 0], [6, 0]) } }],
    },
  },
  {
    name: "Winter story",
    about: "A tall clip of pictures and words, in snow",
    scene: {
      aspect: "9:16",
      steps: [art("night"), art("forest"), words("See you in winter", 16, "#eaf2ff")],
      layers: [
        { effect: "explode", preset: "dust", params: { duration: 2 } },
        { effect: "bokeh", preset: "snow" },
      ],
    },
  },
  {
    name: "Voice",
    about: "An orb among stars: drop a sound on it",
    scene: {
      aspect: "1:1",
      layers: [
        { effect: "stars", preset: "nebula" },
        { effect: "orb", preset: "speaking" },
      ],
    },
  },
];
