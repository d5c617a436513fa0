import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const UNTIL_ANOTHER_KEY = 24 * 60 * 60 * 1000; // milliseconds

const setErrorLine = StateEffect.define();
const errorLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const effect = effects.find((each) => each.is(setErrorLine));
    if (!effect) return docChanged ? Decoration.none : marks;
    if (!effect.value) return Decoration.none;
    const { from } = newDoc.line(Math.min(effect.value, newDoc.lines));
    return Decoration.set(Decoration.line({ class: "live-error-line" }).range(from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** A Python editor. Tab indents once the reader has clicked or typed. Escape, then Tab, leaves. */
export function createEditor({ code, numbered, attributes, onEdit, onSubmit }) {
  const submit = () => (onSubmit(), true);
  const view = new EditorView({
    doc: code,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      highlightSpecialChars(),
      history(),
      numbered ? lineNumbers() : [],
      errorLine,
      keymap.of([
        { key: "Shift-Enter", run: submit },
        { key: "Mod-Enter", run: submit },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of(attributes),
      EditorView.updateListener.of((update) => update.docChanged && onEdit()),
    ],
  });
  // Sphinx takes "/" for its search wherever the focus is not in an <input> or a <textarea>.
  view.dom.addEventListener("keydown", (event) => event.stopPropagation());
  // Someone who tabs through the page must not indent every cell on the way.
  view.contentDOM.addEventListener("focus", () => view.setTabFocusMode(UNTIL_ANOTHER_KEY));
  view.dom.addEventListener("click", () => view.setTabFocusMode(false));
  return {
    element: view.dom,
    focus: () => view.focus(),
    markError: (line) => view.dispatch({ effects: setErrorLine.of(line) }),
    get code() {
      return view.state.doc.toString();
    },
    set code(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    },
  };
}
