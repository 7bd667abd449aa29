// CodeMirror, loaded when a shader is first shown.

import { indentWithTab } from "@codemirror/commands";
import { StreamLanguage } from "@codemirror/language";
import { shader } from "@codemirror/legacy-modes/mode/clike";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { keymap } from "@codemirror/view";
import { basicSetup, EditorView } from "codemirror";

export interface Editor {
  /** `owner` stands for the layer whose code it is. */
  setText(text: string, owner: object): void;
  goToLine(line: number): void;
  /** Marks the lines that a message names. */
  showErrors(message: string): void;
}

/** The theme's own comments, numbers and names are too faint for WCAG on its own background. */
const readable = EditorView.theme({
  "&.cm-editor, &.cm-editor .cm-gutters": { backgroundColor: "#060609", color: "#c9cedb" },
  ".cm-scroller": { maxHeight: "var(--editor-height)", fontSize: "12px" },
});

/** Where a shader starts to run. Its header and its helpers come before that. */
const ENTRY = /^[ \t]*(void\s+main(Image)?|vec4\s+transition)\s*\(/m;
const PASSING_MS = 2000;

/** The share of the editor that is above the line it opens at. What that calls is there. */
const LEAD_IN = 0.45;

/** The usual way would also scroll the panel. */
const scrollsOnlyItself = EditorView.scrollHandler.of((view, { head }, { y }) => {
  const { scrollDOM } = view;
  if (y === "start") scrollDOM.scrollTop = view.lineBlockAt(head).top - LEAD_IN * scrollDOM.clientHeight;
  return y === "start";
});

/** `onEdit` gets no text for an edit that was refused as too long. */
export function createEditor(parent: HTMLElement, longest: number, onEdit: (text?: string) => void): Editor {
  const extensions = [
    basicSetup,
    EditorView.lineWrapping,
    keymap.of([indentWithTab]),
    scrollsOnlyItself,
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
  // Someone who is tabbing through the page goes on through, unless they stop here or press another key.
  document.addEventListener(
    "keydown",
    ({ key }) => key === "Tab" && !view.hasFocus && view.setTabFocusMode(PASSING_MS),
    true,
  );
  let marked = "";
  let shownOwner: object | undefined;
  return {
    setText(text, owner) {
      const doc = view.state.toText(text);
      if (owner === shownOwner && doc.eq(view.state.doc)) return;
      shownOwner = owner;
      const anchor = Math.max(doc.toString().search(ENTRY), 0);
      // A new state has no history, so an undo here cannot bring in another layer's code.
      view.setState(EditorState.create({ doc, extensions, selection: { anchor } }));
      view.dispatch({ effects: EditorView.scrollIntoView(anchor, { y: "start" }) });
      marked = "";
    },
    goToLine(line) {
      const { doc } = view.state;
      const anchor = doc.line(Math.min(line, doc.lines)).from;
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
      view.focus();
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
