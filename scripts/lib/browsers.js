// Finds the browsers that the checks drive, and installs them where that needs no questions: Debian, as root.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { announce, ask, findProgram, run, stop } from "./shell.js";

const isRoot = process.getuid?.() === 0;

const COMMON_ARGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-dev-shm-usage",
  ...(isRoot ? ["--no-sandbox"] : []),
];

/** Chromium's own software renderer gives every machine the same pixels. */
export const CHROMIUM_ARGS = [...COMMON_ARGS, "--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

/** For the tests. ANGLE would otherwise compile each program twice, once ahead of its first draw. */
export const SWIFTSHADER = {
  args: [...CHROMIUM_ARGS, "--disable-angle-features=warmUpPipelineCacheAtLink,supportsGraphicsPipelineLibrary"],
};

/** Mesa's software renderer fills pixels faster than SwiftShader, and keeps compiled shaders on disk. */
export const LLVMPIPE = {
  args: [
    ...COMMON_ARGS,
    ...["--use-gl=angle", "--use-angle=gl-egl", "--enable-gpu", "--ignore-gpu-blocklist"],
    // As on SwiftShader, a program is then ready when it is linked, which tests that step through frames count on.
    "--disable-gl-extensions=GL_KHR_parallel_shader_compile",
  ],
  env: {
    LIBGL_ALWAYS_SOFTWARE: "1",
    // It would filter textures of bytes in 8 bits, more coarsely than a GPU does.
    GALLIVM_PERF: "no_aos_sampling",
    // The tests' workers already fill the cores.
    LP_NUM_THREADS: "0",
  },
};

export function findChromium() {
  const installed = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    ...["PROGRAMFILES", "LOCALAPPDATA"].map((name) =>
      join(process.env[name] ?? "", "Google/Chrome/Application/chrome.exe"),
    ),
  ];
  return (
    process.env.CHROME_BIN ?? findProgram("chromium", "google-chrome", "chromium-browser") ?? installed.find(existsSync)
  );
}

/** The same engine with no window of its own to set up, which saves about a second for each page. */
export function findLightChromium() {
  return process.env.CHROME_BIN ?? findProgram("chromium-headless-shell") ?? findChromium();
}

export function findChromedriver() {
  return process.env.CHROMEDRIVER ?? findProgram("chromedriver");
}

/** Returns whether the packages could be installed here. */
export function installDebianPackages(packages) {
  if (!isRoot || !existsSync("/etc/debian_version")) return false;
  announce(`Installing ${packages.join(", ")}`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  run("apt-get", ["update", "-qq"], { env });
  run("apt-get", ["install", "-y", "-q", "--no-install-recommends", ...packages], { env });
  return true;
}

export function setUpChromium() {
  const isThere = () => findChromium() && findChromedriver();
  if (!isThere() || (!process.env.CHROME_BIN && findLightChromium() === findChromium()))
    installDebianPackages(["chromium", "chromium-driver", "chromium-headless-shell", "fonts-dejavu-core"]);
  if (!isThere())
    stop("Install Chrome or Chromium and its chromedriver, and put them on PATH or in CHROME_BIN and CHROMEDRIVER.");
}

/** For pictures and times. The tests' other settings of Mesa would slow it down. */
export const RENDERERS = {
  swiftshader: { args: CHROMIUM_ARGS },
  llvmpipe: {
    args: [...LLVMPIPE.args.filter((arg) => !arg.includes("parallel_shader_compile")), "--disable-gpu-compositing"],
    env: { LIBGL_ALWAYS_SOFTWARE: "1" },
  },
};

/** `renderer` is a key of `RENDERERS`. */
export async function launchChromium(renderer = "swiftshader", { args = [], env } = {}) {
  const { chromium } = await import("@playwright/test");
  const own = RENDERERS[renderer];
  return chromium.launch({
    executablePath: findChromium(),
    args: [...own.args, ...args],
    env: { ...process.env, ...own.env, ...env },
  });
}

/** Firefox and WebKit give WebGL2 only in a window, so they run on a virtual display. */
export function findOtherEngines() {
  const display = ["xvfb-run", "xdotool", "xclip"].every((program) => findProgram(program));
  return {
    firefox: display && findProgram("firefox-esr", "firefox"),
    webkit: display && findProgram("WebKitWebDriver"),
  };
}

export function hasMesa() {
  return !!ask("/sbin/ldconfig", ["-p"])?.includes("libEGL_mesa");
}

/** The native tests draw through EGL with no window, which Mesa's software renderer can do on any Linux machine. */
export function setUpNativeGl() {
  if (process.platform !== "linux" || hasMesa()) return;
  if (!installDebianPackages(["libegl1", "libgles2", "libgl1-mesa-dri"]))
    console.error("The native tests need EGL. If they find none, install Mesa.");
}

/** Other systems come with one. */
export function setUpEmojiFont() {
  if (process.platform !== "linux" || ask("fc-list", [":color=true:charset=1f389"])) return;
  if (!installDebianPackages(["fontconfig", "fonts-dejavu-core", "fonts-noto-color-emoji"]))
    stop("The checks need a font with emoji in colour. Install Noto Color Emoji.");
}

export function setUpFfmpeg() {
  if (findProgram("ffprobe") || installDebianPackages(["ffmpeg"])) return;
  // The command's tests cannot be skipped.
  if (process.env.CI || process.platform === "linux") stop("The checks need ffmpeg. Install it.");
  console.error("Install ffmpeg to run the export checks. They will be skipped.");
}

export function setUpOtherEngines() {
  const areThere = () => Object.values(findOtherEngines()).every(Boolean);
  const graphics = ["xvfb", "xauth", "xdotool", "xclip", "libgl1-mesa-dri", "libegl1", "libgl1", "libgles2", "libpci3"];
  if (!areThere()) installDebianPackages(["firefox-esr", "webkit2gtk-driver", ...graphics]);
  if (areThere()) return;
  const advice =
    "The Firefox and WebKit checks need Linux with firefox-esr, webkit2gtk-driver, xvfb, xdotool and xclip.";
  if (process.env.CI) stop(advice);
  console.error(`${advice} They will be skipped.`);
}
