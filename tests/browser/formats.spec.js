// Shaders as people keep them: Shadertoy's code and works, glslCanvas, WebGL 1 and ISF 1.

import { expect, isf, main, png, test } from "./fixtures.js";

/** Red at the top left, green at the top right, blue below. */
const FLAG = png(64, 64, (x, y) => (y >= 32 ? [0, 0, 255] : x < 32 ? [255, 0, 0] : [0, 255, 0]));
const toy = (color, before = "") =>
  `${before}\nvoid mainImage(out vec4 c, vec2 p) { vec2 uv = p / iResolution.xy; c = ${color}; }`;
const BUFFERS = ["4dXGR8", "XsXGR8", "4sXGR8", "XdfGR8"];
const sampler = (filter, wrap, vflip = "true") => ({ filter, wrap, vflip, srgb: "false", internal: "byte" });
const reads = (channel, buffer, how = sampler("linear", "clamp")) => ({
  channel,
  type: "buffer",
  id: BUFFERS[buffer],
  sampler: how,
});
const buffer = (index, code, ...inputs) => ({
  type: "buffer",
  code,
  inputs,
  outputs: [{ id: BUFFERS[index], channel: 0 }],
});
const image = (code, ...inputs) => ({
  type: "image",
  name: "Image",
  code,
  inputs,
  outputs: [{ id: "4dfGRr", channel: 0 }],
});
const work = (...renderpass) => JSON.stringify({ ver: "0.1", info: { name: "Test" }, renderpass });

let draw;
test.beforeEach(async ({ open, page, server }) => {
  server.routes.set("/flag.png", { body: FLAG });
  await open();
  /** The colour at a pixel of a 64 x 64 frame, or the error. */
  draw = (code, { time = 0, at = [4, 4], shader = `/s${server.routes.size}.glsl` } = {}) => {
    if (code) server.routes.set(shader, { body: code });
    return page.evaluate(
      ([shader, time, at]) =>
        shoot(add({ shader, src: "/flag.png", size: [64, 64], paused: true }), { time }).then(
          (image) => pixelAt(image, ...at).slice(0, 3),
          (error) => `${error.code}: ${error.message}`,
        ),
      [shader, time, at],
    );
  };
});

test("Shadertoy's channels repeat, with mipmaps", async () => {
  expect(await draw(toy("texture(iChannel0, uv + vec2(2, -3))"))).toEqual([255, 0, 0]);
  expect(await draw(toy("textureLod(iChannel0, uv, 6.)"))).toEqual(
    [64, 64, 128].map((level) => expect.closeTo(level, -0.5)),
  );
});

test("all that Shadertoy declares is there, and mainImage may be a macro", async () => {
  const quality = "#if HW_PERFORMANCE==0\n#define AA 1.\n#else\n#define AA 2.\n#endif";
  expect(
    await draw(toy("vec4(AA, iChannelTime[1] * 10., iSampleRate / 441., 1) / 255.", quality), { time: 2 }),
  ).toEqual([1, 20, 100]);
  expect(await draw(toy("T(iChannel3, uv)", "#define T texture\n#define a 1\n#define rgb 2\n#define max 3"))).toEqual([
    255, 0, 0,
  ]);
  expect(await draw("#define mainImage(O,u) u /= iResolution.xy; O = vec4(u.y > .5, 0, 1, 1)")).toEqual([255, 0, 255]);
  const wrapper =
    "#define mainImage inner(out vec4 c, vec2 p); void mainImage(out vec4 c, vec2 p) { inner(c, p); c.g = 1.; } void inner";
  expect(await draw(toy("vec4(1, 0, 0, 1)", wrapper))).toEqual([255, 255, 0]);
  expect(await draw(toy("texture(iChannel0, vec3(uv, 1))"))).toMatch(/^shader.*cube map/s);
});

test("iMouse moves in a drag, and remembers the press", async ({ page, server }) => {
  server.routes.set("/mouse.glsl", { body: toy("vec4(p.x < 50. ? iMouse.xy : iMouse.zw, 0, 0) / 255. + .502") });
  await page.evaluate(() => add({ shader: "/mouse.glsl", size: [100, 100] }).ready);
  const mouse = () =>
    page.evaluate(async () => {
      await ticks();
      const image = await shoot(one());
      return [9, 90].flatMap((x) =>
        pixelAt(image, x, 9)
          .slice(0, 2)
          .map((level) => level - 128),
      );
    });
  await page.mouse.move(20.5, 69.5);
  expect(await mouse()).toEqual([0, 0, 0, 0]);
  await page.mouse.down();
  await page.mouse.move(60.5, 49.5);
  expect(await mouse()).toEqual([60, 50, 20, -30]);
  await page.mouse.up();
  await page.mouse.move(5, 5);
  expect(await mouse()).toEqual([60, 50, -20, -30]);
});

