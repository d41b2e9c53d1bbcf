// All that the Rust side asks of JavaScript. app/src/page/host.rs is its other half.

export interface Host {
  createEditor(onChange: OnChange, onCursor: OnCursor): Editor;
  /** `seconds` is how long the worker may take over one request. */
  openChannel(onAnswer: OnAnswer, onDeath: OnDeath, seconds: number | undefined): Channel;
  readFile(
    file: File,
    onText: (text: string, encoding: string) => void,
    onError: (message: string) => void,
  ): void;
  download(name: string, text: string): void;
  copy(text: string, onDone: (copied: boolean) => void): void;
  /** Returns the drafts kept before a reload, and asks for the current ones before the next. */
  keepDrafts(current: () => Draft[]): Draft[];
}

/** Places count UTF-16 units; a line end is one, and a byte order mark none. */
export interface Editor {
  attach(parent: HTMLElement): void;
  /** The file, exactly as it would be saved. */
  text(): string;
  /** Starts on another file, with a new undo history. */
  open(text: string): void;
  /** The file with its history and cursor, for `resume`. */
  suspend(): unknown;
  resume(suspended: unknown): void;
  /** Shows the problems of the current text. Places in later calls refer to this text. */
  annotate(problems: Problem[]): void;
  tint(range: Range | undefined): void;
  reveal(range: Range, focus: boolean): void;
  /** One step of the undo history. Does nothing if these places were edited since `annotate`. */
  apply(changes: Change[]): void;
  undo(): void;
  redo(): void;
}

export type OnChange = (canUndo: boolean, canRedo: boolean) => void;
/** The user has moved the cursor, or typed. */
export type OnCursor = (at: number) => void;

/** A worker that answers one request at a time. */
export interface Channel {
  /** Starts the worker if none is running. */
  send(request: Uint8Array): void;
  /** Ends the worker. Nothing more is heard of it. */
  end(): void;
}

export type OnAnswer = (answer: Uint8Array) => void;
export type OnDeath = (cause: string) => void;

export interface Range {
  from: number;
  to: number;
}

export interface Change extends Range {
  insert: string;
}

export interface Problem {
  rule: string;
  severity: "error" | "warning" | "info";
  message: string;
  range: Range;
  hints: { message: string }[];
  fixes: { label: string; changes: Change[] }[];
}

export interface Draft {
  title: string;
  name: string;
  text: string;
}
