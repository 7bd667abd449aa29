// A seeded run of all that a user does, beside a plain record of what they should still have at the end.

import { choose, expect, runsAll } from "./fixtures.js";
import {
  addWords,
  alert,
  button,
  drop,
  editor,
  expectColor,
  expectOpen,
  file,
  flat,
  fragmentOf,
  isUp,
  openScene,
  redShader,
  STILL,
  sceneNames,
  showScenes,
  slide,
  slider,
  storedFiles,
  test,
  type,
} from "./studio.js";

const ACTIONS = runsAll ? 500 : 30;

test(`after ${ACTIONS} random actions, every scene and picture that was not deleted is still there`, async ({
  page,
  start,
  home,
  context,
}) => {
  test.setTimeout(600_000);
  let state = 20_270_101;
  const random = (count) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % count;
  };
  const pick = (list) => list[random(list.length)];
  /** By name: `{ seed, photos, code }`, the photo that shows being the last. */
  const scenes = new Map();
  const tabs = [{ page }];
  let [tab, serial] = [tabs[0], 0];
  const colorOf = (photo) => [photo % 256, photo >> 8, 200];
  const closeDialog = () => tab.page.keyboard.press("Escape");
  const isOpen = (name) => tabs.some((each) => each.name === name);

  const editSeed = async () => {
    const scene = scenes.get(tab.name);
    scene.seed = 1 + ((scene.seed + random(99)) % 100);
    await slide(tab.page, "seed", `${scene.seed}`);
  };
  /** The tab has come to a scene that is not yet in the record. */
  const arrive = async (scene) => {
    await expect(tab.page.locator("#scene-name")).not.toHaveText(tab.name ?? "");
    tab.name = await tab.page.locator("#scene-name").textContent();
    expect([...scenes.keys()]).not.toContain(tab.name);
    scenes.set(tab.name, scene);
    await choose(tab.page, "haze");
    await editSeed();
  };
  const inList = async (act) => {
    await showScenes(tab.page);
    await act(pick([...scenes.keys()]));
    await closeDialog();
  };

  const actions = [
    [46, editSeed],
    [
      8,
      async () => {
        await editSeed();
        await slide(tab.page, "speed", `${1 + ++serial / 1000}`);
        await button(tab.page, "Undo").click();
      },
    ],
    [
      10,
      async () => {
        const photo = ++serial;
        await drop(tab.page.locator("body"), flat(`${photo}.png`, colorOf(photo)));
        await expect(tab.page.locator("#steps label")).toHaveAttribute("title", `${photo}.png`);
        scenes.get(tab.name).photos.push(photo);
      },
    ],
    [
      7,
      async () => {
        await drop(
          tab.page.locator("body"),
          pick([file("a.glsl", ""), file("a.fs", "junk"), file("a.json", '{"motefx":1,')]),
        );
        await expect(alert(tab.page)).toContainText('"a.');
      },
    ],
    [
      7,
      async () => {
        await addWords(tab.page, "");
        await tab.page.keyboard.press("Tab");
      },
    ],
    [
      3,
      async () => {
        const code = `${redShader(1)} // ${++serial}`;
        await choose(tab.page, "shader");
        await type(tab.page, code);
        await choose(tab.page, "haze");
        scenes.get(tab.name).code = code;
      },
    ],
    [
      4,
      async () => {
        await tab.page.reload();
        await isUp(tab.page);
        await expectOpen(tab.page, tab.name);
      },
    ],
    [
      1,
      async () => {
        await tab.page.goto(home + fragmentOf({ ...STILL, speed: 1 + ++serial / 1000 }));
        await arrive({ seed: 0, photos: [] });
      },
    ],
    [
      1,
      async () => {
        const photo = ++serial;
        const picture = {
          kind: "file",
          id: "same",
          name: `${photo}.png`,
          data: `data:;base64,${flat("", colorOf(photo)).buffer.toString("base64")}`,
        };
        await drop(tab.page.locator("body"), file("sent.json", JSON.stringify({ motefx: 1, picture, ...STILL })));
        await arrive({ seed: 0, photos: [photo] });
      },
    ],
    [
      3,
      async () => {
        const name = pick([...scenes.keys()].filter((each) => !isOpen(each)));
        if (name) await openScene(tab.page, name);
        tab.name = name ?? tab.name;
      },
    ],
    [
      1,
      () =>
        inList(async (name) => {
          const before = await sceneNames(tab.page);
          await button(tab.page, `Duplicate ${name}`).click();
          await expect.poll(() => sceneNames(tab.page)).toHaveLength(before.length + 1);
          scenes.set(
            (await sceneNames(tab.page)).find((each) => !before.includes(each)),
            structuredClone(scenes.get(name)),
          );
        }),
    ],
    [
      1,
      () =>
        inList(async () => {
          const name = `Scene ${++serial}`;
          await tab.page.locator("li:has([aria-current=true]) input").fill(name);
          await tab.page.keyboard.press("Enter");
          await expectOpen(tab.page, name);
          scenes.set(name, scenes.get(tab.name)).delete(tab.name);
          tab.name = name;
        }),
    ],
    [
      3,
      () =>
        inList(async (name) => {
          if (isOpen(name)) return;
          await button(tab.page, `Delete ${name}`).click();
          const keeps = random(3) === 0;
          const last = button(tab.page, keeps ? `Undo deleting ${name}` : `Erase now: ${name}`);
          await last.click();
          await expect(last).toBeHidden();
          if (!keeps) scenes.delete(name);
        }),
    ],
    [
      5,
      async () => {
        if (tabs.length === 2) {
          tab = tabs.find((other) => other !== tab);
          if (random(4) === 0) await tabs.splice(1 - tabs.indexOf(tab), 1)[0].page.close();
          return tab.page.bringToFront();
        }
        // Its scene is then the latest, which a new tab copies.
        await editSeed();
        const { seed, photos, code } = scenes.get(tab.name);
        tab = { page: await context.newPage() };
        tabs.push(tab);
        await start(undefined, tab.page);
        await arrive({ seed, photos: photos.slice(-1), code });
      },
    ],
  ];
  const deck = actions.flatMap(([weight, action]) => Array(weight).fill(action));
  // A short run would miss the rare actions by chance, so it starts with each one once.
  const opening = runsAll ? [] : actions.map(([, action]) => action);
  const used = new Set();
  await start(STILL);
  await arrive({ seed: 0, photos: [] });
  for (let left = ACTIONS; left > 0; left--) {
    const action = opening.shift() ?? pick(deck);
    used.add(action);
    await action();
  }
  expect(used.size).toBe(actions.length);

  const last = await context.newPage();
  for (const each of tabs) await each.page.close();
  await start(undefined, last);
  await showScenes(last);
  expect((await sceneNames(last)).sort()).toEqual([...scenes.keys()].sort());
  await last.keyboard.press("Escape");
  for (const [name, { seed, photos, code }] of scenes) {
    await openScene(last, name);
    await expect(slider(last, "seed")).toHaveValue(`${seed}`);
    await slide(last, "amplitude", "0");
    if (photos.length) await expectColor(last, colorOf(photos.at(-1)));
    await expect(last.locator("#other-files p")).toHaveText(photos.slice(0, -1).map((photo) => `${photo}.png`));
    if (code) await choose(last, "shader");
    if (code) await expect(editor(last)).toHaveText(code);
  }
  expect(await storedFiles(last)).toBe(new Set([...scenes.values()].flatMap(({ photos }) => photos)).size);
});
