// Starts a new line where the next key or item belongs, with the steps that the file uses.

import { type IndentContext, indentService, indentUnit } from "@codemirror/language";
import type { Extension, Text } from "@codemirror/state";

/**
 * A key with nothing after it but perhaps an anchor or a comment. The group is what precedes it.
 */
const OPEN_KEY = /^( *(?:- +)*)(?!- )[^\s#][^#]*:(?: +&\S+)?(?: +#.*| *)$/;
/** The file's step is looked for in this many lines. */
const SAMPLE = 200;

function stepOf(doc: Text): number {
  let column: number | undefined;
  for (const line of doc.iterLines(1, Math.min(doc.lines, SAMPLE) + 1)) {
    const indent = line.search(/\S/);
    if (indent < 0 || line[indent] === "#") continue;
    if (column !== undefined && indent > column && line[indent] !== "-") return indent - column;
    column = OPEN_KEY.exec(line)?.[1]?.length;
  }
  return 2;
}

function afterOpenKey(context: IndentContext, at: number): number | undefined {
  if (context.simulatedBreak !== at) return undefined;
  const column = OPEN_KEY.exec(context.lineAt(at, -1).text)?.[1]?.length;
  return column === undefined ? undefined : column + context.unit;
}

export const indentation: Extension = [
  indentUnit.compute(["doc"], ({ doc }) => " ".repeat(stepOf(doc))),
  indentService.of(afterOpenKey),
];
