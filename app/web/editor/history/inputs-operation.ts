// Clears the input values when another template is pasted over the entry file, as an undoable step.

import type { StoredOverrides } from "../../generated/messages.ts";
import type { ProjectFile } from "../../project/file.ts";
import type { Project } from "../../project/project.ts";
import type { Operation } from "./undo-history.ts";

/** The values that were tried are for the inputs of the entry file. */
export function resetInputsOperation(project: Project, file: ProjectFile): Operation | undefined {
  const { inputs, entry } = project;
  if (file !== entry || !(inputs?.file || inputs?.values.length)) return undefined;
  let other: StoredOverrides | undefined;
  const exchange = (): undefined => {
    [other, project.inputs] = [project.inputs, other];
  };
  return { undo: exchange, redo: exchange };
}
