// The diagram of a document. As a custom text editor it has no text of its own, and VS Code gives
// it the document's undo, saving and backup.

import * as vscode from "vscode";
import type { BuiltInFiles } from "./built-in-files.ts";
import type { Client } from "./client.ts";
import { DiagramFiles } from "./diagram-files.ts";
import type { FromDiagram, ToDiagram } from "./protocol.ts";
import { TextSelection } from "./text-selection.ts";
import { showPage } from "./webview-page.ts";

export const DIAGRAM = "toscope.diagram";

export class DiagramEditor implements vscode.CustomTextEditorProvider {
  readonly #out: vscode.Uri;
  readonly #client: Client;
  readonly #builtIn: BuiltInFiles;
  readonly #ofUntitled = new Map<string, vscode.WebviewPanel>();

  constructor(out: vscode.Uri, client: Client, builtIn: BuiltInFiles) {
    this.#out = out;
    this.#client = client;
    this.#builtIn = builtIn;
  }

  /** Beside the text. One that is open already comes to the front where it is. */
  async open(uri = vscode.window.activeTextEditor?.document.uri): Promise<void> {
    if (!uri) return void vscode.window.showInformationMessage("Open a TOSCA template first.");
    if (uri.scheme === "untitled") return this.#openUntitled(uri);
    const isIt = ({ input }: vscode.Tab) =>
      input instanceof vscode.TabInputCustom && `${input.uri}` === `${uri}`;
    const group = vscode.window.tabGroups.all.find(({ tabs }) => tabs.some(isIt));
    const viewColumn = group?.viewColumn ?? vscode.ViewColumn.Beside;
    const options = { viewColumn, preserveFocus: true, preview: false };
    await vscode.commands.executeCommand("vscode.openWith", uri, DIAGRAM, options);
  }

  /** VS Code throws an untitled text away when a custom editor opens it, so it gets a plain panel. */
  async #openUntitled(uri: vscode.Uri): Promise<void> {
    const document = await vscode.workspace.openTextDocument(uri);
    const known = this.#ofUntitled.get(`${uri}`);
    if (known) return known.reveal(undefined, true);
    const panel = vscode.window.createWebviewPanel(
      "toscope.untitledDiagram",
      `Diagram of ${uri.path}`,
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { retainContextWhenHidden: true },
    );
    // A change of language closes a document too, but does not end it.
    const closing = vscode.workspace.onDidCloseTextDocument(() => {
      if (document.isClosed) panel.dispose();
    });
    this.#ofUntitled.set(`${uri}`, panel);
    panel.onDidDispose(() => {
      closing.dispose();
      this.#ofUntitled.delete(`${uri}`);
    });
    this.resolveCustomTextEditor(document, panel);
  }

  resolveCustomTextEditor(document: vscode.TextDocument, panel: vscode.WebviewPanel): void {
    const post = (message: ToDiagram) => void panel.webview.postMessage(message);
    const files = new DiagramFiles(document, this.#client, post);
    const selection = new TextSelection(panel, (uri, position) => {
      const path = files.pathOf(uri);
      if (path !== undefined) post({ kind: "cursor", path, position });
    });
    const handle = async (message: FromDiagram): Promise<unknown> => {
      switch (message.kind) {
        case "ready":
          await files.start();
          return selection.tellCursor(document.uri);
        case "edit":
          return files.edit(message.files, message.created);
        case "undo":
        case "redo":
          if (document.isUntitled) await selection.show(document.uri);
          return vscode.commands.executeCommand(message.kind);
        case "highlight":
          return selection.highlight(files.uriOf(message.path), message.span);
        case "reveal": {
          const { path, builtIn, span, focus } = message;
          const uri = builtIn
            ? this.#builtIn.add(path.replace("built-in:", ""), builtIn)
            : files.uriOf(path);
          return uri && selection.reveal(uri, span, focus);
        }
        case "readImage":
          return files.sendImage(message.path);
        case "save":
          return save(document.uri, message.name, message.bytes);
      }
    };
    // An edit must be in the text before the next one, and before a place in its result is shown.
    let queue: Promise<unknown> = Promise.resolve();
    const listener = panel.webview.onDidReceiveMessage((message: FromDiagram) => {
      const run = () =>
        handle(message).catch((error) => post({ kind: "notice", message: `${error.message}` }));
      if (message.kind === "save") void run();
      else queue = queue.then(run);
    });
    panel.onDidDispose(() => vscode.Disposable.from(listener, selection, files).dispose());
    showPage(panel.webview, this.#out, { name: "diagram" });
  }
}

async function save(beside: vscode.Uri, name: string, bytes: Uint8Array): Promise<void> {
  const folder =
    beside.scheme === "untitled"
      ? vscode.workspace.workspaceFolders?.[0]?.uri
      : vscode.Uri.joinPath(beside, "..");
  const defaultUri = folder && vscode.Uri.joinPath(folder, name);
  const target = await vscode.window.showSaveDialog({ defaultUri });
  if (target) await vscode.workspace.fs.writeFile(target, bytes);
}
