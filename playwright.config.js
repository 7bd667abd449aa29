import { CHROMIUM_ARGS, findChromium, findLightChromium } from "./scripts/lib/browsers.js";

const launching = (executablePath, ...args) => ({
  launchOptions: { executablePath, args: [...CHROMIUM_ARGS, ...args] },
});
/** These judge what reaches the screen or the clipboard, so they get the whole browser, compositing as on a GPU. */
const COMPOSITED = /\/(at-rest|engines|host-page|layout|pictures|take-away-engines)\.spec\.js$/;

export default {
  projects: [
    // The unit tests start no browser. Playwright runs them since it reads TypeScript.
    { name: "unit", testDir: "tests/unit" },
    // These long tests go first, so that neither worker is left alone with one at the end.
    { name: "screen", testDir: "tests/browser", testMatch: COMPOSITED, use: launching(findChromium()) },
    // On a software renderer, compositing without it saves seconds for each page.
    {
      name: "browser",
      testDir: "tests/browser",
      testIgnore: COMPOSITED,
      use: launching(findLightChromium(), "--disable-gpu-compositing"),
    },
  ],
  testMatch: "*.spec.js",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  workers: 2,
  forbidOnly: !!process.env.CI,
  reporter: [["list"], ["./scripts/lib/timings.js"]],
  use: { viewport: { width: 1000, height: 800 } },
};
