import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, hasSamples, IMAGE, isf, main, png, SAMPLES, test } from "./fixtures.js";

/** Red at the top left, green at the top right, blue below. */
const FLAG = png(100, 50, (x, y) => (y >= 25 ? [0, 0, 255] : x < 50 ? [255, 0, 0] : [0, 255, 0]));
const COUNTER = isf(
  { PASSES: [{ TARGET: "sum", PERSISTENT: true, FLOAT: true }] },
  main("vec4(IMG_THIS_PIXEL(sum).r + 1. / 1020., 0, 0, 1)"),
);

test.beforeEach(async ({ open, server }) => {
  server.routes.set("/flag.png", { body: FLAG });
  await open();
});

/** The colours at the top left, top right and bottom left of a 100 x 50 frame. */
function corners(page, server, code, attributes = {}, time = 0) {
  const shader = `/s${server.routes.size}.fs`;
  server.routes.set(shader, { body: code });
  return page.evaluate(
    async ([attributes, time]) => {
      const image = await shoot(add({ ...attributes, size: [100, 50], paused: true }), { time });
      return [pixelAt(image, 0, 0), pixelAt(image, 99, 0), pixelAt(image, 0, 49)].map((pixel) =>
        pixel.slice(0, pixel[3] === 255 ? 3 : 4),
      );
    },
    [{ shader, ...attributes }, time],
  );
}

test("ISF's coordinates, clock and images are the right way up", async ({ page, server }) => {
  const draw = (...args) => corners(page, server, ...args);
  expect(await draw(isf({}, main("vec4(isf_FragNormCoord, RENDERSIZE.x / 255., 1)")))).toEqual([
    [1, 252, 100],
    [254, 252, 100],
    [1, 3, 100],
  ]);
  expect((await draw(isf({}, main("vec4(TIME * 10., FRAMEINDEX, TIMEDELTA * 600., 255) / 255.")), {}, 2))[0]).toEqual([
    20, 120, 10,
  ]);
  for (const read of [
    "IMG_THIS_PIXEL(inputImage)",
    "IMG_THIS_NORM_PIXEL(inputImage)",
    "IMG_PIXEL(inputImage, gl_FragCoord.xy)",
    "IMG_NORM_PIXEL(inputImage, gl_FragCoord.xy / IMG_SIZE(inputImage))",
  ]) {
    expect(await draw(isf({ INPUTS: [IMAGE] }, main(read)), { src: "/flag.png" })).toEqual([
      [255, 0, 0],
      [0, 255, 0],
      [0, 0, 255],
    ]);
  }
  expect((await draw(isf({}, main("vec4(1, .5, 0, .2)"))))[0]).toEqual([255, expect.closeTo(128, -1), 0, 51]);
  const imported = isf(
    { IMPORTED: { flag: { PATH: "./flag.png" } } },
    main("IMG_THIS_PIXEL(flag) * vec4(vec3(IMG_SIZE(flag).y / 255.), 1)"),
  );
  expect(await draw(imported)).toEqual([
    [50, 0, 0],
    [0, 50, 0],
    [0, 0, 50],
  ]);
});

test("every type of input is a parameter and an attribute", async ({ page, server }) => {
  const INPUTS = [
    { NAME: "speed", TYPE: "float", DEFAULT: 10, MIN: 0, MAX: 50 },
    { NAME: "modeChoice", TYPE: "long", VALUES: [3, 7], LABELS: ["Few", "Many"], DEFAULT: 3 },
    { NAME: "flip", TYPE: "bool", DEFAULT: 1.0 },
    { NAME: "flash", TYPE: "event" },
    { NAME: "centre", TYPE: "point2D", DEFAULT: [1, 2] },
    { NAME: "ink", TYPE: "color", DEFAULT: [0, 0, 0.2, 1] },
  ];
  const code = isf(
    { INPUTS },
    main(
      "vec4(speed + modeChoice, centre.x * centre.y + (flip ? 100 : 0) + (flash ? 50 : 0), ink.b * 255., 255) / 255.",
    ),
  );
  expect((await corners(page, server, code))[0]).toEqual([13, 102, 51]);
  const attributes = {
    "param-speed": 900,
    "mode-choice": "many",
    flip: "false",
    flash: true,
    centre: "4, 5",
    ink: "navy",
  };
  expect((await corners(page, server, code, attributes))[0]).toEqual([57, 70, 128]);
  const state = await page.evaluate(async () => {
    const tag = document.body.lastChild;
    tag.setAttribute("modeChoice", "3");
    await tag.ready;
    tag.set({ centre: [2, 3] });
    tag.set({ modeChoice: 5 });
    return [tag.params, tag.speed, spy.errors];
  });
  const params = { speed: 50, modeChoice: 3, flip: false, flash: true, centre: [2, 3], ink: "navy" };
  expect(state).toEqual([params, 1, [{ code: "invalid-value", message: expect.stringContaining("7 (Many)") }]]);
});

