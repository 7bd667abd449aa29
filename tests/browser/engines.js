// Playwright drives only its own builds of Firefox and WebKit, so the system's are started here and report back.

import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findOtherEngines } from "../../scripts/lib/browsers.js";
import { serve } from "../../scripts/lib/serve.js";
import { expect, screenshot, test } from "./fixtures.js";
import { RESPONSE_MS, stretchTimeouts } from "./timeouts.js";

const programs = findOtherEngines();

const FIREFOX_PREFERENCES = {
  "webgl.force-enabled": true,
  "browser.aboutwelcome.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  // Firefox still reaches loopback, but looks up none of its own services.
  "network.dns.disabled": true,
};

const WEBKIT_ENV = {
  WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1",
  // WebKitGTK 2.50 paints CSS filters with GL, and that races with WebGL on any page that has both. Now and then a
  // filtered box stays blank, or a frame is upside down. WebGL and compositing still use GL with this set.
  WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1",
};

/** Starts a program on a virtual display, and returns how to end it. */
function onDisplay(program, args, home) {
  mkdirSync(home, { recursive: true });
  const env = { ...process.env, HOME: home, ...WEBKIT_ENV };
  const noting = ["sh", "-c", 'echo "$DISPLAY" > "$HOME/display"; exec "$@"', "sh", program, ...args];
  const screen = `-screen 0 1280x1024x24 -fbdir ${home}`;
  const child = spawn("xvfb-run", ["-a", "-f", join(home, ".Xauthority"), "-s", screen, ...noting], {
    detached: true,
    stdio: "ignore",
    env,
  });
  return () => process.kill(-child.pid);
}

const launchers = {
  async chromium(url, _home, page) {
    // A whole Chromium gives a page this by default, and the headless shell does not.
    await page.context().grantPermissions(["clipboard-write"]);
    await page.goto(url);
    return () => {};
  },

  async firefox(url, home) {
    mkdirSync(home, { recursive: true });
    const lines = Object.entries(FIREFOX_PREFERENCES).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`);
    writeFileSync(join(home, "user.js"), lines.join("\n"));
    return onDisplay(programs.firefox, ["--no-remote", "--profile", home, url], home);
  },

  async webkit(url, home) {
    const spare = await serve({});
    spare.close();
    const stop = onDisplay(programs.webkit, [`--port=${new URL(spare.origin).port}`], home);
    const post = async (path, body) =>
      (await fetch(spare.origin + path, { method: "POST", body: JSON.stringify(body) })).json();
    try {
      await expect(() => fetch(`${spare.origin}/status`)).toPass({ timeout: 60_000 });
      const { value } = await post("/session", { capabilities: { alwaysMatch: { pageLoadStrategy: "none" } } });
      await post(`/session/${value.sessionId}/url`, { url });
    } catch (error) {
      stop();
      throw error;
    }
    return stop;
  },
};

/** Xvfb keeps its screen in a file: a header, a table of colours, and then blue, green, red and a spare byte. */
function readDisplay(home) {
  const file = readFileSync(join(home, "Xvfb_screen0"));
  const [headerBytes, width, height, colors] = [0, 16, 20, 76].map((at) => file.readUInt32BE(at));
  const data = file.subarray(headerBytes + colors * 12);
  for (let at = 0; at < data.length; at += 4) {
    const blue = data[at];
    data[at] = data[at + 2];
    data[at + 2] = blue;
    data[at + 3] = 255;
  }
  return { width, height, data };
}

function runOnDisplay(home, program, ...args) {
  const env = { ...process.env, HOME: home, DISPLAY: readFileSync(join(home, "display"), "utf8").trim() };
  return execFileSync(program, args, { env: { ...env, XAUTHORITY: join(home, ".Xauthority") }, encoding: "utf8" });
}

/** What a user sees and does. */
function userOf(engine, page, home) {
  if (engine in programs) {
    return {
      screen: async () => readDisplay(home()),
      click: async (x, y) => runOnDisplay(home(), "xdotool", "mousemove", `${x}`, `${y}`, "click", "1"),
      paste: async () => runOnDisplay(home(), "xclip", "-o", "-selection", "clipboard"),
    };
  }
  const paste = async () => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    return page.evaluate(() => navigator.clipboard.readText());
  };
  return { screen: () => screenshot(page), click: (x, y) => page.mouse.click(x, y), paste };
}

/**
 * A test for each engine. `check` is given `run(script)`, which opens a page with that module and resolves with what
 * it reports; `visit(url, look)`, which shows any page until `look` is done; and `screen`, `click` and `paste`.
 */
export function inEveryEngine(title, check) {
  for (const [engine, launch] of Object.entries(launchers)) {
    test(`${title} in ${engine}`, async ({ page, server }, testInfo) => {
      test.skip(engine in programs && !programs[engine], `${engine} is not installed.`);
      let [home, visits] = ["", 0];
      const visit = async (url, look) => {
        home = testInfo.outputPath(`home-${visits++}`);
        const stop = await launch(url, home, page);
        await look().finally(stop);
      };
      const run = async (script) => {
        let report;
        const head = '<!doctype html><meta charset="utf-8"><script src="/in-page/spy.js"></script>';
        const patience = `<script>(${stretchTimeouts})(${RESPONSE_MS})</script>`;
        server.routes.set("/", { body: `${head}${patience}<script type="module" src="${script}"></script>` });
        server.routes.set("/report", (request) => {
          report = JSON.parse(new URL(request.url, server.origin).searchParams.get("json"));
          return {};
        });
        await visit(`${server.origin}/`, () => expect.poll(() => report, { timeout: 160_000 }).toBeDefined());
        return report;
      };
      await check({ run, server, visit, ...userOf(engine, page, () => home) });
    });
  }
}
