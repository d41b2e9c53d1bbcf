// Chooses what of a project's arrangements goes into its link.
//
// An arrangement remembers nodes that were deleted or pasted over. A link must not tell their
// names.

import type { ProjectData } from "../files/data.ts";
import type { LinkedProject } from "./link.ts";

/** No link has room for an arrangement of more boxes. */
const MAX_POSITIONS = 4000;
/** Between the name of a substituted node and that of a node inside it. */
const KEY_SEPARATOR = " › ";

interface Position {
  node?: unknown;
  host?: unknown;
}

/** Those of `files`, with no name that their texts lack. Nothing, if there are none. */
export function linkedArrangements(
  { arrangements = [] }: ProjectData,
  files: LinkedProject["files"],
): LinkedProject["arrangements"] {
  const texts = new Map(files.map(({ path, text }) => [path, text]));
  const all = [...texts].flat();
  const kept = arrangements.flatMap(({ path, views }) => {
    const text = texts.get(path);
    const shareable =
      text === undefined ? [] : views.flatMap((view) => withNamesIn(text, all, view));
    return shareable.length > 0 ? { path, views: shareable } : [];
  });
  return kept.length > 0 ? kept : undefined;
}

/**
 * `view` may have come in a link itself, and so have any shape. What lies in a substitute is named in
 * one of `all`, the paths and texts of the link.
 */
function withNamesIn(text: string, all: string[], view: unknown): unknown[] {
  const { of, aspect, places: allPlaces, offsets: allOffsets } = Object(view);
  const isAnywhere = (name: unknown) => all.some((it) => it.includes(String(name)));
  const isWritten = (key: unknown) => {
    const [outermost = "", ...inner] = typeof key === "string" ? key.split(KEY_SEPARATOR) : [];
    return text.includes(outermost) && inner.every(isAnywhere);
  };
  // The outer boxes of the order are toscope's own.
  const isShareable = ({ node, host }: Position) =>
    of?.view === "order" ? !host || isWritten(node) : isWritten(node) && isWritten(host);
  const shareable = (all: unknown): Position[] =>
    Array.isArray(all) && all.length <= MAX_POSITIONS ? all.map(Object) : [];
  const places = shareable(allPlaces).filter(isShareable);
  const offsets = shareable(allOffsets).filter(({ node }) => isWritten(node));
  const isShown = [of?.shows ?? [], of?.name ?? []].flat().every(isAnywhere);
  const isThere = isShown && isWritten(of?.focus) && isWritten(of?.view?.workflow);
  return isThere && places.length + offsets.length > 0 ? [{ of, aspect, places, offsets }] : [];
}
