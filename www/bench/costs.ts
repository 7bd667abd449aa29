// What a heavy page costs its host. These have a bound in place of a peer.

import type { MoteFxElement } from "motefx";
import { breathe, PICTURE } from "./side.js";

export interface Cost {
  work: string;
  amount: number;
  most: number;
  unit: string;
}

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

function addTag(parent: Element, properties: object): MoteFxElement {
  const tag = Object.assign(document.createElement("mote-fx") as MoteFxElement, properties);
  tag.style.cssText = "width:300px;height:200px";
  return parent.appendChild(tag);
}

/** Over the page, since only a tag in sight is drawn. */
function addScroller(): HTMLElement {
  const scroller = document.body.appendChild(document.createElement("div"));
  scroller.style.cssText = "position:fixed;inset:0;overflow:auto";
  return scroller;
}

/** Every canvas that is made counts, on the page or not, until it is emptied. */
async function longList(): Promise<Cost> {
  const [canvases, { createElement }] = [[] as HTMLCanvasElement[], document];
  document.createElement = (name: string): HTMLElement => {
    const element = createElement.call(document, name);
    if (element instanceof HTMLCanvasElement) canvases.push(element);
    return element;
  };
  const scroller = addScroller();
  const tags = Array.from({ length: 500 }, () => addTag(scroller, { effect: "haze", src: PICTURE, paused: true }));
  let mostBytes = 0;
  for (const tag of tags) {
    if (!tag.shadowRoot?.querySelector("canvas")) tag.scrollIntoView();
    while (!tag.shadowRoot?.querySelector("canvas")) await nextFrame();
    mostBytes = Math.max(
      mostBytes,
      canvases.reduce((sum, { width, height }) => sum + width * height * 4, 0),
    );
  }
  scroller.remove();
  document.createElement = createElement;
  const work = `Canvases held while scrolling through 500 tags of 300x200 at pixel ratio ${devicePixelRatio}`;
  return { work, amount: mostBytes / 1e6, most: 60, unit: "MB" };
}

/** A rippled sheet of two triangles for each of `side` squared cells. */
async function sheetModel(side: number): Promise<Blob> {
  const rows: Blob[] = [];
  const addRows = async (count: number, line: (column: number, row: number) => string): Promise<void> => {
    for (let row = 0; row < count; row++) {
      rows.push(new Blob([Array.from({ length: count }, (_, column) => line(column, row)).join("")]));
      if (row % 50 === 0) await breathe();
    }
  };
  await addRows(side + 1, (x, y) => `v ${x} ${y} ${(40 * Math.sin(x / 50) * Math.cos(y / 50)).toFixed(3)}\n`);
  await addRows(side, (x, y) => {
    const [below, above] = [y * (side + 1) + x + 1, (y + 1) * (side + 1) + x + 1];
    return `f ${below} ${below + 1} ${above}\nf ${above} ${below + 1} ${above + 1}\n`;
  });
  return new Blob(rows);
}

/** The longest time between two turns of a timer, from giving the file until its first frame. */
async function largeModel(): Promise<Cost> {
  const [source, scroller] = [await sheetModel(708), addScroller()];
  // Making a context blocks too, for as long as the driver likes, and every page pays that whatever it draws.
  await addTag(scroller, { effect: "haze", src: PICTURE, paused: true }).ready;
  let [lastMs, longestMs] = [performance.now(), 0];
  const turn = (): void => {
    longestMs = Math.max(longestMs, performance.now() - lastMs);
    lastMs = performance.now();
  };
  const timer = setInterval(turn);
  await addTag(scroller, { effect: "explode", source, paused: true }).ready;
  await breathe();
  turn();
  clearInterval(timer);
  scroller.remove();
  return {
    work: "Longest block of the main thread while a million triangles load",
    amount: longestMs,
    most: 100,
    unit: "ms",
  };
}

export async function measureCosts(): Promise<Cost[]> {
  return [await largeModel(), await longList()];
}
