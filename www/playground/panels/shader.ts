// The shader editor. What is typed is kept at once as a draft, and becomes the layer's code when it compiles.

import { byId, setText } from "../common/dom.js";
import { loadScript } from "../common/messages.js";
import { adoptCode, compiledLook, type Layer } from "../document/layer.js";
import { MAX_CODE } from "../document/scene.js";
import { compile } from "../document/shaders.js";
import type { Store } from "../document/store.js";
import type { Editor } from "./editor.js";

const TYPING_PAUSE_MS = 250;

export function setUpShader(store: Store): void {
  let editor: Editor | undefined;
  let isAskedFor = false;
  /** Why the editor cannot do its job. */
  let trouble = "";
  /** Why each of the scene's drafts does not compile. */
  let errors = new Map<string, string>();
  let timer = 0;
  let pending = "";

  const drafts = (): string[] => store.scene.layers.flatMap(({ draft, isHeld }) => (isHeld ? [] : (draft ?? [])));
  const show = (): void => {
    const { code, draft, isHeld } = store.layer;
    byId("shader").hidden = code === undefined;
    byId("run-shader").hidden = !isHeld;
    if (code === undefined) return;
    if (!isAskedFor) loadEditor();
    editor?.setText(draft ?? code);
    const error = draft === undefined || isHeld ? "" : errors.get(draft);
    // The last error stays up while the next draft is being tried.
    if (error === undefined && !trouble) return;
    setText(byId("shader-errors"), trouble || error?.replace(/^The shader: /, ""));
    editor?.showErrors(error ?? "");
  };
  const loadEditor = async (): Promise<void> => {
    isAskedFor = true;
    try {
      const { createEditor } = await loadScript("The editor", () => import("./editor.js"));
      editor = createEditor(byId("editor"), MAX_CODE, onEdit);
    } catch (error) {
      trouble = (error as Error).message;
    }
    show();
  };
  /** Until a control is touched, each version takes its values from the first, so a half-typed range loses none. */
  let streak: { from: Layer; result: string } | undefined;
  const adopt = (layer: Layer, code: string): void => {
    const state = (): string => JSON.stringify([layer.code, layer.params, layer.keys]);
    const from = streak?.result === state() ? streak.from : structuredClone(layer);
    adoptCode(layer, code, from);
    streak = { from, result: state() };
  };
  const check = async (): Promise<void> => {
    for (const text of drafts()) {
      const error = await compile(text).then(
        () => "",
        ({ message }: Error) => message,
      );
      if (error) errors.set(text, error);
      else if (drafts().includes(text)) {
        store.amend(({ layers }) => layers.map((layer) => layer.draft === text && !layer.isHeld && adopt(layer, text)));
      }
    }
    errors = new Map([...errors].filter(([text]) => drafts().includes(text)));
    show();
  };
  const onEdit = (text: string | undefined): void => {
    trouble = text === undefined ? `That would be past the limit of ${MAX_CODE} characters, so it was not put in.` : "";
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
    if (JSON.stringify(drafts()) === pending) return;
    pending = JSON.stringify(drafts());
    clearTimeout(timer);
    timer = window.setTimeout(check, TYPING_PAUSE_MS);
  });
}
