// Opens a `.csar` in the element, to be read only.

import * as vscode from "vscode";
import { showPage } from "./webview-page.ts";

export class PackageViewer implements vscode.CustomReadonlyEditorProvider {
  readonly #out: vscode.Uri;

  constructor(out: vscode.Uri) {
    this.#out = out;
  }

  openCustomDocument(uri: vscode.Uri): vscode.CustomDocument {
    return { uri, dispose() {} };
  }

  resolveCustomEditor({ uri }: vscode.CustomDocument, panel: vscode.WebviewPanel): void {
    const page = { name: "package", file: uri, mayFetch: vscode.workspace.isTrusted } as const;
    const show = () => showPage(panel.webview, this.#out, page);
    const beside = new vscode.RelativePattern(vscode.Uri.joinPath(uri, ".."), "*");
    const watcher = vscode.workspace.createFileSystemWatcher(beside);
    for (const on of [watcher.onDidCreate, watcher.onDidChange])
      on((changed) => changed.path === uri.path && show());
    panel.onDidDispose(() => watcher.dispose());
    show();
  }
}
