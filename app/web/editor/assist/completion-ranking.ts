// Narrows the choices down by what is typed, and says whether Enter should take the first.

import type { CompletionItem, CompletionList } from "../../generated/messages.ts";

export interface Match {
  choice: CompletionItem;
  /** Where in its label the typed text is. */
  at: number;
}

/** Those that start with `typed` first, then those with a part that does, then all that have it. */
export function matches(
  { items, open }: CompletionList,
  typed: string,
  wasAsked: boolean,
): Match[] {
  // Where any word will do, a list must not open at each letter of it.
  const isStrict = open && !wasAsked;
  const wanted = typed.toLowerCase();
  const ranked = items.flatMap((choice) => {
    const found = rank(choice.label.toLowerCase(), wanted);
    const isEarly = choice.kind === "Function" && typed.length < 2 && typed !== "$";
    return !found || (isStrict && (found.rank > 1 || isEarly)) ? [] : [{ choice, ...found }];
  });
  // `Comp` means `tosca.nodes.Compute` sooner than `tosca.nodes.Abstract.Compute`. Fixed words keep
  // their order, so that `1_3` means the standard's version sooner than a vendor's.
  const lengthPenalty = ({ choice, rank }: Match & { rank: number }) =>
    rank > 1 && choice.kind !== "Value" ? choice.label.length : 0;
  return ranked.sort((a, b) => a.rank - b.rank || lengthPenalty(a) - lengthPenalty(b));
}

function rank(label: string, typed: string): { rank: number; at: number } | undefined {
  const first = label.indexOf(typed);
  if (first < 0) return undefined;
  if (first === 0 || label.slice(0, first) === "$")
    return { rank: label === typed ? 0 : 1, at: first };
  const last = label.length - typed.length;
  const startsPart = (at: number) => /[._:/-]/.test(label.charAt(at - 1));

  if (label.endsWith(typed) && startsPart(last)) return { rank: 2, at: last };
  for (let at = first; at > 0; at = label.indexOf(typed, at + 1)) {
    if (startsPart(at)) return { rank: 3, at };
  }
  return typed.length > 1 ? { rank: 4, at: first } : undefined;
}

/** Whether the word is right as it stands, so that Enter starts a new line. */
export function isFinished({ items, synonyms }: CompletionList, word: string): boolean {
  // A unit brings the space that its number lacks, and is right without it.
  const isExact = ({ before, after }: CompletionItem) => (before + after).trimStart() === word;
  return synonyms.includes(word) || items.some(isExact);
}