test("a work runs its Common tab and its buffers in order, each read as it says", async () => {
  const common = { type: "common", code: "float twice(float x) { return 2. * x; }", inputs: [], outputs: [] };
  const passes = [
    image(toy("vec4(texture(iChannel1, uv).xy, texture(iChannel2, uv).x, 1) / 255."), reads(1, 1), reads(2, 0)),
    buffer(1, toy("vec4(twice(texture(iChannel0, uv).x), iChannelResolution[0].x, 0, 0)"), reads(0, 0)),
    common,
    buffer(0, toy("iFrame == 0 ? vec4(5) : texelFetch(iChannel3, ivec2(p), 0) + 1."), reads(3, 0)),
  ];
  expect(await draw(work(...passes), { time: 0.5 })).toEqual([70, 64, 35]);
  const asApi = work(...passes)
    .replace(/"(4dXGR8|XsXGR8)"/g, (_, id) => 257 + BUFFERS.indexOf(id))
    .replace(/"type":"buffer","id"/g, '"ctype":"buffer","id"');
  expect(await draw(`\ufeff{"Shader":${asApi}}`, { time: 0.5 })).toEqual([70, 64, 35]);

  const between = (channel, x) => `texture(iChannel${channel}, vec2(${x}, .5) / 64.).x`;
  const ramp = buffer(0, toy("vec4(floor(p.x) * 4.)"));
  const samplers = [sampler("nearest", "clamp"), sampler("linear", "repeat"), sampler("linear", "clamp")];
  const probes = image(
    toy(`vec4(${between(0, 9.25)}, ${between(1, 73.25)}, ${between(2, 73.25)}, 1) / 255.`),
    ...samplers.map((how, at) => reads(at, 0, how)),
  );
  // It has no past, so any time can be sought.
  expect(await draw(`[${work(ramp, probes)}]`, { time: 9000 })).toEqual([36, 35, 252]);

  const once = buffer(0, "void mainImage(out vec4 c, vec2 p) { if (iFrame > 0) discard; else c = vec4(.2); }");
  expect(await draw(work(once, image(toy("texture(iChannel0, uv)"), reads(0, 0))), { time: 0.1 })).toEqual([
    51, 51, 51,
  ]);
});

test("a work's textures are the source, its noise is noise, and what cannot run is named", async () => {
  const input = (type, more) => ({ channel: 0, type, id: "any", sampler: sampler("mipmap", "repeat"), ...more });
  const show = toy("texture(iChannel0, uv)");
  expect(await draw(work(image(show, input("texture"))))).toEqual([255, 0, 0]);
  expect(await draw(work(image(show, input("video", { sampler: sampler("linear", "clamp", "false") }))))).toEqual([
    0, 0, 255,
  ]);
  expect(await draw(work(image(show, input("keyboard"))))).toEqual([0, 0, 0]);
  const noise = input("texture", {
    filepath: "/media/a/f735bee5b6.png",
    sampler: sampler("mipmap", "repeat", "false"),
  });
  const shifted = "texelFetch(iChannel0, ivec2(3, 4), 0).x == texelFetch(iChannel0, ivec2(40, 21), 0).y";
  const traits = `vec4(${shifted}, textureLod(iChannel0, uv, 8.).z, iChannelResolution[0].x == 256., 1)`;
  expect(await draw(work(image(toy(traits), noise)))).toEqual([255, expect.closeTo(128, -1), 255]);

  for (const [code, cause] of [
    [work(image(show, input("cubemap"))), /Image reads a cube map/],
    [work(image(show, input("musicstream"))), /Image reads sound/],
    [work(image(show), { type: "sound", code: "" }), /tab for sound/],
    [work(image(show), buffer(2, `\n${toy("missing")}`)), /Line 3 of Buffer C: 'missing'/],
    [work(image(show)).slice(0, -9), /starts as JSON/],
    [`[${work(image(show))},${work(image(show))}]`, /2 Shadertoy works/],
  ])
    expect(await draw(code)).toMatch(cause);
});

test("feedback that starts late still sees its frame 0", async ({ page, server }) => {
  const seeded = buffer(0, toy("iFrame == 0 ? vec4(1) : texture(iChannel0, uv)"), reads(0, 0));
  server.routes.set("/seeded.json", { body: work(seeded, image(toy("texture(iChannel0, uv)"), reads(0, 0))) });
  const color = await page.evaluate(async () => {
    const tag = Object.assign(add({ effect: "bokeh", size: [16, 16], paused: true }), { currentTime: 500 });
    await tag.ready;
    await Object.assign(tag, { layers: [{ shader: "/seeded.json" }] }).ready;
    return pixelAt(await shoot(tag), 4, 4);
  });
  expect(color).toEqual([255, 255, 255, 255]);
});

