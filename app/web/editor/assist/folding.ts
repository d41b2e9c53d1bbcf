// Folds maps, lists and long texts, from the gutter or the keyboard.

import { codeFolding, foldGutter, foldKeymap } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { element } from "./dom.ts";

function markerDOM(isOpen: boolean): HTMLElement {
  const marker = element("span", isOpen ? "assist-fold" : "assist-fold is-folded");
  marker.title = isOpen ? "Fold" : "Unfold";
  return marker;
}

export const folding: Extension = [
  codeFolding({
    preparePlaceholder: ({ doc }, { from, to }) => doc.lineAt(to).number - doc.lineAt(from).number,
    placeholderDOM(_view, onClick, lines: number) {
      const placeholder = element(
        "span",
        "assist-folded",
        lines === 1 ? "1 line" : `${lines} lines`,
      );
      placeholder.title = "Unfold";
      placeholder.addEventListener("click", onClick);
      return placeholder;
    },
  }),
  foldGutter({ markerDOM }),
  keymap.of(foldKeymap),
];
