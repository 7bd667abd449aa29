import { createRoot } from "react-dom/client";
import Hero from "./hero.js";

const root = createRoot(document.getElementById("root") as HTMLElement);
root.render(<Hero startsDark={matchMedia("(prefers-color-scheme: dark)").matches} />);
