// My scenes: the list, and what can be done to each.

import { byId, make, makeButton, setText } from "../common/dom.js";
import { showText } from "../controls/typing.js";
import { newScene } from "../document/scene.js";
import type { Preview } from "../preview/preview.js";
import { type Entry, readThumbnail } from "../storage/database.js";
import { askToPersist } from "../storage/persistence.js";
import { deleteScene, duplicateScene, erase, listScenes, restoreScene, storeNames } from "../storage/scene-list.js";
import type { Session } from "../storage/session.js";
import { followThumbnail } from "./scene-thumbnail.js";

export function setUpScenes(session: Session, preview: Preview): void {
  const dialog = byId<HTMLDialogElement>("scenes-dialog");
  const list = byId("scenes");
  const status = byId("scenes-status");
  const updateThumbnail = followThumbnail(session, preview);
  session.onLeave = async () => session.isListed && updateThumbnail();
  session.watch(() => setText(byId("scene-name"), session.entry.name));

  /** `focus` is the id of what should have the keyboard afterwards. */
  const show = async (focus?: string): Promise<void> => {
    await session.flush();
    const listed = await listScenes();
    const entries = listed.some(({ id }) => id === session.entry.id) ? listed : [session.entry, ...listed];
    list.replaceChildren(...entries.map((entry) => (entry.isDeleted ? deletedCard(entry) : card(entry))));
    if (focus) (document.getElementById(focus) ?? byId("new")).focus();
  };
  const act = (action: () => Promise<unknown>): Promise<void> =>
    session.queue(async () => {
      setText(status);
      await action().catch((error: Error) =>
        setText(
          status,
          error instanceof DOMException
            ? "This browser's storage is full or blocked, so that could not be done."
            : error.message,
        ),
      );
    });
  /** The open scene may not have been worth storing until now. */
  const stored = async ({ id }: Entry): Promise<void> => {
    if (id !== session.entry.id) return;
    await session.save();
    await updateThumbnail();
  };

  const button = (
    text: string,
    action: () => Promise<unknown>,
    properties: Partial<HTMLButtonElement>,
  ): HTMLButtonElement => makeButton(text, () => act(action), { className: "link", ...properties });
  const copy = async (entry: Entry): Promise<void> => {
    await stored(entry);
    await duplicateScene(entry.id);
    await show(`duplicate-${entry.id}`);
  };
  const card = (entry: Entry): HTMLElement => {
    const { id } = entry;
    const isOpen = id === session.entry.id;
    const name = make("input", { type: "text", defaultValue: entry.name, maxLength: 100, ariaLabel: "Name" });
    const enter = async (): Promise<void> => ((await session.openListed(id)) ? dialog.close() : show());
    const open = button("", enter, { id: `open-${id}`, className: "thumbnail", ariaCurrent: `${isOpen}` });
    const duplicate = button("Duplicate", () => copy(entry), { id: `duplicate-${id}` });
    const remove = button("Delete", () => discard(entry).finally(() => show(`undo-${id}`)), {});
    const label = (text: string): void => {
      open.ariaLabel = `Open ${text}`;
      duplicate.ariaLabel = `Duplicate ${text}`;
      remove.ariaLabel = `Delete ${text}`;
    };
    name.onchange = () => {
      entry.name = name.value.trim() || entry.name;
      showText(name, entry.name);
      label(entry.name);
      session.rename(id, entry.name);
      act(storeNames);
    };
    label(entry.name);
    const paint = (url: unknown): unknown => url && open.style.setProperty("background-image", `url("${url}")`);
    readThumbnail(id)
      .then(paint)
      .then(() => isOpen && updateThumbnail().then(paint));
    return make("li", {}, open, name, make("div", {}, duplicate, remove));
  };
  let deletedWhileOpen = "";
  const discard = async (entry: Entry): Promise<void> => {
    if (entry.id === session.entry.id) {
      await stored(entry);
      session.abandon();
      await session.openLatest();
      deletedWhileOpen = entry.id;
    }
    await deleteScene(entry.id);
  };
  const deletedCard = ({ id, name }: Entry): HTMLElement => {
    const restore = async (): Promise<void> => {
      await restoreScene(id);
      if (id === deletedWhileOpen) await session.openListed(id);
      await show(`open-${id}`);
    };
    const undo = button("Undo", restore, { id: `undo-${id}`, className: "", ariaLabel: `Undo deleting ${name}` });
    const now = button("Erase now", () => erase(id).then(() => show("new")), { ariaLabel: `Erase now: ${name}` });
    return make("li", { className: "deleted" }, make("p", {}, `Deleted "${name}"`), undo, now);
  };

  byId("open-scenes").onclick = () => {
    // Here, where a browser's question about it makes sense.
    askToPersist().then((isKept) => Object.assign(byId("erasure-note"), { hidden: isKept }));
    act(() => show().then(() => dialog.showModal()));
  };
  byId("new").onclick = () => act(async () => (await session.openNew(newScene(), "Untitled", true)) && dialog.close());
}
