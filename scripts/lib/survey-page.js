// Runs in the browser for scripts/survey.js: loads each shader, and adds it to the contact sheet.

import "/dist/motefx.js";
import { frameOf, judge, SIZE } from "./survey-judge.js";

const tag = (properties) => Object.assign(document.createElement("mote-fx"), properties);

async function picture(url, backdrop) {
  return { url, ...(await frameOf(tag({ effect: "explode", src: url }).snapshot({ ...SIZE, time: 0 }), backdrop)) };
}

async function atHalfAlpha({ blob }) {
  const context = new OffscreenCanvas(SIZE.width, SIZE.height).getContext("2d");
  context.globalAlpha = 0.5;
  context.drawImage(await createImageBitmap(blob), 0, 0);
  return URL.createObjectURL(await context.canvas.convertToBlob());
}

const from = await picture("/art/balloons.svg");
const to = await picture("/art/desert.svg");
const translucent = await picture(await atHalfAlpha(from), "#fff");

const sound = Object.assign(new Audio(), { preload: "none", src: "/tone.wav" });

function addToSheet(name, { verdict, note, blob }) {
  const figure = document.body.appendChild(document.createElement("div"));
  figure.style.cssText = `width:${SIZE.width}px;height:${SIZE.height + 16}px;overflow:hidden;color:${verdict.startsWith("draws") ? "#fff" : "#f66"}`;
  figure.append(
    name.slice(0, 30),
    document.createElement("br"),
    blob ? Object.assign(new Image(), { src: URL.createObjectURL(blob) }) : note,
  );
}

export async function survey(shader, name) {
  const player = tag({ shader, src: from.url, to: to.url });
  player.addEventListener("error", (event) => event.preventDefault());
  let result;
  try {
    await player.ready;
    // A generator is judged on its own.
    if (!player.info.needsPicture) player.src = null;
    result = await judge(player, { from, to, translucent, sound });
  } catch (error) {
    result = { verdict: "refused", note: error.message.replace(/^".*?": /, "").split("\n")[0] };
  }
  player.remove();
  addToSheet(name, result);
  return { verdict: result.verdict, note: result.note };
}
