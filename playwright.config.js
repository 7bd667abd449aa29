import { findLightChromium, hasMesa, LLVMPIPE, SWIFTSHADER } from "./scripts/lib/browsers.js";

const launching = ({ args, env }, ...more) => ({
  launchOptions: { executablePath: findLightChromium(), args: [...args, ...more], env: { ...process.env, ...env } },
});
/** A long run also shows that the tests pass on what a machine without Mesa has. */
const renderer = hasMesa() && !process.env.MOTEFX_TEST_ALL ? LLVMPIPE : SWIFTSHADER;
/** These judge what reaches the screen or the clipboard, so pages are composited as on a GPU. */
const COMPOSITED = /\/(at-rest|engines|host-page|layout|pictures|take-away-engines)\.spec\.js$/;
/** The tag of a test whose limits hold for SwiftShader's pixels alone. */
const EXACT = /@swiftshader/;
const testDir = "tests/browser";

export default {
  projects: [
    // The unit tests start no browser. Playwright runs them since it reads TypeScript.
    { name: "unit", testDir: "tests/unit" },
    // The long tests go first. Each worker of a project starts a browser, so the small projects have fewer.
    { name: "swiftshader", testDir, grep: EXACT, workers: 1, use: launching(SWIFTSHADER) },
    { name: "screen", testDir, testMatch: COMPOSITED, grepInvert: EXACT, workers: 2, use: launching(renderer) },
    // On a software renderer, compositing without it saves seconds for each page.
    {
      name: "browser",
      testDir,
      testIgnore: COMPOSITED,
      grepInvert: EXACT,
      use: launching(renderer, "--disable-gpu-compositing"),
    },
  ],
  testMatch: "*.spec.js",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  // One more than the cores of a small machine, since tests also wait.
  workers: 3,
  fullyParallel: true,
  forbidOnly: !!process.env.CI,
  reporter: [["list"], ["./scripts/lib/timings.js"]],
  use: { viewport: { width: 1000, height: 800 } },
};
