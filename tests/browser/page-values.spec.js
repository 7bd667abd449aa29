// Values that follow the page's CSS, and palettes.

import { expect, test } from "./fixtures.js";

const THEME = `<style>
  :root { --ink: #f00; --n: 900; color: #00f }
  .dark, [data-theme=dark] { --ink: #0f0; color: #ff0 }
  @media (max-width: 500px) { :root { --n: 30 } }
</style>`;
/** One colour fills a gradient. */
const flat = (colors, more = "") =>
  `<mote-fx class="box" effect="gradient" grain="0" paused colors="${colors}" ${more}></mote-fx>`;

/** Waits for it on the tag's own canvas, since a snapshot would have the tag look at the page again. */
async function expectShown(page, color) {
  const { x, y } = await page.locator("mote-fx").boundingBox();
  const distance = async () => {
    const shot = await page.screenshot({ clip: { x: x + 50, y: y + 50, width: 1, height: 1 } });
    const shown = await page.evaluate(
      async (bytes) => [...(await read(new Blob([new Uint8Array(bytes)]))).data],
      [...shot],
    );
    return Math.max(...color.map((level, index) => Math.abs(level - shown[index])));
  };
  await expect.poll(distance).toBeLessThan(4);
  await expect(page.locator("mote-fx canvas")).toBeAttached();
}

test("a colour follows a class, an attribute, a style sheet and the system", async ({ open, page }) => {
  await open(THEME + flat("var(--ink)"));
  await page.evaluate(() => one().ready);
  await expectShown(page, [255, 0, 0]);
  await page.evaluate(() => document.documentElement.classList.add("dark"));
  await expectShown(page, [0, 255, 0]);
  await page.evaluate(
    () => Object.assign(one(), { colors: "currentColor" }) && document.documentElement.classList.remove("dark"),
  );
  await expectShown(page, [0, 0, 255]);
  await page.evaluate(() => document.body.setAttribute("data-theme", "dark"));
  await expectShown(page, [255, 255, 0]);

  await page.evaluate(() => one().setAttribute("colors", "light-dark(rgb(0 255 255), var(--ink))"));
  await page.emulateMedia({ colorScheme: "dark" });
  await expectShown(page, [0, 255, 255]);
  await page.addStyleTag({ content: ":root { color-scheme: light dark }" });
  await expectShown(page, [0, 255, 0]);
  await page.emulateMedia({ colorScheme: "light" });
  await expectShown(page, [0, 255, 255]);
});

test("light-dark() agrees with the browser's own, for every colour scheme", async ({ open, page }) => {
  await open(
    `<meta name="color-scheme">${flat("light-dark(red, blue)", 'style="outline-color: light-dark(red, blue)"')}`,
  );
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const pairs = await page.evaluate(async () => {
      const pairs = [];
      for (const meta of ["", "dark", "light dark"]) {
        for (const own of ["normal", "light", "dark", "dark light", "only light"]) {
          one("meta[name]").content = meta;
          one().style.colorScheme = own;
          await one().ready;
          pairs.push([
            meta,
            own,
            one().params.color1 === "red",
            getComputedStyle(one()).outlineColor === "rgb(255, 0, 0)",
          ]);
        }
      }
      return pairs;
    });
    expect(pairs.filter(([, , ours, theirs]) => ours !== theirs)).toEqual([]);
  }
});

test("numbers, choices, settings, layers and keyframes take var(), and follow a media query", async ({
  open,
  page,
}) => {
  await open(`${THEME}
    <mote-fx class="box" effect="swarm" paused count="var(--n)" size="calc(var(--n) / 600)" form="var(--form, ring)"
      speed="min(var(--n), 50)" keyframes='[{ "time": 0, "colors": ["var(--ink)", "navy"], "twinkle": "calc(var(--n) / 1000)" }]'>
      <mote-layer effect="bokeh" style="--own: 7" count="var(--own)" opacity="calc(var(--n) / 1000)"></mote-layer>
    </mote-fx><canvas class="box"></canvas>`);
  await page.evaluate(async () => {
    window.mounted = motefx.mount(one("body > canvas"), {
      effect: "bokeh",
      paused: true,
      params: { count: "var(--n)" },
    });
    await Promise.all([one().ready, mounted.ready]);
  });
  const values = () =>
    page.evaluate(() => {
      const { count, size, form, twinkle, color1, color3 } = one().params;
      return [
        count,
        size,
        form,
        twinkle,
        color1,
        color3,
        one().speed,
        one("mote-layer").params.count,
        mounted.params.count,
      ];
    });
  expect(await values()).toEqual([900, 1.5, "ring", 0.9, "#ff0000", "none", 50, 7, 900]);
  await page.setViewportSize({ width: 400, height: 800 });
  await page.evaluate(() => document.body.classList.add("dark"));
  const { count, size } = await page.evaluate(() => tables.swarm.params);
  await expect
    .poll(values)
    .toEqual([Math.max(30, count.min), Math.max(0.05, size.min), "ring", 0.03, "#00ff00", "none", 30, 7, 30]);
  // Following writes nothing to the page, so nothing keeps a paused one busy.
  expect(await page.evaluate(() => activity())).toEqual({ draws: 0, frames: 0, copies: 0 });
});

