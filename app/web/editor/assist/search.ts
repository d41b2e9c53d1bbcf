// Search and replace in the active file, and going to a line.

import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";

/** These would make several selections, and the editor has one. */
const LEFT_OUT = ["Mod-d", "Mod-Shift-l"];

export const searchPanel: Extension = [
  search({ top: true }),
  keymap.of(searchKeymap.filter(({ key }) => !LEFT_OUT.includes(key ?? ""))),
  EditorState.phrases.of({
    next: "Next",
    previous: "Previous",
    "match case": "Match case",
    regexp: "Pattern",
    "by word": "Whole words",
    replace: "Replace",
    "replace all": "Replace all",
    Replace: "Replace with",
    close: "Close",
    go: "Go",
  }),
];
