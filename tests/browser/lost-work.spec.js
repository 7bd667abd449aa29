// Nothing that the user made or uploaded goes away unless they delete it.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { choose, expect, png } from "./fixtures.js";
import {
  alert,
  BLUE,
  button,
  downloaded,
  drop,
  editor,
  expectColor,
  expectOpen,
  file,
  flat,
  fragmentOf,
  GREEN,
  give,
  MODEL,
  openScene,
  params,
  redShader,
  STILL,
  savedFile,
  sceneNames,
  showScenes,
  slide,
  slider,
  storedFiles,
  test,
  type,
  words,
} from "./studio.js";

test("a link, a file, an old bookmark and a declined link each open as a scene of their own", async ({
  page,
  start,
  home,
}) => {
  await start(STILL);
  await give(page, flat("green.png", GREEN));
  await slide(page, "seed", "1");
  await expectColor(page, GREEN);
  await expect.poll(() => page.url()).not.toContain(fragmentOf(STILL));
  const [bookmark, saved] = [`${page.url()}`, await savedFile(page)];
  await slide(page, "seed", "2");

  await page.goto(home + fragmentOf({ layers: [{ effect: "orb" }] }));
  await expectOpen(page, "From a link 2");
  await page.goBack();
  await expectOpen(page, "From a link");
  await page.goto(home + fragmentOf({ layers: [{ effect: "shader", code: redShader(1) }] }));
  await expect(button(page, "Run the shader")).toBeVisible();
  await page.keyboard.press("Escape");
  await expectOpen(page, "From a link 3");
  await give(page, file("friend.motefx.json", saved));
  await expectOpen(page, "friend");
  await page.goto("about:blank");
  await page.goto(bookmark);
  await expectOpen(page, "From a link 4");
  await slide(page, "seed", "3");
  // As when the address changes just as the reload begins.
  await page.addInitScript(() => history.replaceState(null, ""));
  await page.reload();
  await expectOpen(page, "From a link 4");
  await expect(slider(page, "seed")).toHaveValue("3");

  await openScene(page, "From a link");
  await expect(slider(page, "seed")).toHaveValue("2");
  await expectColor(page, GREEN);
  await showScenes(page);
  expect(await sceneNames(page)).toEqual(["From a link 4", "friend", "From a link 3", "From a link 2", "From a link"]);
});

test("scenes are made, renamed, duplicated and deleted with undo, and a picture lasts as long as one has it", async ({
  page,
  start,
}) => {
  await start(STILL);
  await give(page, flat("green.png", GREEN));
  await expectColor(page, GREEN);
  await showScenes(page);
  await page.getByRole("textbox", { name: "Name" }).fill("<b>Hero</b>");
  await page.keyboard.press("Enter");
  await button(page, "Duplicate <b>Hero</b>").click();
  const thumbnail = await button(page, "Open <b>Hero</b> copy").evaluate(async (card) => {
    while (!card.style.backgroundImage) await new Promise(requestAnimationFrame);
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(
      await createImageBitmap(await (await fetch(card.style.backgroundImage.slice(5, -2))).blob()),
      0,
      0,
    );
    return [...context.getImageData(0, 0, 1, 1).data].map((level) => Math.round(level / 255));
  });
  expect(thumbnail).toEqual([0, 1, 0, 1]);
  await button(page, "Delete <b>Hero</b>").dblclick({ delay: 150 });
  await expectOpen(page, "<b>Hero</b> copy");
  await button(page, "Undo deleting <b>Hero</b>").click();
  await expectOpen(page, "<b>Hero</b>");
  await button(page, "Delete <b>Hero</b> copy").click();
  await button(page, "New scene").click();
  await expectOpen(page, "Untitled");
  await page.reload();
  await openScene(page, "<b>Hero</b>");
  await expectColor(page, GREEN);
  await showScenes(page);
  expect([await sceneNames(page), await storedFiles(page)]).toEqual([["Untitled", "<b>Hero</b>"], 1]);
  await button(page, "Delete <b>Hero</b>").click();
  await expect(button(page, "Undo deleting <b>Hero</b>")).toBeVisible();
  expect(await storedFiles(page)).toBe(1);
  await page.reload();
  await expect.poll(() => storedFiles(page)).toBe(0);
});

test("a new name outlasts a reload that follows it at once, for the open scene and for another", async ({
  page,
  start,
}) => {
  await start(STILL);
  await showScenes(page);
  await button(page, "New scene").click();
  await expectOpen(page, "Untitled");
  await showScenes(page);
  await Promise.all([
    page.waitForEvent("load"),
    page.getByRole("textbox", { name: "Name" }).evaluateAll((boxes) => {
      for (const [index, box] of boxes.entries()) {
        box.value = `Take ${index}`;
        box.dispatchEvent(new Event("change"));
      }
      location.reload();
    }),
  ]);
  await expectOpen(page, "Take 0");
  await expect
    .poll(() => page.evaluate(() => Object.keys(localStorage).filter((key) => /renamed/.test(key))))
    .toEqual([]);
  await showScenes(page);
  expect(await sceneNames(page)).toEqual(["Take 0", "Take 1"]);
});

