// A menu of the fixes for the problems at the cursor.

import { forEachDiagnostic, setDiagnosticsEffect } from "@codemirror/lint";
import type { EditorState, Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { assistant } from "./assistant.ts";
import type { FixableDiagnostic } from "./diagnostics.ts";
import { element, moveFocus, withCodeSpans } from "./dom.ts";
import { closePopup, openPopup } from "./popup.ts";

/** Those of its whole line, with the nearest first. */
function fixesAt(state: EditorState, at: number): FixableDiagnostic["fixes"] {
  const line = state.doc.lineAt(at);
  const found: { toDiagnostic: FixableDiagnostic; distance: number }[] = [];
  forEachDiagnostic(state, (diagnostic, from, to) => {
    const distance = Math.max(from - at, at - to, 0);
    if (from <= line.to && to >= line.from)
      found.push({ toDiagnostic: diagnostic as FixableDiagnostic, distance });
  });
  return found
    .sort((a, b) => a.distance - b.distance)
    .flatMap(({ toDiagnostic }) => toDiagnostic.fixes);
}

function openMenu(view: EditorView): boolean {
  const at = view.state.selection.main.head;
  const items = fixesAt(view.state, at).map(({ label, apply }) => {
    const item = withCodeSpans("button", "sentence", label);
    item.role = "menuitem";
    item.addEventListener("click", () => {
      closePopup(view);
      apply();
    });
    return item;
  });
  const [first] = items;
  if (!first) {
    if (isOpen(view)) closePopup(view);
    view.state.facet(assistant).notify("There is no quick fix on this line.");
    return true;
  }
  const menu = Object.assign(element("div", "assist-fixes", ...items), {
    role: "menu",
    ariaLabel: "Quick fixes",
  });
  menu.addEventListener("keydown", (event) => moveFocus(items, event));
  openPopup(view, { at, dom: menu, focused: first });
  return true;
}

function isOpen(view: EditorView): boolean {
  return view.root.activeElement?.closest(".assist-fixes") != null;
}

/** The places in a fix hold only until the next analysis, so an open menu takes the new ones. */
const refresh = EditorView.updateListener.of(({ view, transactions }) => {
  const effects = transactions.flatMap(({ effects }) => effects);
  if (effects.some((it) => it.is(setDiagnosticsEffect)) && isOpen(view)) openMenu(view);
});

export const fixes: Extension = [keymap.of([{ key: "Mod-.", run: openMenu }]), refresh];
