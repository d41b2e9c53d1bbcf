// What the extension's parts say to each other, and the server's own methods.

/** The result of `toscope/project`, as in lsp/src/requests/diagram.rs. */
export interface ProjectFiles {
  base: string;
  entry: string;
  files: (SharedFile & { uri: string })[];
}

/** Without a text, it is an image or an artifact. */
export interface SharedFile {
  path: string;
  text?: string;
}

export interface Position {
  line: number;
  character: number;
}

export interface Span {
  start: Position;
  end: Position;
}

/** Each is made only if its file still has the text `before`. */
export interface FileEdit {
  path: string;
  before: string;
  changes: (Span & { insert: string })[];
}

export type ToDiagram =
  | FilesMessage
  | { kind: "cursor"; path: string; position: Position }
  | { kind: "image"; path: string; bytes: Uint8Array }
  | { kind: "notice"; message: string };

export interface FilesMessage {
  kind: "files";
  /** With it, `files` are all that there are. */
  entry?: string;
  files: SharedFile[];
  /** How many of the diagram's edits these texts have been through. */
  edits: number;
}

export type FromDiagram =
  | { kind: "ready" }
  | { kind: "edit"; files: FileEdit[]; created?: Required<SharedFile> }
  | { kind: "undo" | "redo" }
  | { kind: "highlight"; path: string; span?: Span }
  | { kind: "reveal"; path: string; span: Span; focus: boolean; builtIn?: string }
  | { kind: "readImage"; path: string }
  | { kind: "save"; name: string; bytes: Uint8Array };

/** The first message to the server's worker. All later ones are the protocol's. */
export interface ServerSetup {
  wasm: Uint8Array<ArrayBuffer>;
  /** For `ToServer` and `FromServer`. */
  port: MessagePort;
}

export interface FolderEntry {
  name: string;
  isFolder: boolean;
  isLink: boolean;
}

/** `null` where there is no such file, and a string for why it cannot be read. */
export type DiskAnswer = Uint8Array<ArrayBuffer> | FolderEntry[] | string | null;

/** A part is one of the extension's own files. */
export type Question = { kind: "read" | "list"; uri: string } | { kind: "part"; name: string };

export type ToServer =
  { kind: "answer"; id: number; answer: DiskAnswer } | { kind: "changed"; uri: string };

export type FromServer =
  | (Question & { id: number })
  | { kind: "builtIn"; name: string; text: string }
  | { kind: "crash"; cause: string };

export const BUILT_IN_SCHEME = "toscope";