test("a layer's shader and values outlast another effect, a model, a junk file and another shader", async ({
  page,
  start,
}) => {
  await start(STILL);
  await slide(page, "shine", "0.9");
  for (const preset of ["water", "flag"]) await choose(page, preset);
  await choose(page, "shader");
  await type(page, `uniform float level; // = 0.4\n${redShader("level")}`);
  await slide(page, "level", "0.2");
  await choose(page, "haze");
  await page.reload();
  await button(page, "Back to your own values").click();
  expect(await params(page)).toMatchObject({ amplitude: 0, shine: 0.9 });
  await choose(page, "shader");
  await expectColor(page, [51, 0, 0]);

  const code = await editor(page).innerText();
  const corrupt = {
    motefx: 1,
    picture: { kind: "file", id: "a", name: "a.png", data: "data:image/png;base64,iVBORw0KGgoAAAA=" },
    layers: [{ effect: "orb" }],
  };
  for (const [junk, cause] of [
    [file("empty.glsl", " \n"), '"empty.glsl" is empty'],
    [file("junk.fs", "lorem ipsum"), '"junk.fs" is not a shader'],
    [file("notes.txt", "shopping list", "text/plain"), '"notes.txt" is text'],
    [file("broken.json", JSON.stringify(corrupt)), 'the data of "a.png" cannot be read'],
  ]) {
    await drop(editor(page), junk);
    await expect(alert(page)).toContainText(cause);
    expect(await editor(page).innerText()).toBe(code);
    await expectOpen(page, "From a link");
  }
  await give(page, file("shape.obj", MODEL));
  await expect(alert(page)).toContainText("Your shader is kept");
  await give(page, file("other.fs", redShader(1)));
  await expectOpen(page, "other");
  await expectColor(page, [255, 0, 0]);
  await openScene(page, "From a link");
  await choose(page, "shader");
  await expectColor(page, [51, 0, 0]);
});

const WITH_WORDS = { ...STILL, steps: [{ words: { text: "Hi" } }] };

test("a photo outlasts words, its file on disk, and the photo that takes its place", async ({
  page,
  start,
}, testInfo) => {
  await start(WITH_WORDS);
  const path = testInfo.outputPath("green.png");
  writeFileSync(
    path,
    png(12, 8, () => GREEN),
  );
  await page.locator("#file").setInputFiles(path);
  await expectColor(page, GREEN);
  rmSync(path);
  await words(page).fill("a");
  await expectColor(page, [0, 0, 0]);
  await words(page).press("Backspace");
  await expectColor(page, GREEN);
  expect(await savedFile(page)).toContain(png(12, 8, () => GREEN).toString("base64"));

  await words(page).fill("Hello");
  await give(page, flat("blue.png", BLUE));
  await expectColor(page, BLUE);
  await page.reload();
  await expect(words(page)).toHaveValue("Hello");
  await page.getByText("Other files (1)").click();
  await button(page, "Use green.png as the picture").click();
  await expectColor(page, GREEN);
  await button(page, "Delete blue.png").click();
  await page.reload();
  await expect.poll(() => storedFiles(page)).toBe(1);
});

test("a slow upload says so, and words that are typed meanwhile stay shown", async ({ page, start }) => {
  await start(WITH_WORDS);
  await page.evaluate(() => {
    const arrives = new Promise((resolve) => Object.assign(window, { arrive: resolve }));
    File.prototype.arrayBuffer = function () {
      return arrives.then(() => Blob.prototype.arrayBuffer.call(this));
    };
  });
  await give(page, flat("green.png", GREEN));
  await expect(alert(page)).toContainText("Reading the file");
  expect(await page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true })))).toBe(false);
  await words(page).fill("Hello");
  await page.evaluate(() => arrive());
  await expect(alert(page)).toBeEmpty();
  await expectColor(page, [0, 0, 0]);
  await words(page).fill("");
  await expectColor(page, GREEN);
});

test("a second tab works on a copy, and its uploads take nothing from the first", async ({ page, start, context }) => {
  await start(STILL);
  await give(page, flat("green.png", GREEN));
  await expectColor(page, GREEN);
  const second = await context.newPage();
  await start(undefined, second);
  await expectOpen(second, "From a link copy");
  await expect(alert(second)).toContainText("open in another tab");
  await give(second, ...Array.from({ length: 13 }, (_, index) => flat(`${index}.png`, [index, 0, 255])));
  await expectColor(second, BLUE);
  await showScenes(second);
  await button(second, "Delete From a link").click();
  await expect(second.getByText("open in another tab")).toBeVisible();
  for (const [tab, color] of [
    [page, GREEN],
    [second, BLUE],
  ]) {
    await tab.reload();
    await expectColor(tab, color);
  }
});

test("with no locks, as on plain http, two tabs still overwrite nothing", async ({ page, start, context }) => {
  await context.addInitScript(() => delete Navigator.prototype.locks);
  await start(STILL);
  const second = await context.newPage();
  await start(undefined, second);
  await slide(second, "seed", "5");
  await showScenes(second);
  await slide(page, "seed", "9");
  await expectOpen(page, "From a link copy");
  for (const [tab, seed] of [
    [page, "9"],
    [second, "5"],
  ]) {
    await tab.reload();
    await expect(slider(tab, "seed")).toHaveValue(seed);
  }
});

