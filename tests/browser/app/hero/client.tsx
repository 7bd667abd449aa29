import { createRoot, hydrateRoot } from "react-dom/client";
import { Page } from "./page.js";

const root = document.getElementById("root") as HTMLElement;
if (root.firstChild) hydrateRoot(root, <Page />);
else createRoot(root).render(<Page />);
