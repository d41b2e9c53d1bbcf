// Keeps an editor in someone else's page from scrolling that page, unless the reader is in it.

import { EditorView } from "@codemirror/view";

export const embeddedScrolling = EditorView.scrollHandler.of((view, { head }, { y, yMargin }) => {
  if (view.hasFocus) return false;
  if (y === "start" || head === 0) view.scrollDOM.scrollTop = view.lineBlockAt(head).top - yMargin;
  return true;
});