test("glslCanvas has its buffers, its pictures' sizes and WebGL 1's extensions", async () => {
  const buffers = `uniform sampler2D u_buffer0, u_buffer1, u_photo; uniform vec2 u_resolution;
    void main() { vec2 uv = gl_FragCoord.xy / u_resolution;
    #ifdef BUFFER_0
      gl_FragColor = texture2D(u_buffer0, uv) + 2.;
    #elif defined( BUFFER_1 )
      gl_FragColor = texture2D(u_buffer0, uv) * 3.;
    #else
      gl_FragColor = vec4(texture2D(u_buffer0, uv).x / 255., texture2D(u_buffer1, uv).x / 255., texture2D(u_photo, uv).x, 1);
    #endif
    }`;
  expect(await draw(buffers, { time: 0.15 })).toEqual([20, 60, 255]);
  const sized = `#ifdef GL_OES_standard_derivatives\n#extension GL_OES_standard_derivatives : enable\n#define SLOPE dFdx(gl_FragCoord.x)\n#else\n#define SLOPE 0.\n#endif
    uniform vec2 u_photoResolution; uniform sampler2D u_photo;\n${main("vec4(SLOPE, u_photoResolution / 255., 1)")}`;
  expect(await draw(sized)).toEqual([255, 64, 64]);
});

test("a built-in may be overloaded and still used, and valid code is never rewritten", async () => {
  const overloads = `float cross(vec2 p, float s) { return p.x * s; } vec2 max(vec2 p) { return max(p, p.yx); }
    const float NINE = max(9., 1.); vec4 texture(float x) { return vec4(x); }`;
  const uses =
    "vec4(cross(vec2(2), 3.) + NINE, cross(vec3(2, 0, 0), vec3(0, 4, 0)).z, max(vec2(1, 7)).x + texture(1.).x, 255.) / 255.";
  expect(await draw(`${overloads}\n${main(uses)}`)).toEqual([15, 8, 8]);
  const scoped =
    "void main() { int n = 3; for (float n = 0.; n < 2.; n++) {} int k = n / 2; gl_FragColor = vec4(k, 0, 0, 255) / 255.; }";
  expect(await draw(scoped)).toEqual([1, 0, 0]);
  expect(await draw(`float needsRepair = 1;\n${scoped}`)).toEqual([1, 0, 0]);
  const branched = "#if 1\nint n = 7;\n#else\nfloat n = 7.;\n#endif\n";
  expect(await draw(branched + main("vec4(n / 2, 0, 0, 255) / 255."))).toEqual([3, 0, 0]);
});

test("ISF 1 runs, and imports are found after a redirect", async ({ server }) => {
  const old = (header, color) => `/*${JSON.stringify(header)}*/\n${main(color)}`;
  const count =
    "PASSINDEX == 0 ? vec4(IMG_NORM_PIXEL(sum, vv_FragNormCoord, -100.).x + 1. / 255., RENDERSIZE.x / 255., 0, 1) : IMG_THIS_PIXEL(sum)";
  const PASSES = [{ TARGET: "sum" }, {}];
  expect(await draw(old({ PERSISTENT_BUFFERS: ["sum"], PASSES }, count), { time: 0.15 })).toEqual([10, 64, 0]);
  const sized = { sum: { WIDTH: "$WIDTH / 4", FLOAT: true } };
  expect(await draw(old({ PERSISTENT_BUFFERS: sized, PASSES }, count), { time: 0.15 })).toEqual([10, 16, 0]);

  server.routes.set("/moved.fs", { status: 302, headers: { location: "/new/place.fs" } });
  server.routes.set("/new/place.fs", {
    body: old({ IMPORTED: [{ NAME: "ink", PATH: "ink.png" }] }, "IMG_THIS_PIXEL(ink)"),
  });
  server.routes.set("/new/ink.png", server.routes.get("/green.png"));
  expect(await draw("", { shader: "/moved.fs" })).toEqual([0, 255, 0]);
});

test("TIME and the frame count still step evenly after 30 days", async () => {
  const clock = isf({}, main("vec4(fract(TIME), FRAMEINDEX % 2, .5 + .5 * sin(TIME), 1)"));
  for (const frame of [0, 1, 2]) {
    const time = 30 * 86_400 + frame / 60;
    const expected = [(255 * frame) / 60, (frame % 2) * 255].map((level) => expect.closeTo(level, -0.3));
    expect((await draw(clock, { time })).slice(0, 2)).toEqual(expected);
  }
  const [before, after] = [await draw(clock, { time: 7099.999 }), await draw(clock, { time: 7100.001 })];
  expect(Math.abs(before[2] - after[2])).toBeLessThanOrEqual(1);
});
