// What a heavy page costs its host. These have a bound in place of a peer.

import { burst, dissolve, type MoteFxElement } from "motefx";
import { make } from "../../playground/common/dom.js";
import { longestBlock } from "./blocks.js";
import { loadPicture, PICTURE, yieldToPage } from "./harness/side.js";

export interface Cost {
  work: string;
  amount: number;
  most: number;
  unit: string;
}

export const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

function addTag(
  parent: Element,
  { count, ...properties }: Record<string, unknown> & { count?: number },
): MoteFxElement {
  const tag = Object.assign(document.createElement("mote-fx") as MoteFxElement, properties);
  if (count) tag.set({ count });
  tag.style.cssText = "width:300px;height:200px";
  return parent.appendChild(tag);
}

/** Over the page, since only a tag in sight is drawn. */
export function addScroller(): HTMLElement {
  const scroller = document.body.appendChild(document.createElement("div"));
  scroller.style.cssText = "position:fixed;inset:0;overflow:auto";
  return scroller;
}

/** Every canvas that is made counts, on the page or not, until it is emptied. */
async function longList(): Promise<Cost> {
  const canvases: HTMLCanvasElement[] = [];
  const { createElement } = document;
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

/** A rippled grid of two triangles for each of `side` squared cells. */
async function gridModel(side: number): Promise<Blob> {
  const rows: Blob[] = [];
  const addRows = async (count: number, line: (column: number, row: number) => string): Promise<void> => {
    for (let row = 0; row < count; row++) {
      rows.push(new Blob([Array.from({ length: count }, (_, column) => line(column, row)).join("")]));
      if (row % 50 === 0) await yieldToPage();
    }
  };
  await addRows(side + 1, (x, y) => `v ${x} ${y} ${(40 * Math.sin(x / 50) * Math.cos(y / 50)).toFixed(3)}\n`);
  await addRows(side, (x, y) => {
    const below = y * (side + 1) + x + 1;
    const above = (y + 1) * (side + 1) + x + 1;
    return `f ${below} ${below + 1} ${above}\nf ${above} ${below + 1} ${above + 1}\n`;
  });
  return new Blob(rows);
}

/** Noise over the sample art, so that it is as hard to decode as a photo. */
async function largePhoto(hue: number): Promise<Blob> {
  const context = (await loadPicture(4000, 3000)).getContext("2d") as CanvasRenderingContext2D;
  const grain = new OffscreenCanvas(128, 128);
  grain.getContext("2d")?.putImageData(
    new ImageData(
      Uint8ClampedArray.from({ length: 1 << 16 }, (_, at) => (Math.sin(at + hue) * 1e6) & (at % 4 < 3 ? 255 : 63)),
      128,
    ),
    0,
    0,
  );
  Object.assign(context, { fillStyle: context.createPattern(grain, "repeat") }).fillRect(0, 0, 4000, 3000);
  return new Promise((resolve) => context.canvas.toBlob(resolve as BlobCallback, "image/jpeg", 0.9));
}

function addCard(parent: Element): HTMLElement {
  const rows = Array.from({ length: 12 }, (_, row) =>
    make("li", {}, make("b", {}, `Row ${row}`), " of a card ", make("button", {}, "Open")),
  );
  const card = make("article", {}, make("h2", {}, "A card"), make("ul", {}, ...rows));
  card.style.cssText = "width:300px;border-radius:12px;background:linear-gradient(#53f,#f38)";
  return parent.appendChild(card);
}

async function blocks(): Promise<Cost[]> {
  const scroller = addScroller();
  const costs: Cost[] = [];
  const measure = async (work: string, most: number, call: () => Promise<unknown>): Promise<void> => {
    // What the last one left to do is not this one's.
    await new Promise((resume) => setTimeout(resume, 500));
    costs.push({ work: `Longest block: ${work}`, amount: await longestBlock(call), most, unit: "ms" });
    scroller.replaceChildren();
  };
  const photos = [
    await largePhoto(0),
    await largePhoto(1),
    await largePhoto(2),
    await largePhoto(3),
    await largePhoto(4),
  ];
  const url = URL.createObjectURL(photos[1] as Blob);
  const light = { effect: "explode", count: 20_000, paused: true };
  await addTag(scroller, { ...light, src: PICTURE }).ready;
  await measure("a 12-megapixel photo, as a file", 50, () => addTag(scroller, { ...light, source: photos[0] }).ready);
  await measure("the same by its URL", 50, () => addTag(scroller, { ...light, src: url }).ready);
  const show = addTag(scroller, { ...light, sources: photos.slice(2), paused: false, interval: 99 });
  await show.ready;
  await measure("a step of a sequence of those", 50, () => show.next());
  await measure(
    "a capture of a card of 40 elements",
    50,
    () => addTag(scroller, { ...light, source: addCard(scroller) }).ready,
  );
  await measure("a burst", 50, () => burst({ x: 300, y: 300 }, { duration: 0.5 }));
  const refused = (properties: Record<string, unknown>) => () =>
    addTag(scroller, { ...light, ...properties }).ready.catch(() => {});
  const crowd = make("div", {}, ...Array.from({ length: 50_000 }, () => make("i", {}, ".")));
  crowd.style.cssText = "font-size:2px;line-break:anywhere";
  scroller.append(crowd);
  await measure("refusing a capture of 50,000 elements", 200, refused({ source: crowd }));
  await measure("refusing a text of 100,000 characters", 200, refused({ text: "word ".repeat(20_000) }));
  const keyframes = Array.from({ length: 1000 }, (_, time) => ({
    time,
    ember: `hsl(${time * 47} 80% 50%)`,
    easing: "ease",
  }));
  await measure(
    "1,000 eased keys of a colour",
    100,
    () => addTag(scroller, { ...light, src: PICTURE, keyframes }).ready,
  );
  const words = Array.from({ length: 100 }, (_, index) => scroller.appendChild(make("span", {}, `Word ${index} `)));
  await measure("100 dissolves at once", 100, () =>
    Promise.all(words.map((word) => dissolve(word, { duration: 0.3 }))),
  );
  const source = await gridModel(708);
  await measure("a model of a million triangles", 100, () => addTag(scroller, { ...light, source }).ready);
  scroller.remove();
  return costs;
}

export async function measureCosts(): Promise<Cost[]> {
  return [...(await blocks()), await longList()];
}
