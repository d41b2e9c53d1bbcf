// Shows the files of built-in types, to be read only.

import * as vscode from "vscode";
import { BUILT_IN_SCHEME } from "./protocol.ts";

export class BuiltInFiles implements vscode.TextDocumentContentProvider {
  readonly #texts = new Map<string, string>();
  readonly #changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.#changes.event;

  add(name: string, text: string): vscode.Uri {
    const uri = vscode.Uri.from({ scheme: BUILT_IN_SCHEME, path: `/${name}` });
    if (this.#texts.get(uri.path) === text) return uri;
    this.#texts.set(uri.path, text);
    this.#changes.fire(uri);
    return uri;
  }

  /** A tab may be left from before the window was reloaded. */
  provideTextDocumentContent({ path }: vscode.Uri): string {
    return this.#texts.get(path) ?? "# Go to the definition again to see this built-in file.\n";
  }
}