test("a float with no default starts midway through its range", async ({ page, server }) => {
  const INPUTS = [
    { NAME: "bare", TYPE: "float" },
    { NAME: "ranged", TYPE: "float", MIN: 20, MAX: 60 },
    { NAME: "floored", TYPE: "float", MIN: 7 },
  ];
  const code = isf({ INPUTS }, main("vec4(bare * 100., ranged, floored, 255) / 255."));
  expect((await corners(page, server, code))[0]).toEqual([50, 40, 7]);
});

test("a transition rests on its two pictures, whatever its formula gives there", async ({ page, server }) => {
  const INPUTS = [
    { NAME: "endImage", TYPE: "image" },
    { NAME: "progress", TYPE: "float" },
    { NAME: "startImage", TYPE: "image" },
  ];
  const grey = "vec4(.2, .2, .2, 1)";
  for (const code of [isf({ INPUTS }, main(grey)), `vec4 transition(vec2 uv) { return ${grey}; }`]) {
    const draw = (attributes, time) =>
      corners(page, server, code, { src: "/flag.png", to: "/green.png", ...attributes }, time);
    const [flag, green] = [
      [
        [255, 0, 0],
        [0, 255, 0],
        [0, 0, 255],
      ],
      Array(3).fill([0, 255, 0]),
    ];
    expect([await draw({ progress: 0 }), await draw({ progress: 1 })]).toEqual([flag, green]);
    expect([await draw({}, 0.5), await draw({}, 3)]).toEqual([flag, green]);
    expect(await draw({ progress: 0.001 })).toEqual(Array(3).fill([51, 51, 51]));
  }
});

test("passes have their sizes and precision, and a vertex shader is found beside the file", async ({
  page,
  server,
}) => {
  const PASSES = [
    { TARGET: "wide", WIDTH: "floor($WIDTH / 3.0)", HEIGHT: "$rows", FLOAT: true },
    { TARGET: "plain" },
    { TARGET: "last" },
  ];
  const code = isf(
    { INPUTS: [{ NAME: "rows", TYPE: "float", DEFAULT: 7 }], PASSES },
    main("PASSINDEX < 2 ? vec4(RENDERSIZE, 0, 1) : vec4(IMG_THIS_PIXEL(wide).xy, IMG_THIS_PIXEL(plain).x, 255) / 255."),
  );
  expect((await corners(page, server, code))[0]).toEqual([33, 7, 1]);

  server.routes.set("/own.FS", { body: isf({}, `varying float side;\n${main("vec4(side, 0, 0, 1)")}`) });
  server.routes.set("/own.VS", {
    body: "varying float side; void main() { isf_vertShaderInit(); side = 1. - isf_FragNormCoord.x; }",
  });
  expect(await corners(page, server, "", { shader: "/own.FS" })).toEqual([
    [254, 0, 0],
    [1, 0, 0],
    [254, 0, 0],
  ]);
});

test("a persistent buffer counts the same played, sought and after a lost context", async ({ page, server }) => {
  expect((await corners(page, server, COUNTER, {}, 3.99))[0]).toEqual([60, 0, 0]);
  const levels = await page.evaluate(async () => {
    const [tag, run] = [one(), fakeFrames()];
    const level = async () => pixelAt(await shoot(tag), 5, 5)[0];
    await ticks();
    await tag.play();
    await until(async () => (await run(1, 7)) ?? tag.currentTime > 0.985);
    tag.pause();
    const levels = [await level()];
    await loseContext(widgetContext());
    await restoreContext(widgetContext());
    levels.push(await level());
    for (const currentTime of [1.99, 0.32]) levels.push(Object.assign(tag, { currentTime }) && (await level()));
    return [...levels, await outcome(tag.snapshot({ time: 500 }))];
  });
  expect(levels).toEqual([15, 15, 30, 5, expect.stringMatching(/^limit.*120 s/)]);
});

