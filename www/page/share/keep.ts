// Keeps the scene through reloads and in the address bar, and opens scenes that come from elsewhere.

import { ask, download, say } from "../dom.js";
import { fileOf, keepFile, recallFile } from "../scene/files.js";
import { damaged, parseScene } from "../scene/parse.js";
import { newScene, type Scene, shownPicture } from "../scene/scene.js";
import type { Store } from "../scene/store.js";
import { fromFragment, PREFIX, toFragment } from "./link.js";

const KEY = "motefx.scene";
/** A picture at its own limit, in Base64. */
const MAX_FILE_MB = 350;
/** Safari throws if the address changes too often. */
const ADDRESS_DELAY_MS = 350;

/** The tab's own scene comes first, so that two tabs do not swap scenes on a reload. */
export async function storedScene(): Promise<Scene> {
  try {
    const json = sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
    return json ? await withPicture(parseScene(json), true) : newScene();
  } catch (error) {
    say(`The last scene could not be restored. ${(error as Error).message}`);
    return newScene();
  }
}

export async function keepScene(store: Store): Promise<void> {
  const openLink = async (): Promise<void> => {
    if (location.hash.startsWith(PREFIX)) await openScene(store, fromFragment(location.hash));
  };
  let [kept, timer] = [store.scene, 0];
  store.watch(() => {
    if (store.scene === kept) return;
    kept = store.scene;
    clearTimeout(timer);
    timer = window.setTimeout(async () => history.replaceState(null, "", await toFragment(kept)), ADDRESS_DELAY_MS);
    // The old link must not outlive the change, or a quick reload would bring it back.
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
    try {
      for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, JSON.stringify(kept));
    } catch {
      // With storage blocked, the address still holds the scene.
    }
  });
  addEventListener("hashchange", openLink);
  await openLink();
}

export async function shareLink({ scene }: Store): Promise<{ url: string; warning: string }> {
  const isLocal = shownPicture(scene)?.kind === "file";
  const warning =
    "A link cannot carry a picture from your device, so others will see the sample. Save the scene as a file to send both.";
  return { url: new URL(await toFragment(scene), location.href).href, warning: isLocal ? warning : "" };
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
    const scene = await loading;
    say("");
    store.replace(await withPicture(scene, JSON.stringify(scene.picture) === JSON.stringify(store.scene.picture)));
  } catch (error) {
    say((error as Error).message);
  }
}

/** Makes the scene's picture ready to show, or puts the sample in its place. */
async function withPicture(scene: Scene, isTrusted: boolean): Promise<Scene> {
  const { picture } = scene;
  const withSample: Scene = { ...scene, picture: { kind: "sample" } };
  if (picture.kind === "url" && !isTrusted && new URL(picture.url).origin !== location.origin) {
    const question = `This scene uses a picture from ${new URL(picture.url).host}. Loading it tells that site that you opened the scene.`;
    return (await ask(question)) ? scene : withSample;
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
