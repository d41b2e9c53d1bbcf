// The interface between the library and the UI. app/src/page/project_store/ is its Rust side.

import type { LibraryState, TextFile } from "../generated/messages.ts";

export interface Ui {
  show(state: LibraryState): void;
  /**
   * `backTo` is a project that the notice offers to open. A warning stays until it is dismissed.
   */
  notify(message: string, isWarning: boolean, backTo?: string): void;
  /** Runs `action` once the text has every edit that the user has asked for. */
  afterEdits(action: () => void): void;
  /** The edits that were asked for and are not in the text yet, if there are any. */
  queuedEdits(): Uint8Array | undefined;
  /** Makes the edits that `queuedEdits` gave, of this very build. */
  resumeEdits(edits: Uint8Array): void;
  /** `undefined` for a project that has no view state yet. */
  restoreDiagram(state: unknown): void;
  /** The paths that `entry` imports, directly or not, and that are not among `files`. */
  findMissing(files: TextFile[], entry: string, then: (paths: string[]) => void): void;
}
