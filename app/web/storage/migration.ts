// Reads the records of earlier formats as those of the present one.

import type { Contents, ProjectRecord } from "./format.ts";

/**
 * What format 1 has in `view.diagram.moves`. `sheet` is such as `down nested` or `right workflow
 * deploy`.
 */
interface Move {
  sheet: string;
  node: string;
  by: unknown;
}

/** Format 1 kept how far nodes were dragged in the view, for all files at once. */
export function migrated<R extends Pick<ProjectRecord, "format" | "contents" | "view">>(
  record: R,
): R {
  if (record.format !== 1) return record;
  const { moves } = Object(record.view.diagram);
  const views = arrangedViews(Array.isArray(moves) ? moves : []);
  if (views.length === 0) return record;
  const arrangements = drawable(record.contents).map((path) => ({ path, views }));
  return { ...record, format: 2, contents: { ...record.contents, arrangements } };
}

function arrangedViews(moves: Move[]): unknown[] {
  return [...new Set(moves.map(({ sheet }) => sheet))].map((sheet) => {
    const [direction, kind, ...words] = sheet.split(" ");
    const name = words.join(" ");
    const of =
      kind === "nested" || kind === "flat"
        ? { view: "topology", direction, flat: kind === "flat", focus: name || undefined }
        : { view: kind === "workflow" ? { workflow: name } : kind, direction };
    const offsets = moves.filter((it) => it.sheet === sheet).map(({ node, by }) => ({ node, by }));
    return { of, offsets };
  });
}

/** The offsets were shown in whichever of these had nodes of their names. */
function drawable({ files, entry }: Contents): string[] {
  const isDrawable = (path: string) => path === entry || /\.(ya?ml|json|tosca)$/i.test(path);
  return files.filter(({ path, text }) => text && isDrawable(path)).map(({ path }) => path);
}
