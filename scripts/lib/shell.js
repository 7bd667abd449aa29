import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const stages = [{ name: "Setting up", startMs: 0 }];

export function announce(step) {
  stages.push({ name: step, startMs: performance.now() });
  console.error(`\n▸ ${step}`);
}

/** How long each announced step has taken, and then all of them. */
export function stageTimes() {
  const nowMs = performance.now();
  const times = stages.map(({ name, startMs }, at) => ({ name, ms: (stages[at + 1]?.startMs ?? nowMs) - startMs }));
  return [...times, { name: "In all", ms: nowMs }];
}

export function stop(message) {
  console.error(message);
  process.exit(1);
}

/** Runs a program with its output shown, and stops the script if it fails. */
export function run(program, args, options = {}) {
  const { status, error, stdout } = spawnSync(program, args, { cwd: ROOT, stdio: ["ignore", 2, 2], ...options });
  if (status !== 0) stop(`${program} ${args.join(" ")} failed${error ? `: ${error.message}` : "."}`);
  return stdout;
}

/** Starts a program beside what follows. Returns how to wait for it, which then shows its output and stops as `run` does. */
export function start(program, args) {
  const log = writeTemporary(`${program}.log`, "");
  const output = openSync(log, "a");
  const child = spawn(program, args, { cwd: ROOT, stdio: ["ignore", output, output] });
  const ended = once(child, "exit");
  process.on("exit", () => child.kill());
  return async () => {
    const [status] = await ended;
    console.error(readFileSync(log, "utf8"));
    if (status !== 0) stop(`${program} ${args.join(" ")} failed.`);
  };
}

/** What a program prints, or `undefined` if it is missing or fails. */
export function ask(program, args) {
  const { status, stdout } = spawnSync(program, args, { cwd: ROOT, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/** npm is a batch file on Windows, so its script is run by Node where npm has said which that is. */
export function npm(args, options) {
  const script = process.env.npm_execpath;
  if (script?.includes("npm-cli")) return run(process.execPath, [script, ...args], options);
  return run("npm", args, { shell: process.platform === "win32", ...options });
}

/** Runs a script from node_modules. */
export function runPackage(script, args, options) {
  return run(process.execPath, [join(ROOT, "node_modules", script), ...args], options);
}

export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  const files = names.flatMap((name) =>
    folders.map((folder) => join(folder, process.platform === "win32" ? `${name}.exe` : name)),
  );
  return files.find(existsSync);
}

export function prependPath(...folders) {
  process.env.PATH = [...folders, process.env.PATH].join(delimiter);
}

/** Writes a file under target/ and returns its path. */
export function writeTemporary(name, text) {
  const file = join(ROOT, "target", name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}
