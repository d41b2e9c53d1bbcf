// An edit of a project: changes of text, and what it does to whole files.

import type { FileData } from "./data.ts";

export interface Range {
  from: number;
  to: number;
}

export interface TextEdit extends Range {
  path: string;
  insert: string;
}

export interface ProjectEdit {
  changes: TextEdit[];
  moves: [from: string, to: string][];
  created?: { name: string; text: string };
  entry?: string;
  /** Files from disk, which take the place of any that have their paths. */
  added?: FileData[];
  renames?: Renamed[];
}

/** `Renamed` in app/src/protocol.rs, which also says what kind of thing has the name. */
export interface Renamed {
  from: string;
  to: string;
}
