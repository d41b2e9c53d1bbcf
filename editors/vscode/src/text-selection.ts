// The text's side of the selection: shows what a diagram has selected, and tells it of the cursor.

import * as vscode from "vscode";
import type { Position, Span } from "./protocol.ts";

const { window } = vscode;

type OnCursor = (uri: vscode.Uri, position: Position) => void;

export class TextSelection implements vscode.Disposable {
  readonly #panel: vscode.WebviewPanel;
  readonly #onCursor: OnCursor;
  readonly #listener: vscode.Disposable;
  readonly #band = window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("editor.rangeHighlightBackground"),
    overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.rangeHighlightForeground"),
    overviewRulerLane: vscode.OverviewRulerLane.Left,
  });
  /** Where the diagram has last put the cursor, of which it need not hear. */
  #placed: vscode.Selection | undefined;

  constructor(panel: vscode.WebviewPanel, onCursor: OnCursor) {
    this.#panel = panel;
    this.#onCursor = onCursor;
    // With no kind, an edit has pushed the cursor along.
    this.#listener = window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
      const isEcho = kind === vscode.TextEditorSelectionChangeKind.Command;
      if (kind !== undefined && !(isEcho && this.#placed?.isEqual(textEditor.selection)))
        this.#tell(textEditor);
    });
  }

  tellCursor(uri: vscode.Uri): void {
    const [editor] = editorsOf(uri);
    if (editor) this.#tell(editor);
  }

  highlight(uri: vscode.Uri | undefined, span: Span | undefined): void {
    const editors = uri && span ? editorsOf(uri) : [];
    for (const editor of window.visibleTextEditors)
      editor.setDecorations(this.#band, span && editors.includes(editor) ? [rangeOf(span)] : []);
  }

  /** Gives a text the focus, in another column than the diagram's. */
  async show(uri: vscode.Uri): Promise<vscode.TextEditor> {
    const { viewColumn = vscode.ViewColumn.Beside } =
      [...editorsOf(uri), ...window.visibleTextEditors].find(
        (it) => it.viewColumn && it.viewColumn !== this.#panel.viewColumn,
      ) ?? {};
    return window.showTextDocument(uri, { viewColumn });
  }

  /** A text that is not to be seen is opened only if it is to have the focus. */
  async reveal(uri: vscode.Uri, span: Span, focus: boolean): Promise<void> {
    const editor = focus ? await this.show(uri) : editorsOf(uri)[0];
    if (!editor) return;
    const range = rangeOf(span);
    this.#placed = editor.selection = new vscode.Selection(range.start, range.start);
    editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }

  dispose(): void {
    this.#listener.dispose();
    this.#band.dispose();
  }

  #tell({ document, selection: { active } }: vscode.TextEditor): void {
    this.#placed = undefined;
    this.#onCursor(document.uri, { line: active.line, character: active.character });
  }
}

export function rangeOf({ start, end }: Span): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

function editorsOf(uri: vscode.Uri): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter(({ document }) => `${document.uri}` === `${uri}`);
}