test("older GLSL compiles: its own round, a global from a uniform, an int for a float", async ({ page, server }) => {
  const code = `uniform float u_time; uniform vec2 u_resolution; // caf\xe9\r\nfloat late = u_time * 2, sample = 3;\r
    float round(float x) { return 7; }\r\n${main("vec4(late, round(1) + sample, u_resolution.y, 255) / 255")}`;
  expect(
    (await corners(page, server, Buffer.concat([Buffer.from("\ufeff"), Buffer.from(code, "latin1")]), {}, 4))[0],
  ).toEqual([8, 10, 50]);
});

test("Shadertoy and gl-transitions are recognised, and work in layers and mount", async ({ page, server }) => {
  const toy =
    "void mainImage(out vec4 c, in vec2 p) { c = vec4(texture(iChannel0, p / iResolution.xy).gbr * iTime, 0); }";
  expect(await corners(page, server, toy, { src: "/flag.png" }, 0.2)).toEqual([
    [0, 0, 51],
    [51, 0, 0],
    [0, 51, 0],
  ]);
  const wipe =
    "uniform float dip; // = 0.2\nvec4 transition(vec2 uv) { return uv.x < progress ? getToColor(uv) : getFromColor(uv) * vec4(vec3(dip), 1); }";
  expect(await corners(page, server, wipe, { src: "/flag.png", to: "/blue.png", progress: 0.5 })).toEqual([
    [0, 0, 255],
    [0, 51, 0],
    [0, 0, 255],
  ]);

  server.routes.set("/toy.glsl", { body: toy });
  const colors = await page.evaluate(async () => {
    document.body.innerHTML =
      '<mote-fx src="/red.png" class="box"><mote-layer shader="/toy.glsl"></mote-layer><mote-layer shader="/toy.glsl" opacity="0.2"></mote-layer></mote-fx>';
    const player = motefx.mount(document.createElement("canvas"), { shader: "/toy.glsl", src: "/red.png" });
    return Promise.all([one(), player].map(async (each) => pixelAt(await shoot(each, { time: 1 }), 5, 5)));
  });
  expect(colors).toEqual([
    [0, 51, 204, 255],
    [0, 0, 255, 255],
  ]);
});

test("the importer loads on first use, running widgets carry on, and a broken shader names its line", async ({
  page,
  server,
}) => {
  server.routes.set("/good.fs", { body: isf({}, main("vec4(0, 1, 0, 1)")) });
  server.routes.set("/bad.fs", { body: isf({}, `float early = TIME;\n/* two\nlines */\n${main("missing")}`) });
  await page.evaluate(() =>
    Promise.all([1, 2].map(() => Object.assign(add({ effect: "bokeh", paused: true }), { currentTime: 3 }).ready)),
  );
  expect(server.requests.filter((path) => path.includes("import"))).toEqual([]);
  const result = await page.evaluate(async () => {
    const before = await read(canvasOf(one()));
    const tag = add({ shader: "/good.fs" });
    await tag.ready;
    const error = await outcome(Object.assign(tag, { shader: "/bad.fs" }).ready);
    await ticks();
    const kept = [one().currentTime, difference(await read(canvasOf(one())), before).max];
    return { error, kept, still: pixelAt(await read(canvasOf(tag)), 5, 5) };
  });
  expect(result).toEqual({
    error: expect.stringMatching(/^shader.*Line 5: 'missing'/),
    kept: [3, 0],
    still: [0, 255, 0, 255],
  });
});

test("a shader that keeps losing the context is stopped, and other widgets go on", async ({ page, server }) => {
  server.routes.set("/heavy.fs", { body: isf({}, main("vec4(fract(TIME))")) });
  const result = await page.evaluate(async () => {
    const [other, tag] = [add({ effect: "bokeh" }), add({ shader: "/heavy.fs" })];
    await tag.ready;
    const gl = widgetContext();
    for (let loss = 0; loss < 3; loss++) {
      await loseContext(gl);
      await restoreContext(gl);
      await until(() => canvasOf(other));
    }
    return [await outcome(tag.ready), !!canvasOf(tag)];
  });
  expect(result).toEqual([expect.stringMatching(/^shader.*stopped/), false]);
});

