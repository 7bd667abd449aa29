// format-1.json holds what the playground of commit 68ecd45 wrote for three scenes: the link, the saved file, the
// browser's storage, and the copied HTML, which says how each should look. format-2.json has the same for format 2.

import { readFileSync } from "node:fs";
import { expect } from "./fixtures.js";
import { difference } from "./in-page/pixels.js";
import {
  alert,
  button,
  editor,
  expectOpen,
  file,
  frameOf,
  give,
  isUp,
  savedFile,
  sceneNames,
  showScenes,
  slider,
  test,
} from "./studio.js";

const FIXTURES = JSON.parse(readFileSync(new URL("format-1.json", import.meta.url)));

function restoreStorage({ databases, ...storages }) {
  for (const place of ["localStorage", "sessionStorage"]) Object.assign(window[place], storages[place]);
  const files = Object.entries(databases["keyval-store"]?.keyval ?? {});
  const request = indexedDB.open("keyval-store");
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore("keyval");
    for (const [id, { name, type, base64 }] of files)
      store.put(new File([Uint8Array.fromBase64(base64)], name, { type }), id);
  };
  return new Promise((resolve) => request.addEventListener("success", () => resolve()));
}

for (const [name, fixture] of Object.entries(FIXTURES)) {
  test(`format 1's ${name} opens whole from the browser's storage, a bookmark and a file`, async ({
    page,
    server,
    home,
  }) => {
    const { picture, layers, motefx, behind, ...settings } = JSON.parse(fixture.file);
    // The preview was about this wide, which words were sized for.
    server.routes.set("/any/sub/path/old.html", { body: `<body style="width:1000px">${fixture.html}` });
    server.routes.set("/any/sub/path/effect-1.glsl", { body: layers[0].code });
    server.routes.set("/any/sub/path/my-tiles.png", { body: Buffer.from(picture.data?.split(",")[1] ?? "", "base64") });
    await page.goto(`${home}old.html`);
    // Its code named only presets, which have been retuned. The scene keeps the values that it had.
    for (const [index, { preset, params }] of layers.entries())
      if (preset)
        await page
          .locator("mote-fx, mote-layer")
          .nth(index)
          .evaluate((tag, values) => tag.set(values), params);
    const moment = { width: 120, height: name === "photo" ? 120 : 80, time: 0.9 };
    const expected = await frameOf(page, moment);
    const expectWhole = async (sceneName) => {
      await expectOpen(page, sceneName);
      await isUp(page);
      expect(difference(await frameOf(page, moment), expected).mean).toBeLessThan(name === "words" ? 3 : 0.01);
      const saved = JSON.parse(await savedFile(page));
      expect(saved).toMatchObject({ motefx: 4, ...settings, layers });
      expect(saved.files.map(({ name, data }) => [name, data])).toEqual(
        picture.data ? [[picture.name, picture.data]] : [],
      );
      if (picture.text) expect(saved.steps[0].words).toMatchObject({ text: picture.text, color: picture.color });
      if (layers[0].draft) await expect(editor(page)).toHaveText(layers[0].draft);
      await expect(alert(page)).toBeEmpty();
    };

    // The old tab is reloaded: it has the scene in both storages and in its address.
    await page.evaluate(restoreStorage, fixture);
    await page.goto(home + fixture.link);
    await expectWhole("Earlier scene");
    await slider(page, "seed").fill("50");
    await page.reload();
    await expect(slider(page, "seed")).toHaveValue("50");
    await page.goto(home + fixture.link);
    await expectWhole("From a link");
    await give(page, file("scene.motefx.json", fixture.file));
    await expectWhole("scene");
    await showScenes(page);
    expect(await sceneNames(page)).toEqual(["scene", "From a link", "Earlier scene"]);
  });
}

function restoreDatabase({ scenes, files }) {
  const request = indexedDB.open("motefx", 1);
  request.onupgradeneeded = ({ target: { result } }) => {
    const [sceneStore, fileStore] = [
      result.createObjectStore("scenes", { keyPath: "id" }),
      result.createObjectStore("files"),
    ];
    sceneStore.createIndex("fileIds", "fileIds", { multiEntry: true });
    result.createObjectStore("thumbnails");
    for (const entry of scenes) sceneStore.put(entry);
    for (const [id, base64] of Object.entries(files)) fileStore.put(Uint8Array.fromBase64(base64).buffer, id);
  };
  return new Promise((resolve) => request.addEventListener("success", () => resolve()));
}

for (const [name, fixture] of Object.entries(JSON.parse(readFileSync(new URL("format-2.json", import.meta.url))))) {
  test(`format 2's ${name} opens whole from the browser's storage, a link and a file`, async ({
    page,
    server,
    home,
  }) => {
    const { motefx, files, steps, to, mask, layers, ...settings } = JSON.parse(fixture.file);
    server.routes.set("/any/sub/path/old.html", { body: fixture.html });
    for (const each of files)
      server.routes.set(`/any/sub/path/${each.name}`, { body: Buffer.from(each.data.split(",")[1], "base64") });
    await page.goto(`${home}old.html`);
    // The scene keeps its values, whatever has become of the presets that the code names.
    await page
      .locator("mote-fx, mote-layer")
      .evaluateAll((tags, layers) => tags.map((tag, at) => tag.set(layers[at].params)), layers);
    // Its words had one line or two, by the system's font. They now have one, and are made to fit.
    await page.locator("mote-fx[text]").evaluateAll((tags) => {
      const context = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font: "700 100px system-ui" });
      for (const tag of tags) tag.style.fontSize = `${Math.min(12, 9200 / context.measureText(tag.text).width)}cqw`;
    });
    const moment = name === "words" ? { width: 480, height: 160, time: 4.9 } : { width: 120, height: 80, time: 4.9 };
    const expected = await frameOf(page, moment);
    const expectWhole = async (sceneName, kept) => {
      await expectOpen(page, sceneName);
      await isUp(page);
      expect(difference(await frameOf(page, moment), expected).mean).toBeLessThan(name === "words" ? 3 : 0.01);
      const saved = JSON.parse(await savedFile(page));
      expect(saved).toMatchObject({ ...settings, steps: [{ words: steps[0].words }], layers: kept });
      expect(saved.files.map(({ data }) => data)).toEqual(files.map(({ data }) => data));
    };
    await page.evaluate(restoreDatabase, fixture);
    await page.goto(home);
    await expectWhole("Untitled", layers);
    await page.goto(home + fixture.link);
    await expectWhole(
      "From a link",
      layers.map(({ earlier, tuned, ...shown }) => shown),
    );
    await give(page, file("scene.motefx.json", fixture.file));
    await expectWhole("scene", layers);
  });
}

test("an old tab's scene and the browser's last one are both kept, even one that cannot be read", async ({
  page,
  start,
  home,
}) => {
  await page.goto(`${home}balloons.svg`);
  await page.evaluate(restoreStorage, { ...FIXTURES.words, localStorage: { "motefx.scene": '{"motefx":1,"lay' } });
  await start();
  await expectOpen(page, "Earlier scene 2");
  await showScenes(page);
  await button(page, "Open Earlier scene").click();
  await expect(page.locator("#scenes-status")).toContainText("not valid JSON");
  expect(await sceneNames(page)).toEqual(["Earlier scene 2", "Earlier scene"]);
});
