// CodeMirror, loaded when a shader is first shown.

import { StreamLanguage } from "@codemirror/language";
import { shader } from "@codemirror/legacy-modes/mode/clike";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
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

/** `onEdit` gets no text for an edit that was refused as too long. */
export function createEditor(parent: HTMLElement, longest: number, onEdit: (text?: string) => void): Editor {
  const extensions = [
    basicSetup,
    EditorView.lineWrapping,
    readable,
    oneDark,
    StreamLanguage.define(shader),
    EditorView.contentAttributes.of({ "aria-label": "Shader code", tabindex: "0" }),
    EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit(view.state.doc.toString())),
    EditorState.changeFilter.of(({ newDoc }) => {
      if (newDoc.length > longest) queueMicrotask(onEdit);
      return newDoc.length <= longest;
    }),
    // A dropped file is the page's to open, not text to type in.
    EditorView.domEventHandlers({ drop: ({ dataTransfer }) => !!dataTransfer?.files.length }),
  ];
  const view: EditorView = new EditorView({ parent, extensions });
  let marked = "";
  return {
    setText(doc) {
      if (view.state.toText(doc).eq(view.state.doc)) return;
      // A new state has no history, so an undo here cannot bring in another layer's code.
      view.setState(EditorState.create({ doc, extensions }));
      marked = "";
    },
    showErrors(message) {
      if (message === marked) return;
      marked = message;
      const { doc } = view.state;
      const diagnostics = [...message.matchAll(/Line (\d+)[^:]*: (.*)/g)].map(([, line, cause = ""]) => {
        const { from, to } = doc.line(Math.min(Math.max(Number(line), 1), doc.lines));
        return { from, to, severity: "error" as const, message: cause };
      });
      view.dispatch(setDiagnostics(view.state, diagnostics));
    },
  };
}
