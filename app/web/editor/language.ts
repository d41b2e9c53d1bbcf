// YAML's grammar, for colours and folding. A text with an enormous line goes without it, since the
// grammar's time grows with the square of a line's length.

import { yaml } from "@codemirror/lang-yaml";
import { Compartment, EditorState, type Extension } from "@codemirror/state";

const LONGEST_LINE = 20_000;

const slot = new Compartment();
const [grammar, none] = [yaml(), []];

const follow = EditorState.transactionExtender.of(({ startState, newDoc, changes }) => {
  if (changes.empty) return null;
  const was = slot.get(startState);
  // While the grammar is on, only what has changed can be too long.
  const parts: [number, number][] = was === grammar ? [] : [[0, newDoc.length]];
  changes.iterChangedRanges((_from, _to, from, to) => parts.push([from, to]));
  const now = parts.some(([from, to]) =>
    hasLongLine(newDoc.iterLines(newDoc.lineAt(from).number, newDoc.lineAt(to).number + 1)),
  )
    ? none
    : grammar;
  return now === was ? null : { effects: slot.reconfigure(now) };
});

/** For a state that starts with `doc`. */
export function languageFor(doc: string): Extension {
  return [slot.of(hasLongLine(doc.split("\n")) ? none : grammar), follow];
}

function hasLongLine(lines: Iterable<string>): boolean {
  for (const line of lines) if (line.length > LONGEST_LINE) return true;
  return false;
}
