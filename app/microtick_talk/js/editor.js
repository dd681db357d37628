// @ts-nocheck
// CodeMirror, dressed in the page's variables. editing/editor.py is its Python half.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Annotation, Compartment, EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--code-keyword)" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: tags.number, color: "var(--code-number)" },
  { tag: tags.comment, color: "var(--code-comment)" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    color: "var(--code-name)",
  },
]);

const theme = EditorView.theme({
  "&": {
    height: "100%",
    maxHeight: "inherit",
    overflow: "hidden",
    border: "1px solid var(--line)",
    borderRadius: "var(--radius, 0.5rem)",
    background: "var(--surface)",
    color: "var(--ink)",
  },
  "&.cm-focused": { outline: "2px solid var(--accent)" },
  ".cm-scroller": {
    fontFamily: "var(--mono)",
    fontVariantLigatures: "none",
    lineHeight: "var(--code-lines, 1.5)",
  },
  ".cm-content": { padding: "0.5em 0", caretColor: "var(--ink)", outline: "none" },
  ".cm-gutters": { border: "0", background: "var(--surface)", color: "var(--muted)" },
  ".cm-specialChar": { color: "var(--bad)" },
  "&.cm-focused .cm-matchingBracket": { background: "none", outline: "1px solid var(--muted)" },
});

const fromPython = Annotation.define();
const setMarks = StateEffect.define();
const marks = StateField.define({
  create: () => Decoration.none,
  update: (old, change) =>
    change.effects.find((effect) => effect.is(setMarks))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

// Tab is left to the browser, so it always leaves. Ctrl+] and Ctrl+[ indent, and Ctrl+Enter
// is left to the page.
const keys = [...defaultKeymap, ...historyKeymap].filter(({ key }) => key !== "Mod-Enter");

export function create(parent, doc, label, language, onEdit) {
  const access = new Compartment();
  const view = new EditorView({
    parent,
    doc, // given here, so that Undo stops at it
    extensions: [
      lineNumbers(),
      history(),
      EditorView.lineWrapping,
      highlightSpecialChars(),
      indentOnInput(),
      bracketMatching(),
      keymap.of(keys),
      language === "python" ? [python(), indentUnit.of("    ")] : javascript(),
      syntaxHighlighting(colours),
      theme,
      marks,
      access.of([]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((change) => change.annotation(fromPython)))
          onEdit(state.doc.toString());
      }),
    ],
  });

  // Scrolls the editor alone. CodeMirror's own way would move the page too.
  function reveal(position) {
    const { top, bottom, height } = view.lineBlockAt(position);
    const box = view.scrollDOM;
    if (top < box.scrollTop || bottom + height > box.scrollTop + box.clientHeight)
      box.scrollTop = top - box.clientHeight / 2;
  }

  return {
    setText(text) {
      const { doc } = view.state;
      if (text === doc.toString()) return;
      const changes = { from: 0, to: doc.length, insert: text };
      view.dispatch({ changes, annotations: fromPython.of(true) });
    },

    setReadOnly(on) {
      view.dispatch({ effects: access.reconfigure(EditorState.readOnly.of(on)) });
    },

    // A JSON list of [line, classes]. The first is kept in view.
    setMarks(json) {
      const { doc } = view.state;
      const ranges = JSON.parse(json)
        .filter(([line]) => line >= 1 && line <= doc.lines)
        .map(([line, names]) => Decoration.line({ class: names }).range(doc.line(line).from));
      const first = ranges[0]?.from;
      view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
      if (first !== undefined) reveal(first);
    },

    destroy: () => view.destroy(),
  };
}
