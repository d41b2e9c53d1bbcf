// What goes with a template when another is pasted over it, and comes back with undo.

import type { TriedInputs } from "../../files/data.ts";
import type { ProjectFile } from "../../project/file.ts";
import type { Project } from "../../project/project.ts";
import type { Operation } from "./undo-history.ts";

/** The values that were tried are for the inputs of the entry file. */
export function replacing(project: Project, file: ProjectFile): Operation | undefined {
  const { inputs, entry } = project;
  if (file !== entry || !(inputs?.file || inputs?.values.length)) return undefined;
  let other: TriedInputs | undefined;
  const exchange = (): undefined => {
    [other, project.inputs] = [project.inputs, other];
  };
  return { undo: exchange, redo: exchange };
}
