import { setText } from "../common/dom.js";
import { type Picture, type Step, shownWords } from "../document/scene.js";
import { uploadOf } from "../document/uploads.js";
import { thumbnailOf } from "../storage/files.js";

export function showThumbnail(element: HTMLElement, picture: Picture | null): void {
  const key = JSON.stringify(picture);
  if (element.dataset.key === key) return;
  element.dataset.key = key;
  element.style.backgroundImage = "";
  if (!picture) return;
  thumbnailOf(picture).then((url) => {
    if (url && element.dataset.key === key) element.style.backgroundImage = `url("${url}")`;
  });
}

export function showStep(element: HTMLElement, step: Step): void {
  const words = shownWords(step);
  showThumbnail(element, words ? null : step.picture);
  const isMissing = step.picture.kind === "file" && !uploadOf(step.picture.id);
  setText(element, words?.text.slice(0, 40) ?? (isMissing ? "Missing" : ""));
}
