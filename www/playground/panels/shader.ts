// The shader editor. What is typed is kept at once as a draft, and becomes the layer's code when it compiles.

import { MAX_SHADER_BYTES } from "../../generated/constants.js";
import { byId, makeButton } from "../common/dom.js";
import { loadScript } from "../common/messages.js";
import type { Layer } from "../document/layer.js";
import { adoptCode, compiledLook } from "../document/shader-inputs.js";
import { compile } from "../document/shaders.js";
import type { Store } from "../document/store.js";
import type { Editor } from "./editor.js";
import { lineIn, showShaderNote } from "./shader-note.js";

const TYPING_PAUSE_MS = 250;

export function setUpShader(store: Store): void {
  let editor: Editor | undefined;
  let loading: Promise<void> | undefined;
  /** Why the editor cannot do its job. */
  let trouble = "";
  /** By layer: why its draft does not compile. That stays up while the next draft is being tried. */
  const errors = new WeakMap<object, string>();
  let timer = 0;
  let pending = "";

  const isTried = ({ draft, isHeld }: Layer): boolean => draft !== undefined && !isHeld;
  const errorOf = (layer: Layer): string => errors.get(store.identityOf(layer)) ?? "";
  const reveal = async (line?: number): Promise<void> => {
    await loading;
    byId("shader").scrollIntoView({ block: "nearest" });
    if (line) editor?.goToLine(line);
  };
  const showMessage = (message: string): void => {
    const box = byId("shader-errors");
    if (box.textContent === message) return;
    const parts = message
      .split(/^(Line \d+)/m)
      .map((part, index) => (index % 2 ? makeButton(part, () => reveal(lineIn(part)), { className: "link" }) : part));
    box.replaceChildren(...(message ? parts : []));
  };
  const show = (): void => {
    const { code, draft, isHeld } = store.layer;
    for (const layer of store.scene.layers) if (!isTried(layer)) errors.delete(store.identityOf(layer));
    showShaderNote(store, errorOf, reveal);
    byId("shader").hidden = code === undefined;
    byId("held-shader").hidden = !isHeld;
    if (code === undefined) return;
    loading ??= loadEditor();
    editor?.setText(draft ?? code, store.identityOf(store.layer));
    showMessage(trouble || errorOf(store.layer));
    editor?.showErrors(errorOf(store.layer));
  };
  const loadEditor = async (): Promise<void> => {
    try {
      const { createEditor } = await loadScript("The editor", () => import("./editor.js"));
      editor = createEditor(byId("editor"), MAX_SHADER_BYTES, onEdit);
    } catch (error) {
      trouble = (error as Error).message;
    }
    show();
  };
  const check = async (): Promise<void> => {
    for (const layer of store.scene.layers.filter(isTried)) {
      const text = layer.draft as string;
      const error = await compile(text).then(
        () => "",
        ({ message }: Error) => message.replace(/^The shader: /, ""),
      );
      const index = store.indexOf(layer);
      if (index === undefined || store.scene.layers[index]?.draft !== text) continue;
      if (error) errors.set(store.identityOf(layer), error);
      else store.amend(({ layers }) => adoptCode(layers[index] as Layer, text));
    }
    show();
  };
  const onEdit = (text: string | undefined): void => {
    trouble =
      text === undefined ? `That would be past the limit of ${MAX_SHADER_BYTES} characters, so it was not put in.` : "";
    if (text !== undefined) store.edit((_, layer) => Object.assign(layer, { draft: text, isHeld: undefined }), "code");
    show();
  };
  byId("run-shader").onclick = async () => {
    const held = store.layer;
    const running = await compiledLook({ ...held, isHeld: undefined });
    if (store.layer === held) store.edit((_, layer) => Object.assign(layer, running));
  };

  store.watch(() => {
    show();
    const drafts = JSON.stringify([store.opening, store.scene.layers.filter(isTried).map(({ draft }) => draft)]);
    if (drafts === pending) return;
    pending = drafts;
    clearTimeout(timer);
    timer = window.setTimeout(check, TYPING_PAUSE_MS);
  });
}
