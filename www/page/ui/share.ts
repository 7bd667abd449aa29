// The dialogs that take a scene away as code, a site, a link or a file.

import { byId, download, fillChoices, markChoice } from "../dom.js";
import type { Store } from "../scene/store.js";
import { pictureName, shaderName, toHtml, toReact } from "../share/code.js";
import { saveFile, shareLink } from "../share/keep.js";

/** Where the clipboard is closed to us, the text is left selected for the user to copy. */
async function copy(box: HTMLInputElement | HTMLTextAreaElement, status: HTMLElement): Promise<void> {
  box.select();
  try {
    await navigator.clipboard.writeText(box.value);
    status.textContent = "Copied.";
  } catch {
    status.textContent = "Selected. Copy it with your keyboard or menu.";
  }
}

export function setUpSharing(store: Store): void {
  const [code, codeStatus] = [byId<HTMLTextAreaElement>("code"), byId("code-status")];
  const showCode = (language: string): void => {
    markChoice(byId("language"), language);
    code.value = (language === "HTML" ? toHtml : toReact)(store.scene);
    copy(code, codeStatus);
  };
  fillChoices(byId("language"), ["HTML", "React"], showCode);
  byId("open-code").onclick = () => {
    const { scene } = store;
    const files = [
      "the motefx folder",
      pictureName(scene),
      ...scene.layers.map((layer) => shaderName(scene, layer)),
    ].filter(Boolean);
    byId("code-needs").textContent = `The page needs ${files.join(", ")} beside it. The zip has everything.`;
    byId<HTMLDialogElement>("code-dialog").showModal();
    showCode("HTML");
  };
  byId("zip").onclick = async () => {
    try {
      download(await (await import("../share/zip.js")).toZip(store.scene), "motefx-site.zip");
    } catch (error) {
      codeStatus.textContent = `The zip could not be made. ${(error as Error).message}`;
    }
  };

  const link = byId<HTMLInputElement>("link");
  byId("open-share").onclick = async () => {
    const { url, warning } = await shareLink(store);
    link.value = url;
    byId("link-warning").textContent = warning;
    byId<HTMLDialogElement>("share-dialog").showModal();
    copy(link, byId("link-status"));
  };
  byId("save").onclick = () => saveFile(store);
  byId("open-file").onclick = () => {
    byId<HTMLDialogElement>("share-dialog").close();
    byId("file").click();
  };
}
