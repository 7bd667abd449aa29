// Playwright drives only its own builds of Firefox and WebKit, so the system's are started here and report back.

import { spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findOtherEngines } from "../../scripts/lib/browsers.js";
import { serve } from "../../scripts/lib/serve.js";
import { expect, png, test } from "./fixtures.js";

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

/** Starts a program on a virtual display, and returns how to end it. */
function onDisplay(program, args, home) {
  mkdirSync(home, { recursive: true });
  const env = { ...process.env, HOME: home, WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1" };
  const child = spawn("xvfb-run", ["-a", "-s", "-screen 0 1280x1024x24", program, ...args], {
    detached: true,
    stdio: "ignore",
    env,
  });
  return () => process.kill(-child.pid);
}

const launchers = {
  async chromium(url, _home, page) {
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

for (const [engine, launch] of Object.entries(launchers)) {
  test(`the compact suite passes in ${engine}`, async ({ page, server }, testInfo) => {
    test.skip(engine in programs && !programs[engine], `${engine} is not installed.`);
    let report;
    server.routes.set("/", {
      body: '<!doctype html><script src="/in-page/spy.js"></script><script type="module" src="/in-page/compact.js"></script>',
    });
    server.routes.set("/lines.png", { body: png(1730, 1000, (x) => Array(3).fill(x % 6 < 3 ? 255 : 0)) });
    server.routes.set("/square.svg", {
      body: '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><path d="M0 0h4v4H0z"/></svg>',
    });
    server.routes.set("/report", (request) => {
      report = JSON.parse(new URL(request.url, server.origin).searchParams.get("json"));
      return {};
    });
    const stop = await launch(`${server.origin}/`, testInfo.outputPath("home"), page);
    try {
      await expect.poll(() => report, { timeout: 150_000 }).toBeDefined();
    } finally {
      stop();
    }
    expect(Object.entries(report).filter(([, faults]) => faults.length)).toEqual([]);
  });
}
