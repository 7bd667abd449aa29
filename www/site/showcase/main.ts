import { burst, dissolve } from "motefx";

const items = [...document.querySelectorAll("li")];

for (const item of items) {
  item.querySelector("button")?.addEventListener("click", async () => {
    await dissolve(item);
    if (items.every(({ style }) => style.visibility)) burst(item.parentElement as HTMLElement);
  });
}

document.getElementById("again")?.addEventListener("click", () => {
  for (const item of items) if (item.style.visibility) dissolve(item, { reverse: true });
});
