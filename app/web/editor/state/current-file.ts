// Tells which file an editor state holds.

import { type EditorState, Facet } from "@codemirror/state";
import type { ProjectFile } from "../../project/file.ts";

export const currentFile = Facet.define<ProjectFile, ProjectFile | undefined>({
  combine: (files) => files[0],
});

/** Empty while the project has no file to show. */
export function pathOf(state: EditorState): string {
  return state.facet(currentFile)?.path ?? "";
}
