// Goes from a name to where it is defined.

import type { Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { pathOf } from "../state/current-file.ts";
import { assistant } from "./assistant.ts";
import { listReferences } from "./references.ts";

const IS_MAC = /Mac|iPhone|iPad/.test(navigator.platform);

async function goToDefinition(view: EditorView): Promise<void> {
  const { state } = view;
  const at = state.selection.main.head;
  const place = await state.facet(assistant).query("definition", state, at);
  if (place === null) return;
  if (!place)
    return state.facet(assistant).notify("Nothing at the cursor has a definition to go to.");
  const isThere = place.path === pathOf(state) && place.range.from <= at && at <= place.range.to;
  // From the definition itself, the way leads to its uses.
  if (isThere) await listReferences(view);
  else state.facet(assistant).goTo(place, true);
}

function mousedown(event: MouseEvent, view: EditorView): boolean {
  if (event.button !== 0 || !(IS_MAC ? event.metaKey : event.ctrlKey)) return false;
  const anchor = view.posAtCoords(event);
  if (anchor === null) return false;
  view.dispatch({ selection: { anchor }, userEvent: "select.pointer" });
  view.focus();
  void goToDefinition(view);
  return true;
}

function run(view: EditorView): boolean {
  void goToDefinition(view);
  return true;
}

export const definition: Extension = [
  keymap.of([{ key: "F12", run }]),
  EditorView.domEventHandlers({ mousedown }),
];
