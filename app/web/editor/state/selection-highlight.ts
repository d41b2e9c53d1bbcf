// Highlights the lines of the selected node or relationship.

import type { EditorState } from "@codemirror/state";
import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutterLineClass } from "@codemirror/view";
import type { Range } from "../../generated/messages.ts";

export const setHighlight = StateEffect.define<Range | undefined>();

const line = Decoration.line({ class: "cm-highlighted" });
const gutter = new (class extends GutterMarker {
  override elementClass = "cm-highlighted";
})();

export const selectionHighlight: StateField<Range | undefined> = StateField.define<
  Range | undefined
>({
  create: () => undefined,
  update(range, { changes, effects }) {
    for (const effect of effects) if (effect.is(setHighlight)) return effect.value;
    if (!range || changes.empty) return range;
    const [from, to] = [changes.mapPos(range.from, 1), changes.mapPos(range.to, -1)];
    return from < to ? { from, to } : undefined;
  },
  provide: (field) => [
    EditorView.decorations.compute([field, "doc"], (state) =>
      Decoration.set(lineStarts(state).map((at) => line.range(at))),
    ),
    gutterLineClass.compute([field, "doc"], (state) =>
      RangeSet.of(lineStarts(state).map((at) => gutter.range(at))),
    ),
  ],
});

function lineStarts(state: EditorState): number[] {
  const range = state.field(selectionHighlight);
  if (!range) return [];
  const first = state.doc.lineAt(range.from).number;
  const last = state.doc.lineAt(Math.max(range.from, range.to - 1)).number;
  return Array.from({ length: last - first + 1 }, (_, n) => state.doc.line(first + n).from);
}
