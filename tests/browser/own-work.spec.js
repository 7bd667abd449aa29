// What the user made changes only when they change it, and an edit goes where it was aimed.

import { choose, expect } from "./fixtures.js";
import {
  addWords,
  alert,
  BLUE,
  box,
  button,
  copiedCode,
  drop,
  editor,
  expectColor,
  expectOpen,
  file,
  flat,
  GREEN,
  give,
  linkOf,
  params,
  redShader,
  STILL,
  sceneIn,
  sceneNames,
  showScenes,
  slide,
  step,
  stepNames,
  test,
  timeOf,
  type,
  words,
} from "./studio.js";

const art = (name) => ({ picture: { kind: "sample", art: name } });
const STRIP = { ...STILL, steps: [art("sea"), art("dunes"), { words: { text: "Hi" } }] };
const expectSteps = (page, ...names) => expect.poll(() => stepNames(page)).toEqual(names);

/** Files are then read only once `arrive()` is called in the page. */
function holdFiles(page) {
  return page.evaluate(() => {
    const arrives = new Promise((resolve) => Object.assign(window, { arrive: resolve }));
    File.prototype.arrayBuffer = function () {
      return arrives.then(() => Blob.prototype.arrayBuffer.call(this));
    };
  });
}

test("words that are left blank take only their own step, and the click does what it was aimed at", async ({
  page,
  start,
}) => {
  await start(STRIP);
  const clear = async (number) => {
    await step(page, number).click();
    await words(page).fill("");
  };
  await clear(3);
  await button(page, "Remove the step").click();
  await expectSteps(page, "sea.svg", "dunes.svg");
  await button(page, "Undo").click();
  await clear(3);
  for (const _ of [1, 2]) await button(page, "Move the step earlier").click();
  await expectSteps(page, "Hi", "sea.svg", "dunes.svg");
  await step(page, 2).click();
  await expectSteps(page, "sea.svg", "dunes.svg");
  await expect(step(page, 1)).toBeChecked();

  await addWords(page, "");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByLabel("Replace").click()]);
  await chooser.setFiles(flat("green.png", GREEN));
  await expectSteps(page, "sea.svg", "dunes.svg", "green.png");

  await addWords(page, "");
  await page.keyboard.press("Tab");
  await expectSteps(page, "sea.svg", "dunes.svg", "green.png");
});

test("a file or an address that is slow to arrive goes to the step or the layer that it was given for", async ({
  page,
  start,
  server,
}) => {
  await start({ ...STRIP, layers: [...STILL.layers, ...STILL.layers] });
  let answer;
  const wait = new Promise((resolve) => {
    answer = resolve;
  });
  server.routes.set("/slow.png", { body: flat("", BLUE).buffer, wait });
  await page.getByRole("textbox", { name: "address" }).fill(`${server.origin}/slow.png`);
  await holdFiles(page);
  await drop(page.locator("#steps label").nth(1), flat("green.png", GREEN), file("red.fs", redShader(1)));
  await step(page, 3).click();
  for (const _ of [1, 2]) await button(page, "Move the step earlier").click();
  await choose(page, "2. haze");
  await page.evaluate(() => arrive());
  answer();
  await expectSteps(page, "Hi", `${server.origin}/slow.png`, "green.png");
  await expect(page.locator("#layers label")).toHaveText(["2. haze", "1. shader"]);
});

test("a double click acts once, and never on what has taken its target's place", async ({ page, start }) => {
  await start(STRIP);
  await button(page, "Remove the step").dblclick();
  expect.soft(await stepNames(page)).toEqual(["dunes.svg", "Hi"]);
  await button(page, "Add words").click();
  await button(page, "Undo").dblclick();
  expect.soft(await stepNames(page)).toEqual(["sea.svg", "dunes.svg", "Hi"]);

  await page.evaluate(() => {
    window.strays = [];
    document.querySelector("main").addEventListener("mousedown", ({ detail }) => detail > 1 && strays.push(detail));
  });
  await button(page, "Starters").click();
  await page.getByRole("button", { name: "Through glass" }).click();
  await expectOpen(page, "Through glass");
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  expect(await page.evaluate(() => strays)).toEqual([]);
  await expect(button(page, "Undo")).toBeDisabled();
});