test("a stopped shader is not blamed, and starts again with its values", async ({ page, server }) => {
  const INPUTS = [{ NAME: "level", TYPE: "float", DEFAULT: 0 }];
  server.routes.set("/light.fs", { body: isf({ INPUTS }, main("vec4(level, fract(TIME), 0, 1)")) });
  const result = await page.evaluate(async () => {
    const tags = [0.2, 0.4].map((level) => add({ shader: "/light.fs", params: { level } }));
    await Promise.all(tags.map((tag) => tag.ready));
    const gl = widgetContext();
    for (let loss = 0; loss < 3; loss++) {
      await loseContext(gl);
      await restoreContext(gl);
      await ticks();
    }
    const stopped = await Promise.all(tags.map((tag) => outcome(tag.ready)));
    tags[0].play();
    tags[1].shader = "/light.fs";
    const level = (tag) => tag.ready.then(() => shoot(tag)).then((image) => pixelAt(image, 5, 5)[0]);
    return { stopped, levels: await Promise.all(tags.map(level)) };
  });
  const message = expect.stringMatching(/^shader.*precaution.*perhaps for another reason.*play\(\)/);
  expect(result).toEqual({ stopped: [message, message], levels: [51, 102] });
});

test("a shader that arrives leaves a finished click and a stirred pile as they were", async ({ page }) => {
  await page.evaluate(async () => {
    add({ effect: "explode", src: "/chart.png", trigger: "click", duration: 0.3, fade: 0.5, count: 3000 });
    await Object.assign(add({ effect: "bounce", preset: "ballpit" }), { currentTime: 4 }).ready;
  });
  await page.mouse.click(60, 60);
  await page.mouse.move(40, 380);
  await page.mouse.move(260, 370, { steps: 20 });
  const result = await page.evaluate(async () => {
    const tags = [...document.querySelectorAll("mote-fx")];
    await until(() => tags[0].params.progress === 1);
    for (const tag of tags) tag.pause();
    const frames = () => Promise.all(tags.map((tag) => shoot(tag)));
    const before = await frames();
    const stirred = difference(before[1], await shoot(tags[1], { time: tags[1].currentTime })).mean;
    await add({ shader: "/swap.glsl", src: "/red.png" }).ready;
    await ticks();
    const changes = (await frames()).map((frame, index) => difference(frame, before[index]).max);
    return { isStirred: stirred > 1, progress: tags[0].params.progress, changes };
  });
  expect(result).toEqual({ isStirred: true, progress: 1, changes: [0, 0] });
});

test("with MOTEFX in its header, a shader has choices, presets, clocks and blended sprites", async ({
  page,
  server,
}) => {
  const header = {
    MOTEFX: 1,
    INPUTS: [
      { NAME: "channel", TYPE: "long", OPTIONS: ["red", "green"] },
      { NAME: "count", TYPE: "long", DEFAULT: 2 },
      { NAME: "ground", TYPE: "color", DEFAULT: "#000033" },
      { NAME: "period", TYPE: "float", DEFAULT: 0 },
    ],
    CLOCKS: [{ NAME: "turn", RATE: "$count / 4" }],
    PASSES: [{}, { DRAW: "quads", COUNT: "$count", BLEND: "add" }, { DRAW: "points", COUNT: 1, BLEND: "over" }],
    PRESETS: { many: { channel: "green", count: 4 } },
  };
  const code = `${isf(header, main("PASSINDEX == 0 ? ground : PASSINDEX == 1 ? vec4(channel_red, channel_green, 0, .2) : vec4(turn * 10. / 255., 1)"))}
#pragma vertex
void main() {
  gl_PointSize = 1.;
  if (PASSINDEX == 1) gl_Position.xy = isf_FragNormCoord - vec2(1, 0);
  if (PASSINDEX == 2) gl_Position.xy = vec2(.99, .98);
}`;
  const draw = (...args) => corners(page, server, code, ...args);
  // Sprites add up in the top left quarter, and the one point, at the top right, shows the clock.
  expect(await draw({}, 4)).toEqual([
    [102, 0, 51],
    [20, 0, 20],
    [0, 0, 51],
  ]);
  expect(await draw({ preset: "many" }, 192 * 13_500 + 7)).toEqual([
    [0, 204, 51],
    [70, 0, expect.any(Number)],
    [0, 0, 51],
  ]);
  // A quarter of the way round a circle 4 long, it is one radius along and one across.
  expect((await draw({ period: 8 }, 802))[1]).toEqual([6, 6, 16]);
});