test("an edit is kept even if the page goes before the database has it", async ({ page, start }) => {
  await start(STILL);
  await showScenes(page);
  await page.keyboard.press("Escape");
  await page.evaluate(() => {
    IDBObjectStore.prototype.get = () => Object.create(IDBRequest.prototype, { addEventListener: { value() {} } });
  });
  await slide(page, "seed", "4");
  await page.goto("about:blank");
  await start();
  await expect(slider(page, "seed")).toHaveValue("4");
});

test("full storage is said, the file is offered, nothing is evicted, and the message goes with room", async ({
  page,
  start,
  context,
  server,
}) => {
  const session = await context.newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: server.origin, quotaSize: 1_000_000 });
  const padded = (name, color) =>
    file(
      name,
      Buffer.concat([
        png(12, 8, () => color),
        ...Array.from({ length: 10 }, () => crypto.getRandomValues(Buffer.alloc(60_000))),
      ]),
    );
  await start(STILL);
  await give(page, padded("green.png", GREEN));
  await expectColor(page, GREEN);
  await start({ ...STILL, seed: 1 });
  await expectOpen(page, "From a link 2");
  await give(page, padded("blue.png", BLUE), flat("to.png", BLUE), flat("aside.png", BLUE));
  await expectColor(page, BLUE);
  await expect(alert(page)).toContainText("storage is full");
  expect(await storedFiles(page)).toBe(1);

  await showScenes(page);
  await button(page, "Open From a link").click();
  await button(page, "Stay here").click();
  await page.keyboard.press("Escape");
  await expectColor(page, BLUE);
  const rescued = JSON.parse(readFileSync(await downloaded(page, "Save as a file")));
  expect(rescued.files.filter(({ data }) => data).map(({ name }) => name)).toEqual(["blue.png", "to.png", "aside.png"]);
  await session.send("Storage.overrideQuotaForOrigin", { origin: server.origin });
  await showScenes(page);
  await expect(alert(page)).not.toContainText("storage");
  expect(await storedFiles(page)).toBe(4);
});

test("blocked storage is said at once, and the playground still works, through a reload too", async ({
  page,
  start,
  context,
}) => {
  await context.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("Denied.", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: refuse });
    IDBFactory.prototype.open = refuse;
  });
  page.on("dialog", (dialog) => dialog.accept());
  await start();
  await expect(alert(page)).toContainText("blocks storage");
  await give(page, flat("green.png", GREEN));
  await expectColor(page, GREEN, { time: 0 });
  await slide(page, "seed", "6");
  // The address follows a moment later, and may first change for the picture.
  const linked = () => JSON.parse(inflateSync(Buffer.from(page.url().split("#scene=")[1], "base64url")));
  await expect(() => expect(linked().seed).toBe(6)).toPass();
  expect(JSON.parse(readFileSync(await downloaded(page, "Save as a file")))).toMatchObject({
    seed: 6,
    files: [{ data: expect.stringMatching(/^data:image/) }],
  });
  await page.reload();
  await expect(slider(page, "seed")).toHaveValue("6");
});

test("undo in the editor is the editor's alone, and stops at the layer's own code", async ({ page, start }) => {
  await start(STILL);
  await give(page, file("a.fs", redShader(0.2)));
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("//x");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(editor(page)).toHaveText(redShader(0.2));
  await page.keyboard.press("ControlOrMeta+Shift+Z");
  await expect(editor(page)).toHaveText(`${redShader(0.2)}//x`);
  await button(page, "Add a layer").click();
  await give(page, file("b.fs", redShader(0.4)));
  await expectColor(page, [102, 0, 0]);
  await editor(page).press("ControlOrMeta+z");
  await expect(editor(page)).toHaveText(redShader(0.4));
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });

  test("scrolling from a slider edits nothing, and a drag or a tap along it does", async ({ page, start, context }) => {
    await start(STILL);
    const session = await context.newCDPSession(page);
    const swipe = async (right, down) => {
      await slider(page, "shine").evaluate((element) => element.scrollIntoView({ block: "center" }));
      const { x, y, width, height } = await slider(page, "shine").boundingBox();
      for (let step = 0; step <= (right || down ? 6 : 0); step++) {
        const touchPoints = [{ x: x + 0.6 * width + (right * step) / 6, y: y + height / 2 + (down * step) / 6 }];
        await session.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      return y;
    };
    const top = await swipe(4, -90);
    await expect.poll(async () => (await slider(page, "shine").boundingBox()).y).toBeLessThan(top - 40);
    await expect(slider(page, "shine")).toHaveValue("0.2");
    await expect(button(page, "Undo")).toBeDisabled();
    await expect(async () => {
      await swipe(90, 3);
      expect((await params(page)).shine).toBe(1);
    }).toPass();
    await swipe(0, 0);
    await expect.poll(async () => (await params(page)).shine).toBeCloseTo(0.6, 1);
  });
});
