// What tags cost a page that keeps changing. A page cannot read its thread's time, so only `npm run bench` has these.

import type { MoteFxElement } from "motefx";
import { make } from "../../playground/common/dom.js";
import { addScroller, type Cost, nextFrame } from "./costs.js";
import { loadPicture } from "./harness/side.js";

/** What `npm run bench` does for the page. */
export interface Driver {
  /** The processor time that the main thread has used so far. */
  threadMs(): Promise<number>;
  /** Bytes allocated since the last call, garbage included. */
  allocated(): Promise<number>;
  moveMouse(x: number, y: number): Promise<void>;
  type(text: string): Promise<void>;
}

type Activity = () => Promise<unknown>;

const WINDOW_MS = 6000;
const STILL = { effect: "haze", amplitude: "0" };

const sleep = (ms: number): Promise<void> => new Promise((resume) => setTimeout(resume, ms));

/** With no attributes it is a plain box, as a control. */
function wrap(attributes: Record<string, string> | undefined, ...children: Node[]): HTMLElement {
  const element = document.createElement(attributes ? "mote-fx" : "div");
  for (const [name, value] of Object.entries(attributes ?? {})) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function repeat(intervalMs: number, change: () => void): Activity {
  return async () => {
    const timer = setInterval(change, intervalMs);
    await sleep(WINDOW_MS);
    clearInterval(timer);
  };
}

/** A software renderer paints an SVG so slowly that the page without tags would have far fewer frames. */
async function bitmapUrl(): Promise<string> {
  const canvas = await loadPicture(300, 200);
  return canvas.toDataURL();
}

function addPictures(page: HTMLElement, src: string, count: number, isTag: boolean): void {
  const pictures = Array.from({ length: count }, () => make("img", { src, width: 48, height: 32 }));
  const grid = make("div", {}, ...pictures.map((picture) => wrap(isTag ? STILL : undefined, picture)));
  grid.style.cssText = "display:flex;flex-wrap:wrap;width:1000px";
  page.append(grid);
}

function addChat(page: HTMLElement): Activity {
  const chat = page.appendChild(make("ul"));
  return repeat(1000 / 60, () => {
    chat.append(make("li", {}, `Message ${performance.now()}`));
    if (chat.children.length > 10) chat.firstChild?.remove();
  });
}

function addCard(page: HTMLElement, isTag: boolean): { number: HTMLElement; field: HTMLElement } {
  const number = make("b", {}, "0");
  const field = make("input");
  const cells = Array.from({ length: 198 }, (_, index) => make("span", {}, `Cell ${index} `));
  page.append(wrap(isTag ? { ...STILL, capture: "" } : undefined, number, field, ...cells));
  return { number, field };
}

export async function measureBusyPage(driver: Driver): Promise<Cost[]> {
  const page = addScroller();
  const src = await bitmapUrl();
  const costs: Cost[] = [];
  const run = async (setUp: () => Activity): Promise<{ busyMs: number; wallMs: number }> => {
    const activity = setUp();
    await Promise.all([...page.querySelectorAll<MoteFxElement>("mote-fx")].map((tag) => tag.ready));
    await sleep(1500);
    const beforeMs = await driver.threadMs();
    const startMs = performance.now();
    await activity();
    await nextFrame();
    const wallMs = performance.now() - startMs;
    const busyMs = (await driver.threadMs()) - beforeMs;
    page.replaceChildren();
    return { busyMs, wallMs };
  };
  /** What the tags add to the same page without them. */
  const measure = async (work: string, most: number, unit: "%" | "ms", setUp: (isTag: boolean) => Activity) => {
    const control = await run(() => setUp(false));
    const { busyMs, wallMs } = await run(() => setUp(true));
    const addedMs = Math.max(busyMs - control.busyMs, 0);
    costs.push({ work, amount: unit === "%" ? (100 * addedMs) / wallMs : addedMs, most, unit });
  };

  for (const [count, most] of [
    [0, 1],
    [20, 2],
    [200, 10],
  ] as const) {
    await measure(`${count} idle tags beside a chat that changes 60 times a second`, most, "%", (isTag) => {
      addPictures(page, src, count, isTag);
      return addChat(page);
    });
  }
  await measure("20 paused tags whose five colours are variables, beside that chat", 2, "%", (isTag) => {
    const names = ["red", "gold", "teal", "navy", "pink"];
    const colors = names.map((name) => `var(--${name})`).join();
    for (const name of names) page.style.setProperty(`--${name}`, name);
    for (let count = 0; count < 20; count++) {
      const tag = page.appendChild(wrap(isTag ? { effect: "gradient", paused: "", colors } : undefined));
      tag.style.cssText = "display:inline-block;width:48px;height:32px";
    }
    return addChat(page);
  });
  await measure("60 moves of the mouse in 3 seconds, beside 200 idle tags", 10, "%", (isTag) => {
    addPictures(page, src, 200, isTag);
    page.append(make("ul", {}, ...Array.from({ length: 10 }, () => make("li", {}, "A message"))));
    return async () => {
      for (let move = 0; move < 60; move++) await Promise.all([driver.moveMouse(99, 420 + (move % 8) * 20), sleep(50)]);
    };
  });
  await measure("2,000 rows added one by one inside a paused tag", 100, "ms", (isTag) => {
    const list = page.appendChild(wrap(isTag ? { effect: "gradient", paused: "" } : undefined, make("p", {}, "Rows")));
    list.style.cssText = "height:400px;overflow:hidden";
    return async () => {
      for (let row = 0; row < 2000; row++) await list.appendChild(make("p", {}, `Row ${row}`));
    };
  });
  await measure("A capture of 200 elements, with a number that ticks 10 times a second", 15, "%", (isTag) => {
    const { number } = addCard(page, isTag);
    return repeat(100, () => number.replaceChildren(`${Number(number.textContent) + 1}`));
  });
  await measure("21 keys typed in that capture", 100, "ms", (isTag) => {
    const { field } = addCard(page, isTag);
    return () => {
      field.focus();
      return driver.type("twenty-one keys typed");
    };
  });
  await measure("2 seconds of a CSS animation on a paused tag's picture", 20, "ms", (isTag) => {
    const picture = make("img", { src, width: 300, height: 200 });
    picture.style.animation = "bench-drift 9s linear infinite";
    const sheet = make("style", {}, "@keyframes bench-drift{to{translate:300px}}");
    page.append(sheet, wrap(isTag ? { ...STILL, paused: "" } : undefined, picture));
    return () => sleep(2000);
  });
  costs.push(await soundGarbage(page, driver));
  page.remove();
  return costs;
}

async function soundGarbage(page: HTMLElement, driver: Driver): Promise<Cost> {
  const audio = make("audio", { src: "/tone.wav", loop: true, muted: true });
  const tag = Object.assign(wrap({ effect: "orb" }) as MoteFxElement, { audio });
  tag.style.cssText = "width:40px;height:40px";
  page.append(audio, tag);
  await Promise.all([audio.play(), tag.ready]);
  await sleep(1500);
  const frames = 120;
  await driver.allocated();
  for (let frame = 0; frame < frames; frame++) await nextFrame();
  const amount = (await driver.allocated()) / frames / 1000;
  return { work: "Garbage in the script for each frame that follows a sound file", amount, most: 20, unit: "kB" };
}
