// The playground's control of an effect's colours.

import { choose, expect } from "./fixtures.js";
import { button, copiedCode, expectOpen, linkOf, params, sceneIn, slide, test, violations } from "./studio.js";

const [RED, GREEN, BLUE] = ["#ff0000", "#00ff00", "#0000ff"];
const RGB = { color1: RED, color2: GREEN, color3: BLUE };
const sceneOf = (params, keys) => ({ layers: [{ effect: "bokeh", params: { count: 3, ...params }, keys }] });

const swatches = (page) => page.getByRole("radiogroup", { name: "colors" }).getByRole("radio");
const hex = (page) => page.getByRole("textbox", { name: /^color hex/ });
const note = (page) => page.locator("#palette-note");
const layerOf = async (page) => sceneIn(await linkOf(page)).layers[0];
const shownColors = (page) => swatches(page).evaluateAll((all) => all.map(({ title }) => title));

/** Both in the control and in the preview. */
async function expectColors(page, colors) {
  await expect.poll(() => shownColors(page)).toEqual(colors);
  const values = await params(page);
  expect([1, 2, 3, 4, 5, 6, 7, 8].map((n) => values[`color${n}`]).filter((each) => each !== "none")).toEqual(colors);
}

function paste(target, text) {
  return target.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, cancelable: true, clipboardData }));
  }, text);
}

test("colours are added, edited, moved, removed, pasted and reset, each as one step to undo", async ({
  page,
  start,
}) => {
  await start(sceneOf(RGB));
  await expectColors(page, [RED, GREEN, BLUE]);
  expect(await violations(page)).toEqual([]);
  const states = [[RED, GREEN, BLUE]];
  const expectNext = (colors) => states.push(colors) && expectColors(page, colors);

  await button(page, "Add a color").click();
  const added = await hex(page).inputValue();
  expect([RED, GREEN, BLUE]).not.toContain(added);
  await expectNext([RED, GREEN, BLUE, added]);
  await hex(page).fill("FA0");
  await page.keyboard.press("Enter");
  await expectNext([RED, GREEN, BLUE, "#ffaa00"]);
  await slide(page, "color opacity", "128");
  await expectNext([RED, GREEN, BLUE, "#ffaa0080"]);
  await button(page, "Move the color earlier").click();
  await expectNext([RED, GREEN, "#ffaa0080", BLUE]);
  await swatches(page).nth(2).press("Shift+ArrowLeft");
  await expectNext([RED, "#ffaa0080", GREEN, BLUE]);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Delete");
  await expectNext(["#ffaa0080", GREEN, BLUE]);
  await swatches(page).first().dragTo(swatches(page).last(), { steps: 6 });
  await expectNext([GREEN, BLUE, "#ffaa0080"]);
  await paste(hex(page), '264653, #2A9D8F\r\n"teal" rgb(1, 2, 3)\nf00');
  await expectNext(["#264653", "#2a9d8f", "#008080", "#010203", RED]);
  await button(page, "Reset colors").click();
  await expectNext(["#ff4f6e", "#b02bff", "#3d5cff"]);

  await hex(page).focus();
  for (const colors of states.toReversed().slice(1)) {
    await page.keyboard.press("ControlOrMeta+z");
    await expectColors(page, colors);
  }
  await expect(button(page, "Undo")).toBeDisabled();
});

test("colours can be pasted as CSS variables, as JSON or as a palette's address", async ({ page, start }) => {
  await start(sceneOf({}));
  for (const [text, colors] of [
    [":root {\n  --brand-500: #112233;\n  --accent: rgb(0 255 0);\n}", ["#112233", GREEN]],
    ['{ "teal": "#264653", "red": "#ff0000" }', ["#264653", RED]],
    ["https://example.com/palette/264653-2a9d8f-e9c46a", ["#264653", "#2a9d8f", "#e9c46a"]],
  ]) {
    await paste(hex(page), text);
    await expectColors(page, colors);
  }
});