test("a model is a cloud that hides its far side, turns, bursts and re-forms", async ({ page, server }) => {
  const wall = (z, color) =>
    [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ]
      .map(([x, y]) => `v ${x} ${y} ${z} ${color}\n`)
      .join("");
  server.routes.set("/walls.OBJ", { body: `${wall(-0.1, "1 0 0")}${wall(0.1, "0 0 1")}f 1 2 3 4\nf 5 6 7 8\n` });
  const result = await page.evaluate(async () => {
    const tag = add({ effect: "explode", src: "/walls.OBJ", count: 40_000, paused: true });
    const at = (progress, time) => tag.set({ progress }) ?? shoot(tag, { time });
    const redShare = (image) =>
      share(image, (r, _g, b, a) => a > 200 && r > b) / share(image, (_r, _g, _b, a) => a > 200);
    const whole = await at(0, 4.1);
    return {
      front: redShare(whole),
      back: redShare(await at(0, 14.6)),
      burst: difference(await at(0.6, 4.1), whole).mean,
      again: difference(await at(0, 4.1), whole).max,
    };
  });
  expect(result).toMatchObject({ again: 0, front: expect.closeTo(1, 0), back: expect.closeTo(0, 0) });
  expect(result.front - result.back).toBeGreaterThan(0.8);
  expect(result.burst).toBeGreaterThan(5);
});

test("every sample model shows", async ({ page }) => {
  test.skip(!hasSamples, "There are no sample models here.");
  for (const name of readdirSync(join(SAMPLES, "obj")).filter((each) => each.endsWith(".obj"))) {
    const covered = await page.evaluate(
      async (src) =>
        share(await shoot(add({ effect: "explode", src, count: 30_000, paused: true })), (_r, _g, _b, a) => a > 100),
      `/samples/obj/${name}`,
    );
    expect(covered, name).toBeGreaterThan(0.002);
  }
});

test("with MOTEFX, a pass may be small, half floats or blurred, and a shader knows its loop", async ({
  page,
  server,
}) => {
  const draw = async (header, color, ...rest) =>
    (await corners(page, server, isf({ MOTEFX: 1, ...header }, main(color)), ...rest))[0];
  const passing = (pass, first, last) =>
    draw({ PASSES: [{ TARGET: "kept", ...pass }, {}] }, `PASSINDEX == 0 ? ${first} : vec4(${last}, 1)`);
  const size = "vec2(textureSize(kept, 0)) / 255., 0";
  expect(await passing({ SIDE: 10 }, "vec4(1)", size)).toEqual([20, 10, 0]);
  expect(await passing({ SIDE: 999 }, "vec4(1)", size)).toEqual([100, 50, 0]);
  expect(await passing({ HALF: true }, "vec4(3, 0, 0, 1)", "IMG_THIS_PIXEL(kept).rgb / 5.")).toEqual([153, 0, 0]);
  const stripes = "vec4(.8 * mod(floor(gl_FragCoord.x), 2.), 0, 0, 1)";
  expect(await passing({ MIPMAPS: true }, stripes, "textureLod(kept, vec2(.5), 1.).rgb")).toEqual([102, 0, 0]);
  const looping = { INPUTS: [{ NAME: "period", TYPE: "float", DEFAULT: 5 }], CLOCKS: [{ NAME: "flow", RATE: "0.4" }] };
  expect(await draw(looping, "vec4(LOOP, flow_lap / 5., 0, 1)", {}, 6)).toEqual([51, 102, 0]);
});

test("a draw of 12 million vertices is made in parts that Firefox on macOS takes, and each quad keeps its number", async ({
  open,
  page,
  server,
}) => {
  const header = { MOTEFX: 1, PASSES: [{ DRAW: "quads", COUNT: 2_000_000, BLEND: "add" }] };
  // Three quads cover the frame: the first, the last and one in the middle.
  const vertex = `out vec3 ink;
    void main() {
      ink = vec3(equal(ivec3(gl_VertexID / 6), ivec3(0, 1048576, 1999999)));
      if (ink == vec3(0)) gl_Position = vec4(2, 2, 2, 1);
    }`;
  const code = isf(header, `in vec3 ink; ${main("vec4(ink * .4, 1)")}\n#pragma vertex\n${vertex}`);
  server.routes.set("/many.fs", { body: code });
  await open();
  const { color, furthest } = await page.evaluate(async () => {
    let furthest = 0;
    const { drawArrays } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.drawArrays = function (mode, first, count) {
      furthest = Math.max(furthest, first + count);
      drawArrays.call(this, mode, first, count);
    };
    const tag = Object.assign(document.createElement("mote-fx"), { shader: "/many.fs" });
    return { color: pixelAt(await shoot(tag, { width: 8, height: 8, time: 0 }), 2, 4), furthest };
  });
  expect(color).toEqual([102, 102, 102, 255]);
  expect(furthest).toBeLessThanOrEqual(10_000_000);
});
