// A change of a file's arrangements, as a step of the undo history.

import type { Arrangement } from "../../files/data.ts";
import type { ProjectFile } from "../../project/file.ts";
import type { Project } from "../../project/project.ts";
import type { Operation } from "./undo-history.ts";

/** Each way keeps what it replaces, so what was changed after it with no step is part of it. */
export function arrangeOperation(
  project: Project,
  file: ProjectFile,
  views: readonly Arrangement[],
): Operation {
  let other = views;
  const exchange = (): undefined => {
    const replaced = file.arrangements;
    project.setArrangements(file.path, other);
    other = replaced;
  };
  return { undo: exchange, redo: exchange };
}
