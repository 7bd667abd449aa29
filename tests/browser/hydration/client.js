import { hydrateRoot } from "react-dom/client";
import { page } from "./page.jsx";

window.heard = [];

/** Hydration waits for `until`. */
export async function hydrate(until) {
  const gate = {};
  gate.promise = until?.then(() => delete gate.promise);
  hydrateRoot(document.querySelector("main"), page(gate));
}
