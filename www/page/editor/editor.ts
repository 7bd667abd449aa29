// CodeMirror, loaded when a shader is first shown.

import { StreamLanguage } from "@codemirror/language";
import { shader } from "@codemirror/legacy-modes/mode/clike";
import { setDiagnostics } from "@codemirror/lint";
import { oneDark } from "@codemirror/theme-one-dark";
import { basicSetup, EditorView } from "codemirror";

export interface Editor {
  setText(text: string): void;
  /** Marks the lines that a message names. */
  showErrors(message: string): void;
}

/** The theme's own comments, numbers and names are too faint for WCAG on its own background. */
const readable = EditorView.theme({
  "&.cm-editor, &.cm-editor .cm-gutters": { backgroundColor: "#060609", color: "#c9cedb" },
  ".cm-scroller": { maxHeight: "42dvh", fontSize: "12px" },
});

export function createEditor(parent: HTMLElement, onEdit: (text: string) => void): Editor {
  let isSetting = false;
  const listener = EditorView.updateListener.of(
    ({ docChanged, state }) => docChanged && !isSetting && onEdit(state.doc.toString()),
  );
  const label = EditorView.contentAttributes.of({ "aria-label": "Shader code", tabindex: "0" });
  const view = new EditorView({
    parent,
    extensions: [
      basicSetup,
      EditorView.lineWrapping,
      readable,
      oneDark,
      StreamLanguage.define(shader),
      listener,
      label,
    ],
  });
  return {
    setText(text) {
      if (view.state.toText(text).eq(view.state.doc)) return;
      isSetting = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
      isSetting = false;
    },
    showErrors(message) {
      const { doc } = view.state;
      const diagnostics = [...message.matchAll(/Line (\d+)[^:]*: (.*)/g)].map(([, line, cause = ""]) => {
        const { from, to } = doc.line(Math.min(Math.max(Number(line), 1), doc.lines));
        return { from, to, severity: "error" as const, message: cause };
      });
      view.dispatch(setDiagnostics(view.state, diagnostics));
    },
  };
}
