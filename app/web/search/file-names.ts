// Finds files by a few letters of their paths.

import fuzzysort from "fuzzysort";
import type { Hit, Hits } from "../generated/messages.ts";

const MAX_HITS = 50;

/** The best first. With nothing typed they are `paths` in their order. */
export function findFiles(paths: readonly string[], typed: string): Hits {
  if (typed.trim() === "") {
    const hits = paths.slice(0, MAX_HITS).map((path) => ({ path, parts: [path] }));
    return { hits, hasMore: paths.length > MAX_HITS };
  }
  const found = fuzzysort.go(typed.replaceAll("\\", "/"), paths, { limit: MAX_HITS, threshold: 0 });
  return { hits: found.map(toHit), hasMore: found.total > found.length };
}

function toHit({ target, indexes }: { target: string; indexes: readonly number[] }): Hit {
  const matched = new Set(indexes);
  const parts = [""];
  let at = 0;
  for (const character of target) {
    if (matched.has(at) !== (parts.length % 2 === 0)) parts.push("");
    parts[parts.length - 1] += character;
    at += character.length;
  }
  return { path: target, parts };
}
