// Wires the page's controls to examples/canvas.rs. wasm-bindgen writes canvas.js.

import init, { Demo } from "./canvas.js";

const { effect, preset, picture, paused, sliders } = Object.fromEntries(
  [...document.querySelectorAll("[id]")].map((element) => [element.id, element]),
);
const message = document.querySelector("[role=alert]");
let demo;

/** Runs an action, and shows why it failed if it does. */
async function attempt(action) {
  message.textContent = "";
  try {
    await action();
  } catch (error) {
    message.textContent = error.message;
  }
}

function showEffect() {
  preset.replaceChildren(...Demo.presets(effect.value).map((name) => new Option(name)));
  showPreset();
}

function showPreset() {
  sliders.replaceChildren();
  for (const { name, min, max, value } of demo.show(effect.value, preset.value)) {
    const input = Object.assign(document.createElement("input"), { type: "range", step: "any", min, max, value });
    input.oninput = () => attempt(() => demo.set(name, input.valueAsNumber));
    sliders.appendChild(document.createElement("label")).append(name, input);
  }
}

/** It goes through an `<img>` and a canvas, since `createImageBitmap` cannot read every SVG. */
async function showPicture(url, name) {
  const image = Object.assign(new Image(), { src: url });
  await image.decode().catch(() => {
    throw new Error(`${name} is not a picture that this browser can read. Try a JPEG, PNG, WebP or SVG file.`);
  });
  const copy = new OffscreenCanvas(image.width, image.height);
  copy.getContext("2d").drawImage(image, 0, 0, image.width, image.height);
  const bitmap = copy.transferToImageBitmap();
  demo.setPicture(bitmap);
  bitmap.close();
}

async function upload([file]) {
  if (!file) return;
  const url = URL.createObjectURL(file);
  await showPicture(url, file.name).finally(() => URL.revokeObjectURL(url));
}

effect.onchange = () => attempt(showEffect);
preset.onchange = () => attempt(showPreset);
picture.onchange = () => attempt(() => upload(picture.files));
paused.onchange = () => attempt(() => demo.setPaused(paused.checked));

attempt(async () => {
  await init();
  demo = new Demo(document.querySelector("canvas"));
  paused.checked = matchMedia("(prefers-reduced-motion: reduce)").matches;
  demo.setPaused(paused.checked);
  effect.append(...Demo.effects().map((name) => new Option(name)));
  await showPicture("../art/dunes.svg", "dunes.svg");
  showEffect();
  document.querySelector("fieldset").disabled = false;
});
