// Where the picture comes from: a file, an address, words or the sample.

import type { Source } from "motefx";
import { byId, say } from "../dom.js";
import type { Picture } from "../scene/files.js";
import { keepFile } from "../scene/files.js";
import { webAddress } from "../scene/parse.js";
import { MAX_CODE, newLayer, shownPicture } from "../scene/scene.js";
import type { Store } from "../scene/store.js";
import { openFile } from "../share/keep.js";
import { makeControl } from "./controls.js";
import { openShader } from "./shader.js";
import { onFile } from "./upload.js";

const WORDS = { kind: "text", text: "", size: 96, color: "#ff7aa5" } as const;

/** Tries a source off the page, so that a bad one never reaches the scene. */
async function isReadable(source: { source: Source } | { src: string }): Promise<boolean> {
  const probe = Object.assign(document.createElement("mote-fx"), { effect: "explode" }, source);
  probe.addEventListener("error", (event) => say(event.detail.message));
  return probe.ready.then(
    () => true,
    () => false,
  );
}

export function setUpPicture(store: Store): void {
  const use = (picture: Picture, key?: string): void =>
    store.edit((scene) => {
      scene.picture = picture;
      // Whoever gives a picture expects to see it.
      scene.behind ||= !shownPicture(scene);
    }, key);
  let latest: unknown;

  onFile(async (file, all) => {
    latest = file;
    say("");
    // One byte past the limit is enough to refuse it.
    const read = (part: File): Promise<string> => part.slice(0, MAX_CODE + 1).text();
    const isJson = /\.json$/i.test(file.name) || file.type === "application/json";
    // Shadertoy exports JSON too. In a scene, these quotes would be escaped.
    if (isJson && !(await read(file)).includes('"renderpass"')) return openFile(store, file);
    const fragment = isJson ? file : all.find(({ name }) => /\.(fs|frag|glsl)$/i.test(name));
    if (fragment) {
      const vertex = all.find(({ name }) => /\.vs$/i.test(name));
      return openShader(store, (await read(fragment)) + (vertex ? `\n#pragma vertex\n${await read(vertex)}` : ""));
    }
    const picture = (await isReadable({ source: file })) && (await keepFile(file));
    if (!picture || latest !== file) return;
    // Only explode can show a model.
    const becomesExplode = /\.obj$/i.test(file.name) && store.scene.layers[0].effect !== "explode";
    if (becomesExplode)
      store.edit((scene) => Object.assign(scene, { picture }).layers.splice(0, 1, newLayer("explode")));
    else use(picture);
  });

  const address = byId<HTMLInputElement>("address");
  address.onchange = async () => {
    const url = webAddress(address.value.trim());
    latest = url;
    say(url || !address.value.trim() ? "" : "A picture's address starts with https:// or http://.");
    if (url && (await isReadable({ src: url })) && latest === url) use({ kind: "url", url });
  };

  const text = byId<HTMLInputElement>("words");
  const setWords = (change: object, key: string): void => {
    const { picture } = store.scene;
    use({ ...(picture.kind === "text" ? picture : WORDS), ...change }, key);
  };
  text.oninput = () => setWords({ text: text.value }, "words");
  const sizeRow = {
    type: "integer",
    default: WORDS.size,
    min: 8,
    max: 600,
    description: "The font size in pixels.",
  } as const;
  const size = makeControl("font size", sizeRow, (value) => setWords({ size: value ?? WORDS.size }, "font size"));
  const inkRow = { type: "color", default: WORDS.color, description: "The colour of the words." } as const;
  const ink = makeControl("ink", inkRow, (value) => setWords({ color: value ?? WORDS.color }, "ink"));
  byId("lettering").append(size.element, ink.element);

  const behind = byId<HTMLInputElement>("behind");
  behind.onchange = () => store.edit((scene) => Object.assign(scene, { behind: behind.checked }));
  byId("sample").onclick = () => use({ kind: "sample" });

  store.watch(() => {
    const { picture } = store.scene;
    behind.checked = store.scene.behind;
    byId("sample").hidden = picture.kind === "sample";
    byId("lettering").hidden = picture.kind !== "text";
    address.value = picture.kind === "url" ? picture.url : "";
    const words = picture.kind === "text" ? picture : WORDS;
    if (text.value !== words.text) text.value = words.text;
    size.show(words.size, words.size !== WORDS.size);
    ink.show(words.color, words.color !== WORDS.color);
  });
}