test("a change of theme glides with tween", async ({ open, page }) => {
  await open(THEME + flat("var(--ink)", 'tween="1000"'));
  const colors = await page.evaluate(async () => {
    await one().ready;
    const before = one().params.color1;
    one().tween = 2;
    document.body.className = "dark";
    const seen = new Set([before]);
    await until(() => seen.add(one().params.color1).has("#0f0"));
    return [...seen];
  });
  expect(colors[0]).toBe("#f00");
  expect(colors.length).toBeGreaterThan(3);
});

test("a variable with no value, or a wrong one, leaves the preset's and says so once", async ({ open, page }) => {
  await open();
  const result = await page.evaluate(async () => {
    const tag = add({ effect: "bokeh", preset: "golden", count: "var(--typo)", size: "var(--quiet,)", paused: true });
    const errors = [];
    tag.addEventListener("error", ({ detail }) => errors.push(detail.message));
    const counts = [];
    for (const value of ["", "", "many", "12", ""]) {
      tag.style.setProperty("--typo", value);
      await tag.snapshot({ width: 9 });
      counts.push(tag.params.count);
    }
    return { counts, errors };
  });
  expect(result.counts).toEqual([220, 220, 220, 12, 220]);
  expect(result.errors).toEqual(
    [/gives --typo no value/, /"var\(--typo\)" comes to "many".* not a valid count/, /--typo/].map((text) =>
      expect.stringMatching(text),
    ),
  );
});

test("colors sets the palette, a single colour wins over it, and a bad list changes nothing", async ({
  open,
  page,
}) => {
  await open(
    '<mote-fx class="box" effect="aurora" paused color-2="blue" colors="red, rgb(0, 128, 0) gold" style="--list: tan, peru"></mote-fx>',
  );
  const { palettes, errors } = await page.evaluate(async () => {
    const tag = one();
    const errors = [];
    tag.addEventListener("error", ({ detail }) => errors.push(detail.message));
    const changes = [
      () => {},
      () => tag.removeAttribute("color-2"),
      () => tag.setAttribute("color-6", "pink"),
      () => tag.set({ colors: ["teal", "navy"], color1: "lime" }),
      () => tag.set({ colors: "red, nonsense" }),
      () => tag.set({ colors: Array(9).fill("red") }),
      () => tag.set({ colors: [] }),
      () => tag.set({ color1: "none" }),
      () => tag.set({ colors: "var(--list), var(--list)" }),
      () => tag.set({ colors: null }),
    ];
    const palettes = [];
    for (const change of changes) {
      change();
      await tag.ready;
      const colors = Object.entries(tag.params).filter(([name, value]) => name.startsWith("color") && value !== "none");
      palettes.push(colors.map(([, color]) => color).join(" "));
    }
    return { palettes, errors };
  });
  expect(palettes).toEqual([
    "red blue gold",
    "red rgb(0, 128, 0) gold",
    "red rgb(0, 128, 0) gold pink",
    ...Array(5).fill("lime navy"),
    "tan peru tan peru",
    "#3dff9e #0fb5d6 #a82bff",
  ]);
  expect(errors).toEqual(
    [/"nonsense"/, /Use 1 to 8/, /Use 1 to 8/, /"none" is not a valid color1/].map((text) =>
      expect.stringMatching(text),
    ),
  );
});

test("colors is the same as a property, an option, a layer's entry, a glide and in a scene", async ({ open, page }) => {
  await open('<canvas class="box"></canvas>');
  const differences = await page.evaluate(async () => {
    const colors = ["red", "gold", "teal", "navy", "pink"];
    const look = { effect: "gradient", paused: true };
    const glided = add(look);
    await glided.set({ colors }, { duration: 0.05 });
    const players = [
      add({ ...look, ...Object.fromEntries(colors.map((color, index) => [`color-${index + 1}`, color])) }),
      Object.assign(add(look), { colors }),
      motefx.mount(one("body > canvas"), { ...look, colors }),
      Object.assign(add({ paused: true }), { layers: [{ effect: "gradient", colors }] }),
      Object.assign(add({ paused: true }), {
        scene: { motefx: 3, layers: [{ effect: "gradient", params: { colors } }] },
      }),
      glided,
      add(look),
    ];
    const [first, ...others] = await Promise.all(
      players.map((player) => shoot(player, { width: 60, height: 40, time: 0 })),
    );
    return others.map(({ data }) => data.every((level, index) => Math.abs(level - first.data[index]) < 3));
  });
  expect(differences).toEqual([true, true, true, true, true, false]);
});

test("a shader's input called colors or poster keeps the attribute", async ({ open, page, server }) => {
  server.routes.set("/own.glsl", {
    body: "uniform float colors, poster; uniform vec4 color1; void main() { gl_FragColor = vec4(colors, poster, 0, 1); }",
  });
  await open('<mote-fx class="box" shader="/own.glsl" colors="1" poster="1"></mote-fx>');
  expect(await page.evaluate(() => colorOf(one()))).toEqual([255, 255, 0, 255]);
});
