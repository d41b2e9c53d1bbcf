// An edit of a project: changes of text, and what it does to whole files.

import type { WorkspaceEdit } from "../generated/messages.ts";
import type { FileData } from "./data.ts";

export interface ProjectEdit extends WorkspaceEdit {
  /** Files from disk, which take the place of any that have their paths. */
  added?: FileData[];
}
