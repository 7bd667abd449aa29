import { CHROMIUM_ARGS, findChromium } from "./scripts/lib/browsers.js";

export default {
  // The unit tests start no browser. Playwright runs them since it reads TypeScript.
  projects: ["unit", "browser"].map((name) => ({ name, testDir: `tests/${name}` })),
  testMatch: "*.spec.js",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  workers: 2,
  forbidOnly: !!process.env.CI,
  reporter: "list",
  use: {
    viewport: { width: 1000, height: 800 },
    launchOptions: { executablePath: findChromium(), args: CHROMIUM_ARGS },
  },
};
