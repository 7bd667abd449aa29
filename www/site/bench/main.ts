import { byId, make } from "../../playground/common/dom.js";
import { BASICS } from "./basics.js";
import { measureBusyPage } from "./busy.js";
import { type Cost, measureCosts } from "./costs.js";
import { releaseFrames, takeOverFrames } from "./harness/frames.js";
import type { Figure } from "./harness/side.js";
import { LOOKS } from "./looks.js";
import { measurePlay } from "./play.js";
import type { Result, Rows } from "./result.js";
import { runStartup } from "./startup.js";
import { countWork, type Work } from "./work.js";

const ROWS = { ...LOOKS, ...BASICS };

function rendererName(): string {
  const gl = document.createElement("canvas").getContext("webgl2");
  const info = gl?.getExtension("WEBGL_debug_renderer_info");
  return gl?.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER) ?? "no WebGL2";
}

function show({ work, peer, ours, theirs, screenshots, note }: Result): void {
  const side = (name: string, { ms, low, high }: Figure, screenshot?: string): HTMLElement => {
    const bar = make("div", { className: "bar" });
    bar.style.width = `${(100 * ms) / Math.max(ours.ms, theirs.ms)}%`;
    const label = make("span", {}, `${name}: ${ms.toFixed(2)} ms (${low.toFixed(2)} to ${high.toFixed(2)})`);
    return make(
      "div",
      { className: "side" },
      screenshot ? make("img", { src: screenshot, alt: `What ${name} drew` }) : "",
      label,
      bar,
    );
  };
  const heading = make("h2", {}, `${work}: ${(theirs.ms / ours.ms).toFixed(2)}x`);
  byId("results").append(
    make("section", {}, heading, side("motefx", ours, screenshots[0]), side(peer, theirs, screenshots[1]), note ?? ""),
  );
}

async function runBenchmark(names: string[] = Object.keys(ROWS)): Promise<{ renderer: string; results: Result[] }> {
  const unknown = names.find((name) => !Object.hasOwn(ROWS, name));
  if (unknown) throw new Error(`There is no row called ${unknown}. The rows are ${Object.keys(ROWS).join(", ")}.`);
  const renderer = rendererName();
  const results: Result[] = [];
  byId("results").replaceChildren();
  takeOverFrames();
  try {
    for (const name of names) {
      byId("status").textContent = `Running ${name} on ${renderer}`;
      const measure = ROWS[name] as Rows[string];
      for (const result of await measure()) {
        show(result);
        results.push(result);
      }
    }
  } finally {
    releaseFrames();
  }
  byId("status").textContent = `Measured on ${renderer}`;
  return { renderer, results };
}

async function runCosts(): Promise<Cost[]> {
  const costs = await measureCosts();
  for (const { work, amount, unit } of costs)
    byId("results").append(make("h2", {}, `${work}: ${amount.toFixed(0)} ${unit}`));
  return costs;
}

function runWork(names?: string[]): Promise<Work[]> {
  takeOverFrames();
  return countWork(names).finally(releaseFrames);
}

const query = new URLSearchParams(location.search);
const library = query.get("startup");
if (library && frameElement) runStartup(library, Number(query.get("count")));

const button = byId<HTMLButtonElement>("run");
button.onclick = async () => {
  button.disabled = true;
  await runBenchmark()
    .then(runCosts)
    .catch((error) => {
      byId("status").textContent = `The benchmark stopped: ${error}`;
    });
  button.disabled = false;
};
// `npm run bench` calls these.
Object.assign(window, { runBenchmark, runCosts, runWork, measureBusyPage, measurePlay });
