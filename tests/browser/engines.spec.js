import { inEveryEngine } from "./engines.js";
import { expect, png } from "./fixtures.js";
import { clip, hasFfmpeg } from "./media.js";

inEveryEngine("the compact suite passes", async ({ run, server }) => {
  server.routes.set("/lines.png", { body: png(1730, 1000, (x) => Array(3).fill(x % 6 < 3 ? 255 : 0)) });
  server.routes.set("/square.svg", {
    body: '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><path d="M0 0h4v4H0z"/></svg>',
  });
  for (const kind of hasFfmpeg ? ["gif", "png"] : []) server.routes.set(`/steps.${kind}`, { body: clip(kind) });
  const report = await run("/in-page/compact.js");
  expect(Object.entries(report).filter(([, faults]) => faults.length)).toEqual([]);
});
