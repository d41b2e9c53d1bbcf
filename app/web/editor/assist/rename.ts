// A field over the name at the cursor, whose new text every reference follows.

import type { Extension } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import type { Refusal, RenameCandidate } from "../../generated/messages.ts";
import { assistant } from "./assistant.ts";
import { element, withCodeSpans } from "./dom.ts";
import { closePopup, openPopup } from "./popup.ts";

/** From the edge of the popup to the text in its field. assist.css has the same. */
const INSET = { x: 9, y: 7 };

async function start(view: EditorView): Promise<void> {
  const { state } = view;
  const candidate = await state
    .facet(assistant)
    .query("prepareRename", state, state.selection.main.head);
  if (candidate) open(view, candidate);
  else if (candidate !== null)
    state
      .facet(assistant)
      .notify("To rename, put the cursor on the name of a template, an input, a step or a type.");
}

function open(view: EditorView, candidate: RenameCandidate): void {
  const field = Object.assign(element("input", ""), {
    type: "text",
    value: candidate.name,
    ariaLabel: `New name of the ${candidate.what}`,
    spellcheck: false,
    autocapitalize: "off",
  });
  const note = element("div", "assist-note", "Enter renames it everywhere; Esc leaves it.");
  note.role = "alert";
  const form = element("form", "assist-rename", field, note);
  const refuse = ({ message, hint }: Refusal) => {
    if (!form.isConnected) return view.state.facet(assistant).notify(message);
    field.ariaInvalid = "true";
    note.replaceChildren(withCodeSpans("p", "assist-refusal sentence", message));
    if (hint) note.append(withCodeSpans("p", "sentence", hint));
  };
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (field.readOnly) return;
    field.readOnly = true;
    const refusal = await view.state.facet(assistant).rename(candidate, field.value.trim());
    field.readOnly = false;
    if (refusal) refuse(refusal);
    else closePopup(view);
  });
  const offset = { x: -INSET.x, y: -view.defaultLineHeight - INSET.y + 3 };
  openPopup(view, { at: candidate.range.from, dom: form, focused: field, offset });
  field.select();
}

function run(view: EditorView): boolean {
  void start(view);
  return true;
}

export const rename: Extension = keymap.of([{ key: "F2", run }]);
