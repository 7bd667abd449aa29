// My scenes: the list, and each scene's thumbnail.

import { byId, make, makeButton, setText, toDataUrl } from "../dom.js";
import { askToPersist, type Entry, readThumbnail, writeThumbnail } from "../keep/database.js";
import type { Desk } from "../keep/desk.js";
import { deleteScene, duplicateScene, erase, listScenes, renameScene, restoreScene } from "../keep/library.js";
import { newScene, ratioOf, type Scene } from "../scene/scene.js";
import { renderThumbnail } from "../share/render.js";
import type { Preview } from "./preview.js";

const THUMBNAIL_PX = 280;
const REST_MS = 1500;
/** A picture that is still on its way must not keep anyone waiting. */
const PATIENCE_MS = 1500;

/** Returns a function that brings the open scene's thumbnail up to date. */
function followThumbnail(desk: Desk, preview: Preview): () => Promise<unknown> {
  const { store } = desk;
  let [drawn, timer]: [{ scene?: Scene; url: Promise<string | undefined> }, number] = [
    { url: Promise.resolve(undefined) },
    0,
  ];
  const draw = async (scene: Scene): Promise<string | undefined> => {
    const width = Math.round(THUMBNAIL_PX * Math.min(ratioOf(scene), 1));
    await preview.tag.ready;
    return scene === store.scene
      ? toDataUrl(await renderThumbnail(scene, preview.tag, { width, height: Math.round(width / ratioOf(scene)) }))
      : undefined;
  };
  const update = async (): Promise<string | undefined> => {
    const [{ scene }, { id }, { isListed }] = [store, desk.entry, desk];
    if (drawn.scene !== scene) drawn = { scene, url: draw(scene).catch(() => undefined) };
    const url = await drawn.url;
    if (url && isListed) await writeThumbnail(id, url);
    return url;
  };
  store.watch(() => {
    clearTimeout(timer);
    timer = window.setTimeout(() => desk.isListed && update(), REST_MS);
  });
  return () => Promise.race([update(), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

export function setUpScenes(desk: Desk, preview: Preview): void {
  const [dialog, list, status] = [byId<HTMLDialogElement>("scenes-dialog"), byId("scenes"), byId("scenes-status")];
  const updateThumbnail = followThumbnail(desk, preview);
  desk.onLeave = async () => desk.isListed && updateThumbnail();
  desk.watch(() => setText(byId("scene-name"), desk.entry.name));

  /** `focus` is the id of what should have the keyboard afterwards. */
  const show = async (focus?: string): Promise<void> => {
    await desk.flush();
    const listed = await listScenes();
    const entries = listed.some(({ id }) => id === desk.entry.id) ? listed : [desk.entry, ...listed];
    list.replaceChildren(...entries.map((entry) => (entry.isDeleted ? deletedCard(entry) : card(entry))));
    if (focus) (document.getElementById(focus) ?? byId("new")).focus();
  };
  const act = (action: () => Promise<unknown>): Promise<void> =>
    desk.queue(async () => {
      setText(status);
      list.ariaBusy = "true";
      await action().catch((error: Error) =>
        setText(
          status,
          error instanceof DOMException
            ? "This browser's storage is full or blocked, so that could not be done."
            : error.message,
        ),
      );
      list.ariaBusy = null;
    });
  /** The open scene may not have been worth storing until now. */
  const stored = async ({ id }: Entry): Promise<void> => {
    if (id !== desk.entry.id) return;
    await desk.keep();
    await updateThumbnail();
  };

  const card = (entry: Entry): HTMLElement => {
    const { id } = entry;
    const isOpen = id === desk.entry.id;
    const name = make("input", { type: "text", value: entry.name, maxLength: 100, ariaLabel: "Name" });
    const open = makeButton("", () => act(async () => ((await desk.openListed(id)) ? dialog.close() : show())), {
      id: `open-${id}`,
      className: "thumbnail",
      ariaCurrent: `${isOpen}`,
    });
    const duplicate = makeButton(
      "Duplicate",
      () =>
        act(() =>
          stored(entry)
            .then(() => duplicateScene(id))
            .then(() => show(duplicate.id)),
        ),
      { id: `duplicate-${id}`, className: "link" },
    );
    const remove = makeButton("Delete", () => act(() => discard(entry).finally(() => show(`undo-${id}`))), {
      className: "link",
    });
    const label = (text: string): void => {
      [open.ariaLabel, duplicate.ariaLabel, remove.ariaLabel] = [`Open ${text}`, `Duplicate ${text}`, `Delete ${text}`];
    };
    name.onchange = () =>
      act(async () => {
        entry.name = name.value = name.value.trim() || entry.name;
        label(entry.name);
        if (id === desk.entry.id) desk.rename(entry.name);
        await stored(entry);
        await renameScene(id, entry.name);
      });
    label(entry.name);
    const paint = (url: unknown): unknown => url && open.style.setProperty("background-image", `url("${url}")`);
    readThumbnail(id)
      .then(paint)
      .then(() => isOpen && updateThumbnail().then(paint));
    return make("li", {}, open, name, make("div", {}, duplicate, remove));
  };
  const discard = async (entry: Entry): Promise<void> => {
    if (entry.id === desk.entry.id) {
      await stored(entry);
      desk.abandon();
      await desk.openLatest();
    }
    await deleteScene(entry.id);
  };
  const deletedCard = ({ id, name }: Entry): HTMLElement => {
    const undo = makeButton("Undo", () => act(() => restoreScene(id).then(() => show(`open-${id}`))), {
      id: `undo-${id}`,
      ariaLabel: `Undo deleting ${name}`,
    });
    const now = makeButton("Erase now", () => act(() => erase(id).then(() => show("new"))), {
      className: "link",
      ariaLabel: `Erase now: ${name}`,
    });
    return make("li", { className: "deleted" }, make("p", {}, `Deleted "${name}"`), undo, now);
  };

  byId("open-scenes").onclick = () => {
    // Here, where a browser's question about it makes sense.
    askToPersist();
    act(() => show().then(() => dialog.showModal()));
  };
  byId("new").onclick = () => act(async () => (await desk.openNew(newScene(), "Untitled", true)) && dialog.close());
}
