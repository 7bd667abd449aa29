// Runs the manual's snippets, and copies their code. The build has written everything else on the page.

import "./style.css";

const COPIED_MS = 2000;

function run(frame: HTMLElement): void {
  const page = document.createElement("iframe");
  page.src = frame.dataset.src ?? "";
  page.title = "The snippet, running";
  frame.replaceChildren(page);
}

/** Each snippet has a WebGL context of its own, and browsers allow only a few. So only those in view exist. */
function followView(entries: IntersectionObserverEntry[]): void {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting) run(target as HTMLElement);
    else target.replaceChildren();
  }
}

async function copy(button: HTMLElement, code: HTMLElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    // A page that is not served securely has no clipboard.
    getSelection()?.selectAllChildren(code);
    button.textContent = "Selected";
  }
  setTimeout(() => button.replaceChildren("Copy"), COPIED_MS);
}

const observer = new IntersectionObserver(followView, { rootMargin: "100px" });
for (const result of document.querySelectorAll(".result")) {
  const frame = result.querySelector(".frame") as HTMLElement;
  observer.observe(frame);
  result.querySelector(".run")?.addEventListener("click", () => run(frame));
}

for (const block of document.querySelectorAll(".block")) {
  const button = block.querySelector(".copy") as HTMLElement;
  button.addEventListener("click", () => copy(button, block.querySelector("code") as HTMLElement));
}

const contents = document.getElementById("pages") as HTMLElement;
// On a phone, the list would go on covering the section that was chosen in it.
addEventListener("hashchange", () => contents.togglePopover(false));
contents.querySelector("[aria-current]")?.parentElement?.scrollIntoView({ block: "nearest" });