test("Ctrl+Z and Escape take back what is being typed, and nothing else", async ({ page, start }) => {
  await start({ ...STILL, steps: [{ words: { text: "Hi" } }] });
  const typeOver = async (field, text, key) => {
    await field.press("ControlOrMeta+a");
    await page.keyboard.type(text);
    await page.keyboard.press(key);
  };
  await slide(page, "shine", "0.9");
  for (const key of ["ControlOrMeta+z", "Escape"]) {
    await typeOver(box(page, "seed value"), "7", key);
    await page.keyboard.press("Tab");
    expect.soft([await box(page, "seed value").inputValue(), (await params(page)).shine], key).toEqual(["0", 0.9]);
  }
  await typeOver(box(page, "seed value"), "8", "Enter");
  await page.keyboard.press("ControlOrMeta+z");
  await expect.soft(box(page, "seed value")).toHaveValue("0");
  await typeOver(words(page), "Oops", "Escape");
  expect.soft(await stepNames(page)).toEqual(["Hi"]);
  await showScenes(page);
  await typeOver(page.getByRole("textbox", { name: "Name" }), "Oops", "Escape");
  await expect.soft(page.getByRole("dialog")).toBeVisible();
  expect.soft(await sceneNames(page)).toEqual(["From a link"]);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expectOpen(page, "From a link");
});

test("each set of the user's own values outlasts presets, and a look that is picked again stays as it is", async ({
  page,
  start,
}) => {
  await start(STILL);
  await slide(page, "shine", "0.9");
  await choose(page, "water");
  await slide(page, "shine", "0.1");
  await page.getByRole("searchbox").fill("flag");
  await choose(page, "haze flag");
  await slide(page, "shine", "0.7");
  await page.getByRole("radio", { name: "haze flag" }).click();
  expect.soft((await params(page)).shine).toBe(0.7);
  await page.reload();
  await button(page, "Back to earlier values").click();
  expect(await params(page)).toMatchObject({ amplitude: 0, shine: 0.9 });
  await expect(page.locator("#own-values span")).toHaveText(["flag, shine 0.7", "water, shine 0.1"]);
});

test("a shader's values and keys come back with their input, and outlast the same file again", async ({
  page,
  start,
}) => {
  const inputs = "uniform float level; // = 0.2\nuniform float green; // = 0.2\n";
  const rest = "uniform float blue; // = 0.2\nvoid main() { gl_FragColor = vec4(level, green, blue, 1); }";
  await start(STILL);
  await give(page, file("a.fs", inputs + rest));
  await slide(page, "level", "0.6");
  await slide(page, "green", "0.8");
  await button(page, "Key green").click();
  await type(page, rest.replace("level, green", "0, 0"));
  await expect(button(page, "Key green")).toBeHidden();
  await slide(page, "blue", "0.4");
  expect(JSON.stringify(sceneIn(await linkOf(page)))).not.toContain("level");
  await editor(page).press("ControlOrMeta+z");
  await expect(page.locator("#tracks button")).toHaveCount(1);
  await expectColor(page, [153, 204, 102]);

  await give(page, file("a.fs", inputs + rest), file("empty.fs", ""));
  await expect(alert(page)).toContainText("is empty");
  await expectOpen(page, "From a link");
  await expectColor(page, [153, 204, 102]);
  await type(page, rest.replace("level, green", "0, 0"));
  await expect(button(page, "Key green")).toBeHidden();
  await page.reload();
  await type(page, inputs + rest);
  await expectColor(page, [153, 204, 102]);
});

test("a new picture shows at once, and a step that is left alone still shows", async ({ page, start }) => {
  await start({ steps: [art("bolt"), art("leaf")], layers: [{ effect: "swarm", params: { count: 500 } }] });
  await button(page, "Remove the step").click();
  expect.soft(await copiedCode(page)).toContain("leaf.svg");
  await slide(page, "Time", "0");
  await expect.soft(page.locator("#time-note")).toBeEmpty();

  await start(STRIP);
  await expectOpen(page, "From a link 2");
  await give(page, flat("green.png", GREEN));
  await expectColor(page, GREEN, {});
  await drop(page.locator("#steps label").nth(1), flat("blue.png", BLUE));
  await expectColor(page, BLUE, {});
  expect(await timeOf(page)).toBe(3);
});
