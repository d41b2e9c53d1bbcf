// Gives YAML's tokens the classes that static/styles/editor.css colours.

import { yaml } from "@codemirror/lang-yaml";
import { syntaxHighlighting, syntaxTree } from "@codemirror/language";
import { type Extension, RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";
import { CONSTANT } from "./constant-pattern.ts";

const tokens = tagHighlighter([
  { tag: tags.propertyName, class: "tok-key" },
  { tag: tags.string, class: "tok-string" },
  { tag: tags.comment, class: "tok-comment" },
  { tag: [tags.labelName, tags.typeName, tags.keyword, tags.meta], class: "tok-anchor" },
  { tag: tags.punctuation, class: "tok-punctuation" },
]);

// The grammar does not tell one plain scalar from another.
const constant = Decoration.mark({ class: "tok-constant" });

function constants({ state, viewport }: EditorView): DecorationSet {
  const found = new RangeSetBuilder<Decoration>();
  syntaxTree(state).iterate({
    from: viewport.from,
    to: viewport.to,
    enter({ name, from, to }) {
      if (name === "Literal" && CONSTANT.test(state.sliceDoc(from, to)))
        found.add(from, to, constant);
      return name !== "Key";
    },
  });
  return found.finish();
}

export const highlighting: Extension = [
  yaml(),
  syntaxHighlighting(tokens),
  EditorView.decorations.of(constants),
];
