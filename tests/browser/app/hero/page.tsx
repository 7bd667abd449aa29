import { StrictMode } from "react";
import { Hero } from "./hero.js";

export function Page() {
  return (
    <StrictMode>
      <Hero />
      <p>The rest of the page</p>
    </StrictMode>
  );
}
