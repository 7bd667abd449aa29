// Keeps the scene through reloads and in the address bar, and opens scenes that come from elsewhere.

import { ask, download, say } from "../dom.js";
import { fileOf, keepFile, recallFile } from "../scene/files.js";
import { damaged, parseScene } from "../scene/parse.js";
import { newScene, releaseShader, type Scene, shownPicture } from "../scene/scene.js";
import { compile, hasCompiled, STAND_IN } from "../scene/shaders.js";
import type { Store } from "../scene/store.js";
import { fromFragment, MAX_LENGTH, PREFIX, toFragment } from "./link.js";

const KEY = "motefx.scene";
/** A picture at its own limit, in Base64. */
const MAX_FILE_MB = 350;
/** Safari throws if the address changes too often. */
const ADDRESS_DELAY_MS = 350;

/** The tab's own scene comes first, so that two tabs do not swap scenes on a reload. */
export async function storedScene(): Promise<Scene> {
  try {
    const json = sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
    return json ? await withPicture(await withShaders(parseScene(json)), true) : newScene();
  } catch (error) {
    say(`The last scene could not be restored. ${(error as Error).message}`);
    return newScene();
  }
}

export async function keepScene(store: Store): Promise<void> {
  const openLink = async ({ hash }: { hash: string }): Promise<void> => {
    if (hash.startsWith(PREFIX)) await openScene(store, fromFragment(hash));
  };
  let [kept, timer] = [store.scene, 0];
  store.watch(() => {
    if (store.scene === kept) return;
    kept = store.scene;
    clearTimeout(timer);
    timer = window.setTimeout(async () => {
      const scene = kept;
      const fragment = await toFragment(scene);
      // An edit or a link that arrived meanwhile is newer.
      if (scene === kept && !location.hash && fragment.length <= MAX_LENGTH) history.replaceState(null, "", fragment);
    }, ADDRESS_DELAY_MS);
    // The old link must not outlive the change, or a quick reload would bring it back.
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
    try {
      for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, JSON.stringify(kept));
    } catch {
      // With storage blocked, the address still holds the scene.
    }
  });
  addEventListener("hashchange", ({ newURL }) => openLink(new URL(newURL)));
  await openLink(location);
}

export async function shareLink({ scene }: Store): Promise<{ url: string; warning: string }> {
  const isLocal = shownPicture(scene)?.kind === "file";
  const warning =
    "A link cannot carry a picture from your device, so others will see the sample. Save the scene as a file to send both.";
  const fragment = await toFragment(scene);
  const tooLong = fragment.length > MAX_LENGTH && "This scene's shader is too long for a link. Save it as a file.";
  return { url: tooLong ? "" : new URL(fragment, location.href).href, warning: tooLong || (isLocal ? warning : "") };
}

export async function saveFile({ scene }: Store): Promise<void> {
  const file = fileOf(scene.picture);
  const picture = file ? { ...scene.picture, data: await toDataUrl(file) } : scene.picture;
  download(
    new Blob([JSON.stringify({ ...scene, picture }, null, 2)], { type: "application/json" }),
    "scene.motefx.json",
  );
}

export async function openFile(store: Store, file: File): Promise<void> {
  if (file.size > MAX_FILE_MB * 2 ** 20) say(`This file is past the limit of ${MAX_FILE_MB} MB for a scene.`);
  else await openScene(store, file.text().then(parseScene));
}

/** The scene that was open stays one undo away. */
async function openScene(store: Store, loading: Promise<Scene>): Promise<void> {
  try {
    const given = await loading;
    say("");
    const scene = await withShaders(given, store.scene);
    store.replace(await withPicture(scene, JSON.stringify(scene.picture) === JSON.stringify(store.scene.picture)));
  } catch (error) {
    say((error as Error).message);
  }
}

/** Compiles the scene's shaders. With a `current` scene, code that is not already in it runs only once agreed to. */
async function withShaders(scene: Scene, current?: Scene): Promise<Scene> {
  const running = current?.layers.filter(({ isHeld }) => !isHeld).flatMap(({ code, draft }) => [code, draft]);
  const isKnown = (text: string | undefined): boolean => !text || !running || running.includes(text);
  const shaders = scene.layers.filter(({ effect }) => effect === "shader");
  const question = "This scene has a shader that someone else wrote. A heavy one can slow or freeze your browser.";
  const mayRun =
    shaders.every(({ code, draft, isHeld }) => isHeld || (isKnown(code) && isKnown(draft))) ||
    (await ask(question, "Run the shader", "Only show the code"));
  for (const layer of shaders) {
    if (mayRun && !layer.isHeld) {
      await compile(layer.code as string).catch(() => {});
      releaseShader(layer);
    } else layer.isHeld = true;
    if (layer.isHeld || !hasCompiled(layer.code)) await compile(STAND_IN);
  }
  return scene;
}

/** Makes the scene's picture ready to show, or puts the sample in its place. */
async function withPicture(scene: Scene, isTrusted: boolean): Promise<Scene> {
  const { picture } = scene;
  const withSample: Scene = { ...scene, picture: { kind: "sample" } };
  if (picture.kind === "url" && !isTrusted && new URL(picture.url).origin !== location.origin) {
    const question = `This scene uses a picture from ${new URL(picture.url).host}. Loading it tells that site that you opened the scene.`;
    return (await ask(question, "Load the picture", "Use the sample")) ? scene : withSample;
  }
  if (picture.kind !== "file") return scene;
  if (picture.data) {
    const response = await fetch(picture.data).catch(() =>
      Promise.reject(damaged("its picture's data cannot be read")),
    );
    const blob = await response.blob();
    return { ...scene, picture: await keepFile(new File([blob], picture.name, { type: blob.type })) };
  }
  if (await recallFile(picture.id)) return scene;
  if (shownPicture(scene))
    say(`This scene used "${picture.name}", which is not on this device, so it shows the sample. Drop a picture in.`);
  return withSample;
}

function toDataUrl(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    Object.assign(reader, { onload: () => resolve(reader.result as string), onerror: () => reject(reader.error) });
    reader.readAsDataURL(file);
  });
}
