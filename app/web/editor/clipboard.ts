// Text that replaces the whole file keeps its own line ends. A part takes the file's.

import type { EditorState, Extension, TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { replaceAll, serialize, withFileLineEndings } from "./state/line-endings.ts";

/** Makes a change of the whole file, as a step of its own. */
type Replace = (change: TransactionSpec) => void;

export const clipboard = (replace: Replace): Extension => [
  EditorView.domEventHandlers({
    paste: (event, view) => pasteOverAll(view, event.clipboardData?.getData("text/plain"), replace),
    beforeinput: ({ inputType, data }, view) => {
      if (inputType !== "insertText" || !data) return false;
      // On-screen keyboards paste by typing.
      if (/[\r\n]/.test(data)) return pasteOverAll(view, data, replace) || type(view, data);
      return !view.state.selection.main.empty && type(view, data);
    },
    // A dropped file is opened by the page, and not inserted.
    drop: (event) => (event.dataTransfer?.files.length ?? 0) > 0,
  }),
  EditorView.clipboardOutputFilter.of((piece, state) =>
    allIsSelected(state) ? serialize(state) : withFileLineEndings(state, piece),
  ),
];

function pasteOverAll(
  view: EditorView,
  file: string | null | undefined,
  replace: Replace,
): boolean {
  if (!file || !allIsSelected(view.state)) return false;
  replace({ ...replaceAll(view.state, file), userEvent: "input.paste", scrollIntoView: true });
  return true;
}

/**
 * Left to itself, Chromium keeps the look of what is replaced in a style that the policy refuses,
 * and several typed lines can cost a long text a line break elsewhere.
 */
function type(view: EditorView, text: string): boolean {
  const { state } = view;
  if (state.readOnly || view.composing) return false;
  view.dispatch(state.replaceSelection(text), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

function allIsSelected({ selection, doc }: EditorState): boolean {
  return selection.main.from === 0 && selection.main.to === doc.length;
}
