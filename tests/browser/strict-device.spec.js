// No phone is at hand, so in-page/strict.js imitates one, and a second page shows what should be drawn.

import { join } from "node:path";
import { expect, isf, MOUNTS, main, test } from "./fixtures.js";
import { difference } from "./in-page/pixels.js";
import { clip, hasFfmpeg, ranged } from "./media.js";

const beStrict = (page) => page.addInitScript({ path: join(MOUNTS["/in-page/"], "strict.js") });

const SHADERS = {
  "/toy.glsl": "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, 2. * p / iChannelResolution[0].xy).gbra; }",
  "/isf.fs": isf({}, main("vec4(isf_FragNormCoord, 0, 1)")),
  "/canvas.frag": `uniform sampler2D u_buffer0;\n#ifdef BUFFER_0\n${main("gl_FragCoord / 99.")}\n#else\n${main("texelFetch(u_buffer0, ivec2(gl_FragCoord), 0) + .5")}\n#endif`,
  "/wipe.glsl": "vec4 transition(vec2 p) { return getFromColor(p).gbra; }",
  "/work.json": JSON.stringify({
    renderpass: [
      {
        type: "buffer",
        outputs: [{ id: 257 }],
        code: "void mainImage(out vec4 c, vec2 p) { c = fract(p.xyxy / 9.); }",
      },
      {
        type: "image",
        inputs: [0, 1].map((channel) => ({ channel, id: 257, ctype: "buffer", sampler: { wrap: "repeat" } })),
        code: "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p / 900. + 3.) - textureLod(iChannel1, p / 77., 0.) * .3; }",
      },
    ],
  }),
};

test("every effect, preset, blend and format of shader draws as it does elsewhere", async ({ open, page, server }) => {
  for (const [path, body] of Object.entries(SHADERS)) server.routes.set(path, { body });
  const drawAll = async (hiddenExtensions) => {
    await open();
    return page.evaluate(
      async ([shaders, hidden]) => {
        if (hidden) window.hiddenExtensions = new RegExp(hidden);
        const src = "/chart.png";
        const looks = [
          ...everyLook().map((look) => (look.preset ? sparse(look, 40_000) : look)),
          ...shaders.map((shader) => ({ shader, src })),
          { effect: "explode", src, to: "/red.png" },
          { effect: "explode", src: "/sail.obj", count: 9000 },
          {
            effect: "haze",
            src,
            layers: [
              { effect: "bokeh", blend: "screen" },
              { shader: "/swap.glsl", opacity: 0.5 },
            ],
          },
        ];
        const frames = [];
        for (const { layers, ...look } of looks) {
          const tag = Object.assign(add({ ...look, paused: true }), { layers });
          tag.remove();
          const image = await shoot(tag, { width: 120, height: 90, time: 1.5 * paceOf(look) }, "#000");
          frames.push({ look, hasDetail: hasDetail(image), data: new Uint8Array(image.data).toBase64() });
        }
        return frames;
      },
      [Object.keys(SHADERS), hiddenExtensions],
    );
  };
  const bytes = ({ data }) => ({ data: Buffer.from(data, "base64") });
  const expected = await drawAll();
  await beStrict(page);
  for (const hidden of ["float_linear|float_blend|parallel", "float|parallel"]) {
    const found = (await drawAll(hidden)).map((frame, at) => ({
      ...frame.look,
      hasDetail: frame.hasDetail,
      ...difference(bytes(frame), bytes(expected[at])),
    }));
    // With no floats there is no headroom, so the brightest particles go without their glow.
    const limitFor = ({ preset }) => (hidden.startsWith("float|") && /^(ash|embers)$/.test(preset) ? 5 : 3);
    expect(
      found.filter((frame) => !frame.hasDetail || frame.mean > limitFor(frame)),
      hidden,
    ).toEqual([]);
  }
});

test("a FLOAT buffer keeps 32 bits, and is filtered all the same", async ({ open, page, server }) => {
  const PASSES = [{ TARGET: "sum", PERSISTENT: true, FLOAT: true, WIDTH: 2, HEIGHT: 1 }, {}];
  const color =
    "PASSINDEX == 0 ? vec4(IMG_THIS_PIXEL(sum).x + .001 + float(FRAMEINDEX == 0) * 4.5, floor(gl_FragCoord.x), 0, 1) : vec4(IMG_NORM_PIXEL(sum, vec2(.375)).xy * vec2(50, 100), 0, 255) / 255.";
  server.routes.set("/sum.fs", { body: isf({ PASSES }, main(color)) });
  await beStrict(page);
  await open('<mote-fx shader="/sum.fs" paused style="width:8px;height:8px"></mote-fx>');
  const pixels = await page.evaluate(async () => {
    await Object.assign(one(), { currentTime: 299 / 60 }).ready;
    return [pixelAt(await shoot(one(), { time: 299 / 60 }), 4, 4), pixelAt(await shoot(one(), { width: 16 }), 4, 4)];
  });
  expect(pixels).toEqual(Array(2).fill([240, 25, 0, 255]));
});

test("a video that is not preloaded plays, or there is an error", async ({ open, page, server }) => {
  test.skip(!hasFfmpeg, "ffmpeg is not installed.");
  server.routes.set("/steps.mp4", ranged(clip("mp4")));
  await beStrict(page);
  await open(`<mote-fx effect="haze" src="/steps.mp4" style="width:30px;height:20px"></mote-fx>
    <mote-fx id="child" effect="haze"><video src="/steps.mp4" preload="none"></video></mote-fx>`);
  const result = await page.evaluate(async () => {
    await Promise.all([one().ready, one("#child").ready]);
    await until(async () => stepOf(await read(canvasOf(one()))) > 2);
    window.isSavingPower = true;
    return [one("video").paused, await outcome(add({ effect: "haze", src: "/steps.mp4" }).ready)];
  });
  expect(result).toEqual([true, expect.stringMatching(/^source-format.*unasked/)]);
});