test("a palette has one to eight colours, refuses what is not a colour, and is copied in its shorter form", async ({
  page,
  start,
}) => {
  await start(sceneOf({ color2: GREEN }));
  expect(await copiedCode(page)).toContain(' color-2="#00ff00" style');
  for (const [text, word] of [
    ["red, none", "none"],
    ["red 12345", "12345"],
    ["var(--brand) red", "var(--brand)"],
    ["inherit, red", "inherit"],
  ]) {
    await paste(hex(page), text);
    await expect(note(page)).toContainText(`"${word}" is not a colour`);
  }
  await expect(button(page, "Undo")).toBeDisabled();

  await paste(swatches(page).first(), "111 222 333 444 555 666 777 888 999");
  await expect(note(page)).toContainText("up to 8");
  const greys = [..."12345678"].map((digit) => `#${digit.repeat(6)}`);
  await expectColors(page, greys);
  await expect(button(page, "Add a color")).toBeDisabled();
  expect(await copiedCode(page)).toContain(` colors="${greys.join(", ")}" style`);
  for (const _ of greys) await swatches(page).first().press("Delete");
  await expectColors(page, ["#888888"]);
  await expect(button(page, "Remove the color")).toBeDisabled();
});

test("a keyed colour keeps its keys when it is moved, pasted over or left out by a preset", async ({ page, start }) => {
  const track = (...values) => values.map((value, time) => ({ time, value, easing: "linear" }));
  const keys = { color2: track(GREEN, "#ffffff"), color5: track("#555555", "#666666") };
  await start(sceneOf({ ...RGB, color4: "#444444" }, keys));
  await slide(page, "Time", "0");
  await choose(page, "golden");
  await expect(swatches(page)).toHaveCount(4);
  await swatches(page).last().dragTo(swatches(page).first());
  let layer = await layerOf(page);
  expect([layer.keys, layer.params.color1]).toEqual([{ color1: keys.color5, color3: keys.color2 }, "#555555"]);

  await slide(page, "Time", "2");
  await paste(hex(page), "f00 00f");
  await expect(note(page)).toContainText("kept");
  layer = await layerOf(page);
  expect(layer.keys.color1.map(({ value }) => value)).toEqual(["#555555", "#666666", RED]);
  expect([layer.params.color2, layer.keys.color3, layer.params.color4]).toEqual([BLUE, keys.color2, "none"]);

  // A key in the timeline chooses its colour.
  await page.locator("#timeline").evaluate((details) => details.setAttribute("open", ""));
  await button(page, "color3 is #ffffff at 1 s").click();
  await expect(hex(page)).toHaveValue("#ffffff");
  await button(page, "Key color").click();
  expect((await layerOf(page)).keys.color3).toEqual(keys.color2.slice(0, 1));

  // A scene file may key a colour to none, which the first can never be.
  await start(sceneOf(RGB, { color2: track("none", "#ffffff") }));
  await expectOpen(page, "From a link 2");
  await slide(page, "Time", "0");
  await swatches(page).nth(1).check();
  await expect(page.getByLabel("color", { exact: true })).toHaveValue(GREEN);
  await button(page, "Move the color earlier").click();
  await expect(note(page)).toContainText("cannot be the first");
});

test("a Remix has the palette, with the colours that the effect had", async ({ page, start }) => {
  await start({ layers: [{ effect: "gradient", params: { colors: [RED, BLUE] } }] });
  await button(page, "Remix").click();
  await expect(page.locator("#effect-name")).toHaveText("shader");
  await expectColors(page, [RED, BLUE]);
  expect(await copiedCode(page)).toContain(`colors="${RED}, ${BLUE}"`);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 640 } });

  test("a finger chooses a colour, drags it sideways, and scrolls past it", async ({ page, start }) => {
    await start(sceneOf(RGB));
    await swatches(page).nth(1).tap();
    await expect(hex(page)).toHaveValue(GREEN);
    const session = await page.context().newCDPSession(page);
    const swipe = async (dx, dy) => {
      const { x, y } = await swatches(page).first().boundingBox();
      const at = (share) => [{ x: x + 20 + dx * share, y: y + 20 + dy * share }];
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
      for (const share of [0.25, 0.5, 0.75, 1])
        await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      return y;
    };
    // Nothing has entered this text yet.
    await hex(page).fill("fff");
    await swipe(220, 6);
    await expectColors(page, ["#ffffff", BLUE, RED]);
    const y = await swipe(12, -80);
    await expect.poll(async () => (await swatches(page).first().boundingBox()).y).toBeLessThan(y);
    await expectColors(page, ["#ffffff", BLUE, RED]);
  });
});
