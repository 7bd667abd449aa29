// The dialogs that take a scene away as code, a page, a link or a file.

import { byId, download, fillChoices, markChoice, setText } from "../common/dom.js";
import { fileIn, type Scene } from "../document/scene.js";
import { shaderWarning } from "../document/shader-state.js";
import { compiledOf } from "../document/shaders.js";
import { missingFiles, shownSlots } from "../document/shown.js";
import { Assets } from "../markup/assets.js";
import { toHtml, toReact } from "../markup/code.js";
import { markupOf } from "../markup/describe.js";
import { assetsOf } from "../markup/tag.js";
import { MAX_LENGTH, toFragment } from "../storage/link.js";
import type { Session } from "../storage/session.js";
import { followScene } from "./dialog.js";
import { embedOf } from "./embed.js";
import { toZip } from "./zip.js";

/** Where the clipboard is closed to us, the text is left selected for the user to copy. */
async function copy(box: HTMLInputElement | HTMLTextAreaElement, status: HTMLElement): Promise<void> {
  setText(status);
  box.select();
  try {
    await navigator.clipboard.writeText(box.value);
    setText(status, "Copied.");
  } catch {
    setText(status, "Selected. Copy it with your keyboard or menu.");
  }
}

function needsOf(scene: Scene, names: string[]): string {
  const files = ["the motefx folder", ...names];
  const idle = scene.layers.some((layer) => layer.effect === "shader" && !compiledOf(layer));
  const needs = `The page needs ${files.join(", ")} beside it. The zip has ${files.length > 1 ? "those" : "that"}, and a page that opens with a double click.`;
  const [missing] = missingFiles(scene);
  if (missing)
    return `${needs} "${missing.name.slice(0, 100)}" is not on this device, so it is left out, as it is in the preview.`;
  if (idle) return `${needs} A shader that is not running is left out, as it is in the preview.`;
  const hasDraft = scene.layers.some(({ draft }) => draft !== undefined);
  return hasDraft
    ? `${needs} The code in the editor has not compiled, so this has the last that did, as the preview does.`
    : needs;
}

export function setUpSharing(session: Session): void {
  const { store } = session;
  const code = byId<HTMLTextAreaElement>("code");
  const codeStatus = byId("code-status");
  let language = "HTML";
  const showCode = (): void => {
    markChoice(byId("language"), language);
    const { scene } = store;
    const assets = new Assets(scene);
    const markup = markupOf(scene, scene.trigger, assets);
    const embed = language === "Scene file" ? embedOf(scene, session.entry.name, assets) : undefined;
    const names = (embed?.assets ?? assetsOf(markup)).flatMap(({ name }) => name ?? []);
    setText(byId("code-needs"), needsOf(scene, embed ? [embed.name, ...names] : names));
    byId("code-scene").hidden = !embed;
    code.value = (language === "React" ? toReact : toHtml)(embed?.tag ?? markup);
    copy(code, codeStatus);
  };
  fillChoices(byId("language"), ["HTML", "React", "Scene file"], (chosen) => {
    language = chosen;
    showCode();
  });
  followScene(store, "code", showCode);
  onSave(byId("zip"), codeStatus, async () =>
    download(await toZip(store.scene, session.entry.name), "motefx-site.zip"),
  );

  const link = byId<HTMLInputElement>("link");
  const linkStatus = byId("link-status");
  followScene(store, "share", () => {
    const { scene } = store;
    const fragment = toFragment(scene);
    link.hidden = fragment.length > MAX_LENGTH;
    link.value = link.hidden ? "" : new URL(fragment, location.href).href;
    const isLocal = shownSlots(scene).some((slot) => fileIn(scene, slot));
    const local = `A link cannot carry a ${isLocal ? "picture" : "sound"} from your device, so others will not have it. Save the scene as a file to send both.`;
    const carried = link.hidden
      ? "This scene is too long for a link. Save it as a file."
      : isLocal || scene.sound
        ? local
        : "";
    setText(byId("link-warning"), `${carried} ${shaderWarning(scene)}`.trim());
    if (link.hidden) setText(linkStatus);
    else copy(link, linkStatus);
  });
  onSave(byId("save"), linkStatus, () => session.saveAsFile(false));
  byId("open-file").onclick = () => {
    byId<HTMLDialogElement>("share-dialog").close();
    byId("file").click();
  };
}

/** A second click while the first is at work saves nothing more. */
function onSave(button: HTMLElement, status: HTMLElement, save: () => Promise<void>): void {
  button.onclick = async () => {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    setText(status, "Packing…");
    const outcome = await save().then(
      () => "Saved.",
      (error: Error) => `It could not be saved. ${error.message}`,
    );
    setText(status, outcome);
    button.ariaDisabled = null;
  };
}
