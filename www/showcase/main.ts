import { dissolve } from "motefx";

const items = [...document.querySelectorAll("li")];

for (const item of items) item.querySelector("button")?.addEventListener("click", () => dissolve(item));

document.getElementById("again")?.addEventListener("click", () => {
  for (const item of items) if (item.style.visibility) dissolve(item, { reverse: true });
});
