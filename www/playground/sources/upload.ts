import { byId, takesText } from "../common/dom.js";
import { say } from "../common/messages.js";
import type { Slot } from "../document/scene.js";

/** Where files were given: in a slot, for the end of the strip, or as the sound. */
export type Target = Slot | "end" | "sound";

function targetAt(element: EventTarget | null): Target | undefined {
  const name = (element as Partial<Element> | null)?.closest?.<HTMLElement>("[data-slot]")?.dataset.slot;
  return name && /^\d/.test(name) ? Number(name) : (name as Target | undefined);
}

/** The zone shows only during a drag and takes no pointer, so no event is ever aimed at it. */
function clipZoneAt({ clientX, clientY, target }: DragEvent): Element | undefined {
  const zone = byId("clip-zone");
  const { left, top, right, bottom } = zone.getBoundingClientRect();
  const isInside = clientX > left && clientX < right && clientY > top && clientY < bottom;
  return isInside && byId("frame").contains(target as Node) ? zone : undefined;
}

/** Calls `receive` with the files that are picked, dropped anywhere on the page or pasted, and where that was. */
export function onFiles(receive: (files: File[], target?: Target) => void): void {
  for (const picker of document.querySelectorAll<HTMLInputElement>("[type=file]")) {
    picker.onchange = () => {
      if (picker.files?.length) receive([...picker.files], targetAt(picker));
      // So that the same file can be picked again.
      picker.value = "";
    };
    // They may have been picked before the script arrived.
    picker.onchange(new Event("change"));
  }

  const highlight = (isOver: boolean): boolean => document.body.classList.toggle("dropping", isOver);
  document.ondragover = (event) => {
    event.preventDefault();
    highlight(!!event.dataTransfer?.types.includes("Files"));
  };
  document.ondragleave = () => highlight(false);
  document.ondrop = (event) => {
    highlight(false);
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length && takesText(event.target)) return;
    // The browser would leave the page to open what was dropped.
    event.preventDefault();
    if (files.length) receive(files, targetAt(clipZoneAt(event) ?? event.target));
    else if (event.dataTransfer?.types.some((type) => type.startsWith("text/")))
      say("input", "That was a link or text, not a file. Save the picture first, or copy and paste it.");
  };
  document.addEventListener("paste", (event) => {
    const { files = [], types = [] } = event.clipboardData ?? {};
    // Text that is copied from a document often comes with a picture of itself.
    if (!files.length || (takesText(event.target) && types.includes("text/plain"))) return;
    event.preventDefault();
    receive([...files]);
  });
}
