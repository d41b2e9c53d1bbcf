// Finds a piece of text in all files.

import type { FileData } from "../files/data.ts";
import type { Hit, Hits } from "../generated/messages.ts";

const MAX_HITS = 300;
/** How much of a line is shown before and after its match. */
const [BEFORE, AFTER] = [32, 120];

/** The first match of each line, by file. `typed` is no pattern. */
export function findText(files: readonly FileData[], typed: string, matchesCase: boolean): Hits {
  const hits: Hit[] = [];
  if (typed.trim() === "") return { hits, hasMore: false };
  const literal = typed.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const pattern = new RegExp(literal, matchesCase ? "u" : "iu");
  for (const { path, text } of files.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    if (text === undefined || !pattern.test(text)) continue;
    for (const hit of hitsIn(path, text, pattern)) {
      if (hits.length === MAX_HITS) return { hits, hasMore: true };
      hits.push(hit);
    }
  }
  return { hits, hasMore: false };
}

/** Places count as the editor does: a line end is one unit, and a byte order mark none. */
function* hitsIn(path: string, text: string, pattern: RegExp): Generator<Hit> {
  const lines = text.replace(/^\ufeff/, "").split(/\r\n?|\n/);
  let start = 0;
  for (const [index, line] of lines.entries()) {
    const match = pattern.exec(line);
    if (match) {
      const [from, to] = [match.index, match.index + match[0].length];
      const parts = [lead(line.slice(0, from)), match[0], tail(line.slice(to))];
      const place = {
        path,
        range: { from: start + from, to: start + to },
        position: { line: index + 1, column: from + 1 },
      };
      yield { path, place, parts: parts.map((part) => part.toWellFormed()) };
    }
    start += line.length + 1;
  }
}

function lead(before: string): string {
  const shown = before.trimStart();
  return shown.length > BEFORE ? `…${shown.slice(-BEFORE)}` : shown;
}

function tail(after: string): string {
  return after.length > AFTER ? `${after.slice(0, AFTER)}…` : after;
}
