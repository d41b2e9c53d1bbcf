// The page's `Editor`, whose texts, cursor and undo history are VS Code's.

import type { Arrangement } from "../../../../app/web/files/data.ts";
import type { ProjectEdit } from "../../../../app/web/files/edit.ts";
import { isBuiltIn } from "../../../../app/web/files/paths.ts";
import type { Range, Renamed, TextEdit } from "../../../../app/web/generated/messages.ts";
import type { DiagramEditor, OnChange, OnCursor } from "../../../../app/web/host/host.ts";
import type { FileEdit, FromDiagram, Position } from "../protocol.ts";
import { Lines } from "./lines.ts";
import type { RemoteProject } from "./remote-project.ts";

export class RemoteEditor implements DiagramEditor {
  readonly project: RemoteProject;
  onError: (message: string) => void = () => {};
  onRename: (renamed: Renamed) => void = () => {};
  readonly #post: (message: FromDiagram) => void;
  readonly #changed: () => void;
  readonly #onCursor: OnCursor;
  /** The texts of the last report, which the page's places are in. */
  #analysed = new Map<string, string | undefined>();
  /** The tab of the last report. */
  #front: string | undefined;

  constructor(
    project: RemoteProject,
    post: (message: FromDiagram) => void,
    onChange: OnChange,
    onCursor: OnCursor,
  ) {
    this.project = project;
    this.#post = post;
    this.#changed = () => onChange(true, true);
    this.#onCursor = onCursor;
    project.subscribe((_change, isStructural) => isStructural && this.#changed());
  }

  /** The server shows the problems in the text. */
  annotate(): void {
    this.#analysed = new Map(this.project.files.map(({ path, data }) => [path, data.text]));
    this.#front = this.project.active?.path;
  }

  /** One in another file counts only while that is open in the diagram, as a substitute. */
  moveCursor(path: string, position: Position): void {
    if (path !== this.project.own && path !== this.project.active?.path) return;
    this.project.openTab(path);
    this.#onCursor(path, this.#lines(path).place(position));
  }

  highlight(path: string, range: Range | undefined): void {
    this.#post({ kind: "highlight", path, span: range && this.#lines(path).span(range) });
  }

  reveal(path: string, range: Range, focus: boolean): void {
    const builtIn = isBuiltIn(path) ? this.project.file(path)?.data.text : undefined;
    this.#post({ kind: "reveal", path, span: this.#lines(path).span(range), focus, builtIn });
    // The page has turned to that file's tab, but the diagram stays the one that it was.
    if (focus && this.#front) this.project.openTab(this.#front);
  }

  apply(changes: TextEdit[]): void {
    this.applyEdit({ changes, moves: [], renames: [] });
  }

  applyEdit({ changes, created, renames }: ProjectEdit): void {
    const files: FileEdit[] = [];
    const results = [];
    for (const [path, own] of Map.groupBy(changes, ({ path }) => path)) {
      const file = this.project.file(path);
      const before = file?.data.text;
      if (!file || file.isReadOnly || before === undefined || before !== this.#analysed.get(path))
        return;
      const lines = new Lines(before);
      const placed = own.map((change) => ({ ...lines.span(change), insert: change.insert }));
      files.push({ path, before, changes: placed });
      results.push({ file, text: lines.patched(own) });
    }
    if (files.length === 0 && !created) return;
    const added = created && { path: created.name, text: created.text };
    this.project.send(files, added);
    for (const renamed of renames) this.onRename(renamed);
    for (const { file, text } of results) this.project.edited(file, () => text);
    if (added) this.project.put([added]);
    this.#changed();
  }

  /** The places of boxes are not in the text, and so are no step of its undo. */
  arrange(path: string, views: readonly Arrangement[]): void {
    this.project.setArrangements(path, views);
  }

  undo(): void {
    this.#post({ kind: "undo" });
  }

  redo(): void {
    this.#post({ kind: "redo" });
  }

  #lines(path: string): Lines {
    return new Lines(this.project.file(path)?.data.text ?? "");
  }
}
