// The interface between the library and the UI. app/src/page/project_store/ is its Rust side.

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

export interface TextFile {
  /** Its path. */
  name: string;
  text: string;
}

export interface LibraryState {
  title: string;
  /** `Behind`: another tab has edited the project since this one did. */
  status: "Untouched" | "Saving" | "Saved" | "Unsaved" | "Behind";
  /** Why something is not saved. */
  saveError?: string;
  /** Deleting something would help. */
  isFull: boolean;
  /** The browser has not promised to keep its storage. */
  mayBeCleared: boolean;
  isOpening: boolean;
  hasUpdate: boolean;
  /** The last used first. */
  projects: ProjectSummary[];
}

export interface ProjectSummary {
  id: string;
  title: string;
  detail: string;
  /** How many earlier versions it has. */
  versions: number;
  isOpen: boolean;
  /** Saved by a newer toscope, so it can be neither opened nor changed. */
  isNewer: boolean;
}

export interface Version {
  revision: number;
  when: string;
  /** What restoring it would change, with names in backticks. */
  detail: string;
}

export interface ShareLink {
  link?: string;
  /** Why there is no link, or why it may not arrive whole. */
  warning?: string;
  included: string[];
  excluded: string[];
  hasInputs: boolean;
  hasFetched: boolean;
  hasScripts: boolean;
  snippets: Snippet[];
}

/** One way to show a project in another page. Without `code`, the note says why it is closed. */
export interface Snippet {
  method: string;
  note: string;
  code: string;
}
