// Opens scenes that come from elsewhere. Nothing in them runs, or reaches another site, until the user agrees.

import { ask } from "../common/dom.js";
import { shaderOf } from "../document/layer.js";
import { parseScene } from "../document/parse.js";
import { pictureIn, putIn, type Scene, slotsOf } from "../document/scene.js";
import { attempt } from "./journal.js";
import { fromFragment, linkedText } from "./link.js";
import { type Companion, readFile, unpackFiles } from "./scene-file.js";
import { listScenes } from "./scene-list.js";
import type { Session } from "./session.js";

export async function openLink(session: Session, fragment: string): Promise<void> {
  const [scene, own] = await Promise.all([fromFragment(fragment), ownScenes(session)]);
  await unpackFiles(scene);
  await confirmUntrusted(scene, own);
  const text = linkedText(scene);
  await session.openNew(scene, "From a link", !own.some((each) => linkedText(each) === text));
}

/** Returns those of `companions` that it has used. */
export async function openFile(session: Session, file: File, companions: readonly Companion[]): Promise<Companion[]> {
  const [scene, own] = await Promise.all([readFile(file), ownScenes(session)]);
  const taken = await unpackFiles(scene, companions);
  await confirmUntrusted(scene, own);
  await session.openNew(scene, file.name.replace(/(\.motefx)?\.\w*$/i, "") || "From a file", true);
  return taken;
}

async function ownScenes(session: Session): Promise<Scene[]> {
  const listed = (await listScenes()).filter(({ isDeleted }) => !isDeleted);
  return listed.flatMap(({ id, json }) =>
    id === session.entry.id ? session.store.scene : (attempt(() => parseScene(json)) ?? []),
  );
}

/** What is already in one of the user's scenes needs no question. */
async function confirmUntrusted(scene: Scene, own: Scene[]): Promise<void> {
  const running = own
    .flatMap(({ layers }) => layers.flatMap((layer) => shaderOf(layer) ?? []))
    .filter(({ isHeld }) => !isHeld);
  const knownCode = new Set([undefined, ...running.flatMap(({ code, draft }) => [code, draft])]);
  const unknown = scene.layers.filter((layer) => {
    const shader = shaderOf(layer);
    return shader && !shader.isHeld && !(knownCode.has(shader.code) && knownCode.has(shader.draft));
  });
  const warning = "This scene has a shader that someone else wrote. A heavy one can slow or freeze your browser.";
  const mayRun =
    unknown.some(({ effect }) => effect === "shader") && (await ask(warning, "Run the shader", "Only show the code"));
  for (const layer of unknown)
    if (!mayRun || layer.effect !== "shader") Object.assign(shaderOf(layer) ?? {}, { isHeld: true });

  const addressesIn = (each: Scene): (URL | undefined)[] =>
    slotsOf(each)
      .map((slot) => pictureIn(each, slot))
      .map((picture) => (picture?.kind === "url" ? new URL(picture.url) : undefined));
  const knownAddresses = new Set(own.flatMap(addressesIn).map(String));
  const hosts = addressesIn(scene).map(
    (url) => url && url.origin !== location.origin && !knownAddresses.has(url.href) && url.host,
  );
  const named = [...new Set(hosts.filter(Boolean))].join(" and ");
  const question = `This scene uses a picture from ${named}. Loading it tells that site that you opened the scene.`;
  if (named && !(await ask(question, "Load the picture", "Use the sample"))) {
    for (const [index, slot] of slotsOf(scene).entries()) if (hosts[index]) putIn(scene, slot, null);
  }
}
