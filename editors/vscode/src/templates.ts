// Has the button for the diagram shown above those documents that the server takes for TOSCA.

import * as vscode from "vscode";
import type { Client } from "./client.ts";

export function trackTemplates(client: Client): vscode.Disposable {
  const { commands, window, workspace } = vscode;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const update = async () => {
    const uris = window.visibleTextEditors.map(({ document }) => document.uri);
    const verdicts = await Promise.all(uris.map((uri) => client.isTosca(uri)));
    const templates = uris.filter((_, at) => verdicts[at]).map(String);
    await commands.executeCommand("setContext", "toscope.templates", templates);
  };
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(update, 300);
  };
  soon();
  return vscode.Disposable.from(
    window.onDidChangeVisibleTextEditors(soon),
    workspace.onDidOpenTextDocument(soon),
    workspace.onDidChangeTextDocument(soon),
    { dispose: () => clearTimeout(timer) },
  );
}
