// The shader editor. What is typed is kept at once as a draft, and becomes the layer's code when it compiles.

import { byId, say } from "../dom.js";
import type { Editor } from "../editor/editor.js";
import { adoptCode, MAX_CODE, releaseShader, shaderLayer } from "../scene/scene.js";
import { compile, STARTER } from "../scene/shaders.js";
import type { Store } from "../scene/store.js";

const TYPING_PAUSE_MS = 250;

/** Puts a shader in place of the selected layer's effect. Code that does not compile opens as a draft. */
export async function openShader(store: Store, text: string = STARTER): Promise<void> {
  if (text.length > MAX_CODE) return say(`This shader is past the limit of ${MAX_CODE} characters.`);
  try {
    const last = (!store.layer.isHeld && store.layer.code) || STARTER;
    const code = await compile(text).then(
      () => text,
      () => compile(STARTER).then(() => last),
    );
    const draft = code === text ? undefined : text;
    store.edit((_, layer) =>
      Object.assign(layer, shaderLayer(code), { blend: layer.blend, opacity: layer.opacity, draft }),
    );
  } catch (error) {
    say((error as Error).message);
  }
}

export function setUpShader(store: Store): void {
  let editor: Promise<Editor> | undefined;
  let timer = 0;
  let checked: string | undefined;

  const report = async (message: string): Promise<void> => {
    byId("shader-errors").textContent = message.replace(/^The shader: /, "");
    (await editor)?.showErrors(message);
  };
  const check = async (text: string): Promise<void> => {
    const message = await compile(text).then(
      () => "",
      (error: Error) => error.message,
    );
    if (store.layer.draft !== text) return;
    if (!message) store.amend((_, layer) => adoptCode(layer, text));
    await report(message);
  };
  const onEdit = (text: string): void => {
    if (text.length > MAX_CODE) report(`This is past the limit of ${MAX_CODE} characters, and is not being kept.`);
    else store.edit((_, layer) => Object.assign(layer, { draft: text, isHeld: undefined }), "code");
  };
  byId("run-shader").onclick = async () => {
    const held = store.layer;
    await compile(held.code as string).catch(() => {});
    if (store.layer === held) store.edit((_, layer) => releaseShader(layer));
  };

  store.watch(() => {
    const { code, draft, isHeld } = store.layer;
    byId("shader").hidden = code === undefined;
    byId("run-shader").hidden = !isHeld;
    if (code === undefined) return;
    editor ??= import("../editor/editor.js").then(({ createEditor }) => createEditor(byId("editor"), onEdit));
    editor.then((loaded) => loaded.setText(store.layer.draft ?? store.layer.code ?? ""));
    const wanted = isHeld ? undefined : draft;
    if (wanted === checked) return;
    checked = wanted;
    clearTimeout(timer);
    if (wanted === undefined) report("");
    else timer = window.setTimeout(() => check(wanted), TYPING_PAUSE_MS);
  });
}
