import { renderToString } from "react-dom/server";
import { page } from "./page.jsx";

console.log(renderToString(page()));
