// All that the Rust side asks of JavaScript. app/src/page/host.rs is its Rust side.

import type { Arrangement } from "../files/data.ts";
import type { ProjectEdit } from "../files/edit.ts";
import type { Problem, Range, Renamed, TextEdit } from "../generated/messages.ts";
import type { Pictures } from "../platform/picture-export.ts";
import type { Channel, OnFailure, OnResponse } from "../platform/worker-channel.ts";
import type { Project } from "../project/project.ts";
import type { Transfers } from "../transfer/transfers.ts";

/** What a session needs, in the app and in an element. */
export interface SessionHost<E extends Marks = Editor> {
  createEditor(onChange: OnChange, onCursor: OnCursor): E;
  /** `seconds` is how long the worker may take over one request. A layout has no limit. */
  openChannel(onResponse: OnResponse, onFailure: OnFailure, seconds: number | undefined): Channel;
}

export interface Host extends DiagramHost<Editor> {
  readonly transfers: Transfers;
}

/** What the editable diagram and the inspector need. */
export interface DiagramHost<E extends DiagramEditor = DiagramEditor> extends SessionHost<E> {
  readonly pictures: Pictures;
  /** Rejects with a message for the user, as a string. */
  decodeText(name: string, bytes: Uint8Array): Promise<string>;
  copy(text: string, onDone: (copied: boolean) => void): void;
  /** Each program that it is pasted into takes the form that it reads best. */
  copyTable(text: string, html: string, onDone: (copied: boolean) => void): void;
}

/** Points into a text. Places count UTF-16 units; a line end is one, and a byte order mark none. */
interface Marks {
  readonly project: Project;
  /** Shows the problems of the active file. Places in later calls refer to the texts of now. */
  annotate(problems: Problem[]): void;
  highlight(path: string, range: Range | undefined): void;
  reveal(path: string, range: Range, focus: boolean): void;
}

/** Shows the text in the page itself. */
export interface Display extends Marks {
  attach(parent: HTMLElement): void;
}

export interface Editor extends Display, DiagramEditor {
  focus(): void;
  focusAtEnd(): void;
  /** The active file, exactly as it would be saved. */
  text(): string;
  /** Deletes files, as one step. Returns the function that restores them. */
  remove(paths: string[]): () => void;
}

/** What the diagram and the inspector edit through. */
export interface DiagramEditor extends Marks {
  /** Is told why an undo, a redo or a change of files cannot be made. */
  onError: (message: string) => void;
  /** Is told of each rename as it is made or redone, and of its reverse as it is undone. */
  onRename: (renamed: Renamed) => void;
  /** One step of the undo history. Does nothing if these places were edited since `annotate`. */
  apply(changes: TextEdit[]): void;
  /** The same, with what it does to whole files. */
  applyEdit(edit: ProjectEdit): void;
  /** Gives a file other arrangements, as one step of the undo history of the file `front`. */
  arrange(path: string, views: readonly Arrangement[], front: string): void;
  undo(): void;
  redo(): void;
}

/** A text, the files or the active tab have changed. */
export type OnChange = (canUndo: boolean, canRedo: boolean) => void;
/** The user has moved the cursor, or typed. */
export type OnCursor = (path: string, at: number) => void;
