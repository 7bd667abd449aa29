import { byId, say } from "../dom.js";

/** Calls `receive` with the first, and all, of the files that are picked, dropped anywhere on the page, or pasted. */
export function onFile(receive: (file: File, all: File[]) => void): void {
  const picker = byId<HTMLInputElement>("file");
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (file) receive(file, [...(picker.files ?? [])]);
    // So that the same file can be picked again.
    picker.value = "";
  };

  const highlight = (isOver: boolean): boolean => document.body.classList.toggle("dropping", isOver);
  document.ondragover = (event) => {
    event.preventDefault();
    highlight(true);
  };
  document.ondragleave = () => highlight(false);
  document.ondrop = (event) => {
    // The browser would leave the page to open what was dropped.
    event.preventDefault();
    highlight(false);
    const file = event.dataTransfer?.files[0];
    if (file) receive(file, [...(event.dataTransfer?.files ?? [])]);
    else say("That was a link or text, not a file. Save the picture first, or copy and paste it.");
  };
  document.addEventListener("paste", (event) => {
    const file = event.clipboardData?.files[0];
    if (!file) return;
    event.preventDefault();
    receive(file, [file]);
  });
}
