import { expect, test } from "@playwright/test";
import { parseScene } from "../../www/playground/document/parse.ts";

const parse = (scene) => parseScene(JSON.stringify({ motefx: 1, layers: [{ effect: "orb" }], ...scene }));

const SHADERS = [
  {
    effect: "shader",
    preset: null,
    blend: "add",
    opacity: 0.5,
    params: { at: [1, 2], on: true, ink: "#00ff0080", n: 3 },
    code: "void main() {}",
    draft: "x",
    isHeld: true,
  },
  { effect: "shader", preset: null, blend: "normal", opacity: 1, params: {}, code: "" },
];
const SETTINGS = {
  aspect: "9:16",
  backdrop: "checked",
  fit: "contain",
  seed: -2.5,
  speed: 4,
  trigger: "hover",
  behind: true,
};
const FILE = { id: "1-a", name: "a.png", data: "data:image/png;base64,AA==" };

test("every field of format 1 has its place in the present format", () => {
  expect(parse({ ...SETTINGS, picture: { kind: "file", ...FILE }, layers: SHADERS })).toMatchObject({
    motefx: 3,
    ...SETTINGS,
    steps: [{ picture: { kind: "file", id: FILE.id } }],
    files: [FILE],
    layers: SHADERS,
  });
  const picture = { kind: "url", url: "https://example.com/a.png" };
  expect(parse({ picture })).toMatchObject({ steps: [{ picture }], behind: false });
  expect(
    parse({ picture: { kind: "text", text: "Hi", size: 96, color: "#ffffff" }, layers: [{ effect: "haze" }] }),
  ).toMatchObject({
    steps: [{ words: { text: "Hi", size: 9.6, color: "#ffffff", isShown: true } }],
  });
  expect(parse({ picture: { kind: "text", text: "Unseen", size: 96, color: "#ffffff" } }).steps[0].words.isShown).toBe(
    false,
  );
  const layer = { effect: "orb", preset: "since removed", params: { size: 0.07 } };
  expect(parse({ layers: [layer] }).layers).toMatchObject([{ ...layer, preset: null }]);
});

test("a scene of format 2 keeps every field, and has nothing timed", () => {
  const saved = {
    motefx: 2,
    ...SETTINGS,
    steps: [{ picture: { kind: "sample" }, words: { text: "Hi", size: 20, color: "#ffffff80", isShown: false } }],
    to: { kind: "file", id: FILE.id },
    mask: { kind: "url", url: "https://example.com/a.png" },
    files: [FILE, { id: "aside", name: "b.png" }],
    layers: [
      { ...SHADERS[0], earlier: { orb: { preset: null, params: parse({}).layers[0].params } } },
      { ...SHADERS[1], params: { pattern: "waves" }, earlier: {} },
    ],
  };
  expect(parse(saved)).toMatchObject({ ...saved, motefx: 3, length: null, loops: true, sound: null });
  expect(parse(saved).layers.map(({ keys }) => keys)).toEqual([{}, {}]);
});

test("one written by hand gets its preset's values, with numbers clamped and extras dropped", () => {
  const layers = [{ effect: "explode", preset: "ash", opacity: 7, params: { wind: 99, ember: "#FF0000" }, extra: 1 }];
  const scene = parse({ layers, extra: 1 });
  const [layer] = scene.layers;
  expect(layer).toMatchObject({ opacity: 1, blend: "normal", params: { wind: 2, ember: "#ff0000", ash: 1, fade: 1 } });
  expect(["extra" in scene, "extra" in layer, "progress" in layer.params]).toEqual([false, false, false]);
  expect(parse({ layers: [{ effect: "shader", code: "" }] }).layers[0]).toMatchObject({ preset: null, params: {} });
  expect(parse({}).layers[0].preset).toBe(null);
});

for (const [scene, cause] of [
  [{ layers: undefined }, "layers must be a list of 1 to 8"],
  [{ layers: Array(9).fill({ effect: "orb" }) }, "layers must be a list of 1 to 8"],
  [{ layers: [{ effect: "fog" }] }, /layers.0.effect is "fog", not one of .*orb/],
  [{ layers: [{ effect: "orb", params: { sise: 1 } }] }, "sise is not a parameter of orb"],
  [{ layers: [{ effect: "orb", params: { glass: "red" } }] }, "glass is not a colour"],
  [{ layers: [{ effect: "orb", params: [1] }] }, "params"],
  [{ layers: [{ effect: "shader" }] }, "code is missing"],
  [{ layers: [null] }, "layers.0 is null"],
  [{ fit: "stretch" }, /fit is "stretch", not one of .*cover/],
  [{ picture: { kind: "url", url: "file:///a.png" } }, "url does not start with http or https"],
  [{ picture: { kind: "file", id: "", name: "", data: "https://a" } }, "data is not a data URL"],
  [{ motefx: 2, to: { kind: "file", id: "a" } }, "to has an id that is not among its files"],
  [{ motefx: 2, steps: [] }, "steps must be a list of 1"],
  [{ motefx: 2, layers: [{ effect: "orb", earlier: { shader: {} } }] }, "earlier.shader.code is missing"],
  [{ motefx: 3, steps: Array(101).fill({}) }, "steps must be a list of 1 to 100"],
  [{ motefx: 3, steps: [{ picture: { kind: "file", id: "a" } }] }, "steps.0 has an id that is not among its files"],
  [{ motefx: 3, sound: "a" }, "sound has an id that is not among its files"],
  [{ layers: [{ effect: "orb", keys: { sise: [{ time: 0, value: 1 }] } }] }, "sise is not a parameter of orb"],
  [{ layers: [{ effect: "orb", keys: { glass: [{ time: 0, value: 1 }] } }] }, "glass.0.value is not a colour"],
  [
    { layers: [{ effect: "orb", keys: { size: [1, 1].map((time) => ({ time, value: 1 })) } }] },
    "is not in order of time",
  ],
  [{ motefx: "1" }, "not a motefx scene"],
]) {
  test(`${JSON.stringify(scene).slice(0, 70)} is refused with its cause`, () =>
    expect(() => parse(scene)).toThrow(cause));
}

test("a parameter that is newer than a saved look starts neutral in it, and as the preset's in one typed in part", () => {
  const { body, ...saved } = parse().layers[0].params;
  const bodyWith = (params) =>
    parseScene(JSON.stringify({ motefx: 2, layers: [{ effect: "orb", params }] })).layers[0].params.body;
  expect([body, bodyWith(saved), bodyWith({ size: 0.2 }), bodyWith({ ...saved, body: 0.5 })]).toEqual([1, 0, 1, 0.5]);
});
