// Chooses what of a project's arrangements goes into its link.
//
// An arrangement remembers nodes that were deleted or pasted over. A link must not tell their names.

import type { ProjectData } from "../files/data.ts";
import type { Linked } from "./link.ts";

/** No link has room for an arrangement of more boxes. */
const MOST_PLACES = 4000;

interface Place {
  node?: unknown;
  host?: unknown;
}

/** Those of `files`, with no name that their texts lack. Nothing, if there are none. */
export function linkedArrangements(
  { arrangements = [] }: ProjectData,
  files: Linked["files"],
): Linked["arrangements"] {
  const texts = new Map(files.map(({ path, text }) => [path, text]));
  const kept = arrangements.flatMap(({ path, views }) => {
    const text = texts.get(path);
    const told = text === undefined ? [] : views.flatMap((view) => withNamesIn(text, view));
    return told.length > 0 ? { path, views: told } : [];
  });
  return kept.length > 0 ? kept : undefined;
}

/** `view` may have come in a link itself, and so have any shape. */
function withNamesIn(text: string, view: unknown): unknown[] {
  const { of, aspect, places: allPlaces, offsets: allOffsets } = Object(view);
  const isWritten = (name: unknown) => typeof name !== "string" || text.includes(name);
  // The outer boxes of the order are toscope's own.
  const isTold = ({ node, host }: Place) =>
    of?.view === "order" ? !host || isWritten(node) : isWritten(node) && isWritten(host);
  const told = (all: unknown): Place[] =>
    Array.isArray(all) && all.length <= MOST_PLACES ? all.map(Object) : [];
  const places = told(allPlaces).filter(isTold);
  const offsets = told(allOffsets).filter(({ node }) => isWritten(node));
  const isThere = isWritten(of?.focus) && isWritten(of?.view?.workflow);
  return isThere && places.length + offsets.length > 0 ? [{ of, aspect, places, offsets }] : [];
}
