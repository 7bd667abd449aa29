// motefx/react in the browser, under StrictMode. hydration.spec.js has server rendering, and package.spec.js the types.

import { built } from "./dist.js";
import { expect, test } from "./fixtures.js";
import { bundle, VERSIONS, warningsOf } from "./react/bundle.js";

test.use({ viewport: { width: 320, height: 240 } });

test("react.js is a client component, and no other script needs React", () => {
  expect(built("react.js")).toMatch(/^"use client";/);
  for (const file of ["motefx.js", "motefx.standalone.js"]) expect(built(file)).not.toContain("useSyncExternalStore");
});

for (const version of VERSIONS) {
  test.describe(`React ${version}`, () => {
    let script;
    let warnings;
    test.beforeEach(async ({ open, page, server }) => {
      script ??= await bundle("react/client.js", version, "browser");
      server.routes.set("/client.js", { body: script });
      warnings = warningsOf(page);
      await open("<main></main>", { library: false });
      await page.evaluate(() => import("/client.js").then(() => {}));
      expect(await page.evaluate(() => Number.parseInt(window.version, 10))).toBe(version);
    });
    test.afterEach(() => expect(warnings).toEqual([]));

    test("props reach the tag, and those that are removed are cleared", async ({ page }) => {
      const html = { id: "hero", title: "Lights", role: "img", "aria-hidden": true, "data-on": false };
      const look = { colors: ["teal", "rgb(1, 2, 3)"], color3: "gold", size: "var(--size, 0.2)", sprites: ["a", "b"] };
      const flags = { paused: true, controls: true, hidden: true };
      const props = { effect: "bokeh", className: "wide", tabIndex: 2, labelPlay: "Los", ...html, ...look, ...flags };
      const [given, off, removed] = await page.evaluate((props) => {
        const stateOf = (tag) => {
          const { style, paused, controls, hidden, ...attributes } = attributesOf(tag);
          const { color2, size } = tag.params;
          return { attributes, flags: [tag.paused, tag.controls, tag.hidden], color2, size };
        };
        const off = { paused: false, controls: false, hidden: false };
        return [props, { ...props, ...off }, { effect: "bokeh" }].map((each) => stateOf(show(each)));
      }, props);
      expect(given).toEqual({
        attributes: {
          ...{ effect: "bokeh", class: "wide", tabindex: "2", "label-play": "Los", id: "hero", title: "Lights" },
          ...{ role: "img", "aria-hidden": "true", "data-on": "false", colors: "teal, rgb(1, 2, 3)" },
          ...{ "color-3": "gold", size: "var(--size, 0.2)", sprites: "a b" },
        },
        flags: [true, true, true],
        color2: "rgb(1, 2, 3)",
        size: 0.2,
      });
      expect(off).toEqual({ ...given, flags: [false, false, false] });
      expect(removed.attributes).toEqual({ effect: "bokeh" });
      expect(removed.size).not.toBe(0.2);
    });

    test("every parameter of every effect works as a prop", async ({ page }) => {
      const faults = await page.evaluate(async () => {
        const faults = [];
        for (const [effect, { params }] of Object.entries(tables)) {
          const unusual = ({ options, max }) => options?.at(-1) ?? max ?? "teal";
          const given = Object.fromEntries(Object.entries(params).map(([name, info]) => [name, unusual(info)]));
          const tag = show({ effect, src: "/red.png", hidden: true, ...given });
          await until(() => Object.keys(tag.params).length);
          faults.push(
            ...Object.keys(given).flatMap((name) => (tag.params[name] === given[name] ? [] : `${effect} ${name}`)),
          );
        }
        return faults;
      });
      expect(faults).toEqual([]);
    });

    test("blur, a shader's inputs, layers and refs work", async ({ page, server }) => {
      const inputs = "uniform float speed; uniform vec2 farEnd; uniform bool lit; // = true\n";
      server.routes.set("/own.glsl", { body: `${inputs}void main() { gl_FragColor = vec4(speed, farEnd, lit); }` });
      const result = await page.evaluate(async () => {
        const [ref, layerRef] = [{ current: null }, { current: null }];
        const haze = (blur) => {
          show({ effect: "haze", src: "/red.png", blur, ref }, h(MoteLayer, { effect: "haze", blur, ref: layerRef }));
          return [ref.current.params.blur, layerRef.current.params.blur];
        };
        const [usual, blurred, cleared] = [haze(undefined), haze(0.0123), haze(undefined)];
        const tag = show({ shader: "/own.glsl", params: { speed: 0.25, farEnd: [0.5, 1], lit: false } });
        await tag.ready;
        const refs = [ref.current, layerRef.current];
        return { blurred, isCleared: `${cleared}` === `${usual}`, inputs: { ...tag.params }, speed: tag.speed, refs };
      });
      expect(result).toEqual({
        blurred: [0.0123, 0.0123],
        isCleared: true,
        inputs: { speed: 0.25, farEnd: [0.5, 1], lit: false },
        speed: 1,
        refs: [null, null],
      });
    });

    test("objects are assigned, and a URL or nothing takes their place", async ({ page }) => {
      const states = await page.evaluate(async () => {
        const blob = await (await fetch("/red.png")).blob();
        const audio = new Audio();
        const nameOf = (value) => (value === blob || value === audio ? "object" : value);
        const names = ["source", "to", "mask", "audio"];
        const urls = { to: "/blue.png", mask: "/green.png" };
        return [urls, { source: blob, to: blob, mask: blob, audio }, urls, {}].map((props) => {
          const tag = show({ effect: "explode", src: "/red.png", count: 100, paused: true, ...props });
          return names.map((name) => nameOf(tag[name]));
        });
      });
      const urls = [null, "/blue.png", "/green.png", null];
      expect(states).toEqual([urls, Array(4).fill("object"), urls, Array(4).fill(null)]);
    });

    test("a box and a clip are props of the tag and of a layer, and can be taken away", async ({ page }) => {
      const states = await page.evaluate(async () => {
        const blob = await (await fetch("/red.png")).blob();
        const stateOf = ({ box, clip, clipInvert }) => [box, clip === blob ? "object" : clip, clipInvert];
        const all = [{ box: [0, 0, 0.5, 1], clip: "source", clipInvert: true }, { clip: blob, clipInvert: false }, {}];
        return all.map((props) => {
          const tag = show({
            effect: "orb",
            src: "/red.png",
            paused: true,
            ...props,
            layers: [{ effect: "orb", ...props }],
          });
          return [tag, one("mote-layer")].map(stateOf);
        });
      });
      const expected = [
        ["0 0 0.5 1", "source", true],
        [null, "object", false],
        [null, null, false],
      ];
      expect(states).toEqual(expected.map((state) => [state, state]));
    });

    test("literals that are new at each render restart nothing, and changed ones are taken up", async ({ page }) => {
      const results = await page.evaluate(async () => {
        const file = await (await fetch("/red.png")).blob();
        const pictures = { effect: "explode", count: 100 };
        const looks = [
          (size) => ({ effect: "bokeh", keyframes: [{ time: 0, size }] }),
          (size) => ({ layers: [{ effect: "orb", params: { size } }] }),
          (size) => ({ scene: { motefx: 3, layers: [{ effect: "orb", params: { size } }] } }),
          (size) => ({ ...pictures, size, sources: [file, { src: "/blue.png" }, ...(size > 0.1 ? [file] : [])] }),
        ];
        const results = [];
        for (const [key, look] of looks.entries()) {
          const tag = show({ key, paused: true, ...look(0.1) });
          await tag.ready;
          const [{ ready, sources }, layer] = [tag, one("mote-layer")];
          show({ key, paused: true, ...look(0.1) });
          const isKept = tag.ready === ready && tag.sources === sources && one("mote-layer") === layer;
          await show({ key, paused: true, ...look(0.125) }).ready;
          results.push([isKept, tag.sources?.length ?? (layer ?? tag).params.size]);
        }
        return results;
      });
      expect(results).toEqual([0.125, 0.125, 0.125, 3].map((value) => [true, value]));
    });

    test("each event calls the latest handler once, and a field's events call none", async ({ page }) => {
      const { heard, added } = await page.evaluate(async () => {
        const heard = [];
        const names = ["onReady", "onPlay", "onPause", "onEnded", "onChange", "onError", "onClick"];
        const draw = (label, props) => {
          const note = (event) => {
            event.preventDefault();
            heard.push([label, event.type, event.detail?.code ?? event.detail].join(" ").trim());
          };
          const handlers = Object.fromEntries(names.map((name) => [name, note]));
          const look = { effect: "explode", count: 100, duration: 0.1, sources: ["/red.png", "/blue.png"] };
          return show({ ...look, paused: true, ...handlers, ...props }, h("input"));
        };
        const tag = draw("first");
        await tag.ready;
        let added = 0;
        tag.addEventListener = (type) => (added += Number(type === "ready"));
        draw("second");
        one("input").dispatchEvent(new Event("change", { bubbles: true }));
        tag.click();
        tag.dispatchEvent(new Event("ended"));
        for (const props of [{ step: 1 }, { step: 1, paused: false }, { step: 1 }, { step: 1, size: "huge" }]) {
          const count = heard.length;
          draw("third", props);
          await until(() => heard.length > count);
        }
        await ticks();
        return { heard, added };
      });
      expect(heard).toEqual([
        ...["first ready", "second click 0", "second ended"],
        ...["third change 1", "third play", "third pause", "third error invalid-value"],
      ]);
      expect(added).toBe(0);
    });

    test("the bare tag's events fire as its JSX types say", async ({ page }) => {
      const types = ["ready", "play", "pause", "ended", "change", "error"];
      const fired = await page.evaluate((types) => {
        const fired = [];
        const names = types.flatMap((type) => [`on${type}`, `on${type[0].toUpperCase()}${type.slice(1)}`]);
        const handlers = Object.fromEntries(names.map((name) => [name, () => fired.push(name)]));
        render(h("mote-fx", { effect: "orb", hidden: true, ...handlers }));
        for (const type of types) one().dispatchEvent(new Event(type));
        return [...fired];
      }, types);
      expect(fired).toEqual(version === 19 ? types.map((type) => `on${type}`) : []);
    });
  });
}
