// The extension's entry. It runs in a web worker, on the desktop too, so there is one way for all.

import * as vscode from "vscode";
import { BuiltInFiles } from "./built-in-files.ts";
import { Client } from "./client.ts";
import { DIAGRAM, DiagramEditor } from "./diagram-editor.ts";
import { PackageViewer } from "./package-viewer.ts";
import { BUILT_IN_SCHEME } from "./protocol.ts";
import { trackTemplates } from "./templates.ts";

const PACKAGE = "toscope.package";

export function activate({ extensionUri, subscriptions }: vscode.ExtensionContext): void {
  const { commands, window, workspace } = vscode;
  const out = vscode.Uri.joinPath(extensionUri, "out");
  const builtIn = new BuiltInFiles();
  const client = new Client(out, builtIn);
  const diagrams = new DiagramEditor(out, client, builtIn);
  // Laying out a large diagram again would take longer than going back to its tab should.
  const options = { webviewOptions: { retainContextWhenHidden: true } };
  subscriptions.push(
    client,
    trackTemplates(client),
    workspace.registerTextDocumentContentProvider(BUILT_IN_SCHEME, builtIn),
    workspace.onDidGrantWorkspaceTrust(() => client.restart()),
    window.registerCustomEditorProvider(DIAGRAM, diagrams, options),
    window.registerCustomEditorProvider(PACKAGE, new PackageViewer(out), options),
    commands.registerCommand("toscope.restartServer", () => client.restart()),
    commands.registerCommand("toscope.openDiagram", (uri?: vscode.Uri) => diagrams.open(uri)),
  );
}
