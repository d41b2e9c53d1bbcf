// Reads the files that the server asks for, wherever VS Code has them, and watches for changes.

import * as vscode from "vscode";
import type { DiskAnswer } from "./protocol.ts";

const { workspace, FileType } = vscode;

/** VS Code reads a file whole. Only an artifact with a digest is ever so large. */
const MAX_BYTES = 500_000_000;
const ABSENT = ["FileNotFound", "FileNotADirectory", "Unavailable"];

export class Disk implements vscode.Disposable {
  readonly #onChange: (uri: vscode.Uri) => void;
  readonly #watchers = new Map<string, vscode.Disposable>();

  constructor(onChange: (uri: vscode.Uri) => void) {
    this.#onChange = onChange;
    this.#watch("**", "**");
  }

  read(file: vscode.Uri): Promise<DiskAnswer> {
    return this.#answer(file, vscode.Uri.joinPath(file, ".."), async () => {
      const { type, size } = await workspace.fs.stat(file);
      if (type & FileType.Directory) return "it is a folder";
      if (!(type & FileType.File)) return "it is not a regular file";
      return size > MAX_BYTES ? "it is larger than the limit of 500 MB" : this.readOwn(file);
    });
  }

  list(folder: vscode.Uri): Promise<DiskAnswer> {
    return this.#answer(folder, folder, async () => {
      const entries = await workspace.fs.readDirectory(folder);
      return entries
        .filter(([, type]) => type & (FileType.File | FileType.Directory))
        .map(([name, type]) => ({
          name,
          isFolder: (type & FileType.Directory) !== 0,
          isLink: (type & FileType.SymbolicLink) !== 0,
        }));
    });
  }

  /** For a file of the extension. */
  async readOwn(file: vscode.Uri): Promise<DiskAnswer> {
    return workspace.fs.readFile(file).then((bytes) => new Uint8Array(bytes), causeOf);
  }

  dispose(): void {
    for (const watcher of this.#watchers.values()) watcher.dispose();
  }

  async #answer(
    uri: vscode.Uri,
    folder: vscode.Uri,
    read: () => Promise<DiskAnswer>,
  ): Promise<DiskAnswer> {
    try {
      const refusal = await whyUntrusted(uri);
      if (refusal) return refusal;
      if (!workspace.getWorkspaceFolder(folder))
        this.#watch(`${folder}`, new vscode.RelativePattern(folder, "*"));
      return await read();
    } catch (error) {
      return causeOf(error);
    }
  }

  #watch(key: string, pattern: vscode.GlobPattern): void {
    if (this.#watchers.has(key)) return;
    const watcher = workspace.createFileSystemWatcher(pattern);
    for (const on of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete])
      on(this.#onChange);
    this.#watchers.set(key, watcher);
  }
}

/** In Restricted Mode, a template cannot have the user's other files read and shown. */
export async function whyUntrusted(uri: vscode.Uri): Promise<string | undefined> {
  if (workspace.isTrusted) return undefined;
  const top = workspace.getWorkspaceFolder(uri)?.uri;
  if (!top) return "it lies outside the workspace, which is not trusted";
  for (let at = uri; at.path.length > top.path.length; at = vscode.Uri.joinPath(at, "..")) {
    if ((await workspace.fs.stat(at)).type & FileType.SymbolicLink)
      return "it lies behind a symbolic link, and the workspace is not trusted";
  }
  return undefined;
}

function causeOf(error: unknown): string | null {
  if (error instanceof vscode.FileSystemError && ABSENT.includes(error.code)) return null;
  return error instanceof Error ? error.message : `${error}`;
}
