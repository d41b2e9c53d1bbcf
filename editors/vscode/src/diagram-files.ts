// Keeps a diagram's copy of the files in step with VS Code's, and makes its edits there.

import * as vscode from "vscode";
import type { Client } from "./client.ts";
import { whyUntrusted } from "./disk.ts";
import type { FileEdit, SharedFile, ToDiagram } from "./protocol.ts";
import { rangeOf } from "./text-selection.ts";

const { workspace } = vscode;

export class DiagramFiles implements vscode.Disposable {
  readonly #document: vscode.TextDocument;
  readonly #client: Client;
  readonly #post: (message: ToDiagram) => void;
  readonly #listeners: vscode.Disposable;
  #uris = new Map<string, vscode.Uri>();
  #paths = new Map<string, string>();
  /** What the paths start from. There is none while the document is not TOSCA. */
  #base: vscode.Uri | undefined;
  #edits = 0;
  #listings = 0;

  constructor(document: vscode.TextDocument, client: Client, post: (message: ToDiagram) => void) {
    this.#document = document;
    this.#client = client;
    this.#post = post;
    this.#listeners = vscode.Disposable.from(
      client.onFilesChanged(() => this.#sendAll()),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) this.#changed(document);
      }),
    );
  }

  uriOf(path: string): vscode.Uri | undefined {
    return this.#uris.get(path);
  }

  pathOf(uri: vscode.Uri): string | undefined {
    return this.#paths.get(`${uri}`);
  }

  /** For a diagram that has just been loaded. */
  start(): Promise<void> {
    this.#edits = 0;
    return this.#sendAll();
  }

  /** All of it as one step of undo, or nothing. */
  async edit(files: FileEdit[], created: Required<SharedFile> | undefined): Promise<void> {
    const documents: vscode.TextDocument[] = [];
    try {
      const edit = new vscode.WorkspaceEdit();
      for (const { path } of files) documents.push(await this.#open(path));
      for (const [at, { before, changes }] of files.entries()) {
        const document = documents[at];
        if (!document || !isSameText(document.getText(), before))
          throw new Error("The text has changed meanwhile, so your last change was not made.");
        for (const change of changes) edit.replace(document.uri, rangeOf(change), change.insert);
      }
      if (created) {
        const contents = new TextEncoder().encode(created.text);
        edit.createFile(this.#newFile(created.path), { contents });
      }
      if (!(await workspace.applyEdit(edit)))
        throw new Error("VS Code has not made your last change. The file may be read-only.");
    } catch (error) {
      // The diagram has made the edit in its own copy already.
      void this.#sendAll();
      throw error;
    } finally {
      this.#edits++;
      this.#sendTexts(documents);
    }
  }

  async sendImage(path: string): Promise<void> {
    const uri = this.uriOf(path);
    if (!uri || (await whyUntrusted(uri))) return;
    this.#post({ kind: "image", path, bytes: new Uint8Array(await workspace.fs.readFile(uri)) });
  }

  dispose(): void {
    this.#listings++;
    this.#listeners.dispose();
  }

  async #open(path: string): Promise<vscode.TextDocument> {
    const uri = this.uriOf(path);
    if (!uri) throw new Error(`\`${path}\` is gone, so your last change was not made.`);
    return workspace.openTextDocument(uri);
  }

  #newFile(path: string): vscode.Uri {
    if (!this.#base || this.#document.isUntitled)
      throw new Error(`Save the template first, so that \`${path}\` has a folder.`);
    return vscode.Uri.joinPath(this.#base, path);
  }

  #changed(document: vscode.TextDocument): void {
    if (!this.#base && document === this.#document) void this.#sendAll();
    if (this.pathOf(document.uri) !== undefined) this.#sendTexts([document]);
  }

  #sendTexts(documents: vscode.TextDocument[]): void {
    const files = documents.flatMap((document) => {
      const path = this.pathOf(document.uri);
      return path === undefined ? [] : [{ path, text: document.getText() }];
    });
    this.#post({ kind: "files", files, edits: this.#edits });
  }

  async #sendAll(): Promise<void> {
    const [listing, own] = [++this.#listings, this.#document.uri];
    const project = await this.#client.project(own);
    if (listing !== this.#listings) return;
    const entry = project?.entry ?? own.path.replace(/.*\//, "");
    const listed = project?.files ?? [{ path: entry, uri: `${own}`, text: "" }];
    this.#base = project && vscode.Uri.parse(project.base);
    this.#uris = new Map(listed.map(({ path, uri }) => [path, vscode.Uri.parse(uri)]));
    this.#paths = new Map([...this.#uris].map(([path, uri]) => [`${uri}`, path]));
    // The user may have typed since the server answered.
    const open = new Map(workspace.textDocuments.map((it) => [this.pathOf(it.uri), it]));
    const files = listed.map(({ path, text }) =>
      text === undefined ? { path } : { path, text: open.get(path)?.getText() ?? text },
    );
    this.#post({ kind: "files", entry, files, edits: this.#edits });
  }
}

/** VS Code takes off a byte order mark, and gives all lines of a file one ending. */
function isSameText(one: string, other: string): boolean {
  const plain = (text: string) => text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  return plain(one) === plain(other);
}
