// The card that says what a word is. CodeMirror puts it under that of a problem at the same place.

import { type Extension, Prec, type Transaction } from "@codemirror/state";
import {
  activateHover,
  closeHoverTooltip,
  closeHoverTooltips,
  EditorView,
  hasHoverTooltips,
  hoverTooltip,
  keymap,
  type Tooltip,
} from "@codemirror/view";
import type { HoverCard } from "../../generated/messages.ts";
import { assistant } from "./assistant.ts";
import { element, withCodeSpans } from "./dom.ts";

/** Editors whose pointer has not moved since a click or a key, and so points at nothing. */
const pointerIsIdle = new WeakSet<EditorView>();

async function explain(view: EditorView, at: number): Promise<Tooltip | null> {
  if (pointerIsIdle.has(view)) return null;
  const card = await view.state.facet(assistant).query("hover", view.state, at);
  if (!card || pointerIsIdle.has(view)) return null;
  return { pos: card.range.from, end: card.range.to, create: () => ({ dom: render(card) }) };
}

const cards = hoverTooltip(explain, { hideOnChange: true });

function dismiss(_event: Event, view: EditorView): void {
  pointerIsIdle.add(view);
  if (view.state.field(cards.active).length > 0)
    view.dispatch({ effects: closeHoverTooltip(cards) });
}

function render({ title, what, description, rows }: HoverCard): HTMLElement {
  const cells = rows.flatMap(({ label, text }) => [
    element("dt", "", label),
    withCodeSpans("dd", "", text),
  ]);
  const dom = element(
    "div",
    "assist-card",
    element(
      "div",
      "assist-title",
      element("strong", "", title),
      " ",
      withCodeSpans("span", "", what),
    ),
  );
  if (description) dom.append(withCodeSpans("p", "assist-description", description));
  if (cells.length > 0) dom.append(element("dl", "", ...cells));
  dom.role = "tooltip";
  return dom;
}

function showAtCursor(view: EditorView): boolean {
  pointerIsIdle.delete(view);
  const until = ({ docChanged, selection }: Transaction) => docChanged || selection !== undefined;
  activateHover(view, view.state.selection.main.head, 1, { until });
  return true;
}

function close(view: EditorView): boolean {
  if (!hasHoverTooltips(view.state)) return false;
  view.dispatch({ effects: closeHoverTooltips });
  return true;
}

export const hover: Extension = [
  // Problems come first, and their extension is only added with the first of them.
  Prec.lowest(cards),
  EditorView.domEventObservers({
    mousedown: dismiss,
    keydown: dismiss,
    mousemove: (_event, view) => void pointerIsIdle.delete(view),
  }),
  keymap.of([
    { key: "Mod-k Mod-i", run: showAtCursor },
    { key: "Escape", run: close },
  ]),
];
