// Shows each case of styles.js without the library and then with it, and has the test take the screen both times.
// The tag swaps its picture's channels, and the plain page is given them swapped, so only the drawing can pass.

import "./kit.js";
import * as html from "./html.js";
import { PICTURES, WORDS } from "./styles.js";

const CELL = [150, 120];
const cases = Object.entries({ ...PICTURES, ...WORDS }).map(([name, html]) => ({ name, forms: [html].flat() }));
const [columns, rows] = [(innerWidth - 20) / CELL[0], (innerHeight - 20) / CELL[1]].map(Math.floor);
const cornerOf = (index) => [(index % columns) * CELL[0], 2 + Math.floor(index / columns) * CELL[1]];

function markup(html, index, picture) {
  const own = html
    .replaceAll("& ", `#cell${index} `)
    .replaceAll("<fx src", `<fx src="/${picture}.png"`)
    .replace(/<fx/g, '<mote-fx shader="/swap.fs"')
    .replaceAll("</fx>", "</mote-fx>")
    .replace(/<img(?! src)( data-size="(\w+)")?/g, (_, __, size = "") => `<img src="/${size}${picture}.png"`);
  const [left, top] = cornerOf(index);
  const place = `position:absolute;left:${left}px;top:${top}px;width:${CELL[0] - 4}px;height:${CELL[1] - 4}px`;
  return `<div id="cell${index}" class="cell" style="${place}">${own}</div>`;
}

/** Where every element is, and what a click would hit. */
function behaviour(cell) {
  const { x, y } = cell.getBoundingClientRect();
  const boxes = [...cell.querySelectorAll("*")].map((each) => Object.values(each.getBoundingClientRect().toJSON()));
  const hits = [15, 45, 75].map((step) => document.elementFromPoint(x + step, y + step)?.localName);
  return JSON.stringify([boxes.flat().map(Math.round), hits, cell.scrollWidth, cell.scrollHeight]);
}

async function takeScreen(isScripted, cells) {
  await ticks(5);
  await fetch(`/screen?${new URLSearchParams({ json: JSON.stringify({ isScripted, cells }) })}`);
}

/** Shows some HTML, and then its capture in its place. Returns how many pieces. */
async function showCaptures() {
  const names = Object.keys(html.PIECES).filter((name) => name.startsWith("compact"));
  document.body.innerHTML = "<style>body{border-top:2px solid #f0f}</style>";
  const cells = await html.layOut(names, await (await fetch("/other-origin")).text());
  const places = cells.map((cell, index) => [`html ${names[index]}`, cell.offsetLeft, cell.offsetTop, ...html.CELL]);
  await takeScreen(false, places);
  for (const cell of cells) {
    const canvas = Object.assign(document.createElement("canvas"), { width: html.CELL[0], height: html.CELL[1] });
    canvas.getContext("2d").putImageData(await html.captureOf(cell), 0, 0);
    cell.replaceWith(canvas);
  }
  await takeScreen(true, places);
  return names.length;
}

async function show(batch, isScripted) {
  const cells = batch.map(({ forms }, index) =>
    markup(forms.at(isScripted ? -1 : 0), index, isScripted ? "given" : "shown"),
  );
  // The mark tells the test where the page is on the screen.
  const base = "<style>body{margin:0;border-top:2px solid #f0f;background:#fff}mote-fx{display:block}</style>";
  document.body.className = isScripted ? "" : "later";
  document.body.innerHTML = base + cells.join("");
  await Promise.all([...document.images].map((image) => image.decode()));
  if (isScripted) {
    await Promise.all([...document.querySelectorAll("mote-fx")].map((tag) => tag.ready.catch(() => {})));
    document.body.className = "later";
  }
  await takeScreen(
    isScripted,
    batch.map(({ name }, index) => [name, ...cornerOf(index), ...CELL]),
  );
  return [...document.querySelectorAll(".cell")].map(behaviour);
}

const batches = [];
for (let from = 0; from < cases.length; from += columns * rows) batches.push(cases.slice(from, from + columns * rows));
const [plain, faults] = [[], []];
for (const batch of batches) plain.push(...(await show(batch, false)));
await loadLibrary();
for (const batch of batches) {
  for (const [index, found] of (await show(batch, true)).entries()) {
    const { name, forms } = batch[index];
    if (forms.length === 1 && found !== plain[cases.indexOf(batch[index])])
      faults.push(`${name} has moved, or takes other clicks`);
  }
}
const count = cases.length + (await showCaptures());
await fetch(`/report?${new URLSearchParams({ json: JSON.stringify({ count, faults: [...faults, ...spy.errors] }) })}`);
