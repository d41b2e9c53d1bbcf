// Maps positions in the last analysed text to the current text.

import {
  type ChangeDesc,
  ChangeSet,
  type EditorState,
  StateEffect,
  StateField,
} from "@codemirror/state";
import type { Range, TextEdit } from "../../generated/messages.ts";

/** Says that the current text is the one analysed. */
export const analysed = StateEffect.define<null>();

export const changesSinceAnalysis = StateField.define<ChangeDesc>({
  create: (state) => ChangeSet.empty(state.doc.length).desc,
  update: (since, { changes, effects, newDoc }) =>
    effects.some((effect) => effect.is(analysed))
      ? ChangeSet.empty(newDoc.length).desc
      : since.composeDesc(changes.desc),
});

export function mapRange(state: EditorState, range: Range): Range {
  const since = state.field(changesSinceAnalysis);
  const from = since.mapPos(Math.min(range.from, since.length), 1);
  return { from, to: Math.max(from, since.mapPos(Math.min(range.to, since.length), -1)) };
}

/** `null` when the text that they were made for has been edited since. */
export function mapChanges(state: EditorState, changes: readonly TextEdit[]): TextEdit[] | null {
  const since = state.field(changesSinceAnalysis);
  if (changes.some(({ from, to }) => since.touchesRange(from, to))) return null;
  return changes.map((change) => ({ ...change, ...mapRange(state, change) }));
}
