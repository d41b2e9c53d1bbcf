// The YAML editor: CodeMirror behind the page's `Editor` interface.

import { defaultKeymap, history, indentWithTab, redoDepth, undoDepth } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, nextDiagnostic, previousDiagnostic, setDiagnostics } from "@codemirror/lint";
import { type Extension, Prec, type TransactionSpec } from "@codemirror/state";
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  type ViewUpdate,
} from "@codemirror/view";
import type { Arrangement } from "../files/data.ts";
import type { ProjectEdit } from "../files/edit.ts";
import type { Problem, Range, Renamed, TextEdit } from "../generated/messages.ts";
import type { Editor, OnChange, OnCursor } from "../host/host.ts";
import { BIDI_CONTROLS } from "../platform/bidi-controls.ts";
import type { ProjectFile } from "../project/file.ts";
import type { Project } from "../project/project.ts";
import { toDiagnostic } from "./assist/diagnostics.ts";
import { Assistant, assist } from "./assist/index.ts";
import { clipboard } from "./clipboard.ts";
import { embeddedScrolling } from "./embedded-scrolling.ts";
import { arrangeOperation } from "./history/arrange-operation.ts";
import { fileOperationOf, removeOperation } from "./history/file-operations.ts";
import { resetInputsOperation } from "./history/inputs-operation.ts";
import { withRenames } from "./history/rename-operation.ts";
import { type Direction, steps, UndoHistory } from "./history/undo-history.ts";
import { Buffers } from "./state/buffers.ts";
import { pathOf } from "./state/current-file.ts";
import { patch } from "./state/line-endings.ts";
import { analysed, changesSinceAnalysis, mapChanges, mapRange } from "./state/position-mapping.ts";
import { selectionHighlight, setHighlight } from "./state/selection-highlight.ts";
import { highlighting } from "./syntax-highlight.ts";

const extensions: Extension = [
  lintGutter(),
  lineNumbers(),
  history(),
  steps,
  highlighting,
  highlightSpecialChars({ addSpecialChars: BIDI_CONTROLS }),
  bracketMatching(),
  changesSinceAnalysis,
  selectionHighlight,
  placeholder("Paste a TOSCA template here, or drop a file."),
  keymap.of([
    ...defaultKeymap,

    indentWithTab,

    { key: "F8", run: nextDiagnostic, shift: previousDiagnostic },
  ]),
  EditorView.contentAttributes.of({ "aria-label": "Template in YAML", tabindex: "0" }),
];

export class YamlEditor implements Editor {
  readonly project: Project;
  readonly assistant = new Assistant();
  onError: (message: string) => void = () => {};
  onRename: (renamed: Renamed) => void = () => {};

  readonly #buffers: Buffers;
  readonly #history: UndoHistory;
  readonly #view: EditorView;
  readonly #onChange: OnChange;
  readonly #onCursor: OnCursor;
  #highlighted: ProjectFile | undefined;

  /** `root` is that of the element that it is to be in. */
  constructor(onChange: OnChange, onCursor: OnCursor, project: Project, root?: ShadowRoot) {
    this.project = project;
    this.#onChange = onChange;
    this.#onCursor = onCursor;
    const listener = EditorView.updateListener.of((update) => this.#report(update));
    const own = [
      assist(this.assistant),
      this.#historyKeys(),
      clipboard((change) => this.#replace(change)),
      listener,
      root ? embeddedScrolling : [],
    ];
    this.#buffers = new Buffers(project, [extensions, own], root);
    this.#history = new UndoHistory(project, this.#buffers);
    this.#view = this.#buffers.view;
    this.#buffers.follow();
    project.subscribe((_change, isStructural) => {
      if (!isStructural) return;
      this.#buffers.follow();
      this.#changed();
    });
  }

  attach(parent: HTMLElement): void {
    parent.append(this.#view.dom);
  }

  destroy(): void {
    this.#view.destroy();
  }

  focus(): void {
    this.#view.focus();
  }

  focusAtEnd(): void {
    this.#view.dispatch({ selection: { anchor: this.#view.state.doc.length } });
    this.focus();
  }

  text(): string {
    return this.project.active?.data.text ?? "";
  }

  annotate(problems: Problem[]): void {
    const fix = (changes: TextEdit[]) => {
      this.apply(changes);
      this.#view.focus();
    };
    for (const file of this.#buffers.loaded) {
      const hasChanged = !this.#buffers.stateOf(file).field(changesSinceAnalysis).empty;
      if (hasChanged) this.#update(file, { effects: analysed.of(null) });
    }
    const diagnostics = problems.map((problem) => toDiagnostic(problem, fix));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  highlight(path: string, range: Range | undefined): void {
    const file = this.project.file(path);
    if (this.#highlighted && this.#highlighted !== file)
      this.#update(this.#highlighted, { effects: setHighlight.of(undefined) });
    this.#highlighted = file;
    if (file)
      this.#update(file, {
        effects: setHighlight.of(range && mapRange(this.#buffers.stateOf(file), range)),
      });
  }

  reveal(path: string, range: Range, focus: boolean): void {
    if (!this.project.openTab(path)) return;
    const view = this.#view;
    const { from, to } = mapRange(view.state, range);
    const { scrollTop, clientHeight } = view.scrollDOM;
    const top = view.lineBlockAt(from).top;
    const height = view.lineBlockAt(to).bottom - top;
    const inView = top >= scrollTop && top + height <= scrollTop + clientHeight;
    // Centres the block; one that is taller than the pane shows its start.
    const yMargin = Math.max((clientHeight - height) / 2, view.defaultLineHeight);
    view.dispatch({
      selection: { anchor: from },
      effects: EditorView.scrollIntoView(
        from,
        inView ? { xMargin: 80 } : { y: "start", yMargin, xMargin: 80 },
      ),
    });
    if (focus) view.focus();
  }

  apply(changes: TextEdit[]): void {
    this.applyEdit({ changes, moves: [], renames: [] });
  }

  applyEdit(edit: ProjectEdit): void {
    const edits = new Map<ProjectFile, TransactionSpec>();
    for (const path of new Set(edit.changes.map((change) => change.path))) {
      const file = this.project.file(path);
      if (!file || file.isReadOnly) return;
      const state = this.#buffers.stateOf(file);
      const now = mapChanges(
        state,
        edit.changes.filter((change) => change.path === path),
      );
      if (!now) return;
      edits.set(file, patch(state, now));
    }
    const ofFiles = fileOperationOf(this.project, edit);
    const operation = withRenames(ofFiles, edit.renames, this.onRename);
    // A rename is undone in the files that it changes, and not in whichever was active.
    const [first] = edits.keys();
    const { active } = this.project;
    if (first && !ofFiles && !(active && edits.has(active))) this.project.openTab(first.path);
    const error = operation?.redo();
    if (error) this.onError(error);
    else if (edits.size > 0 || operation) {
      this.#history.record(edits, operation);
      this.#changed();
    }
  }

  remove(paths: string[]): () => void {
    const operation = removeOperation(
      this.project,
      paths.flatMap((path) => this.project.file(path) ?? []),
    );
    const removedFrom = this.project.suspend();
    operation.redo();
    this.#history.record(new Map(), operation);
    this.#changed();
    return () => {
      const error = this.project.suspend() === removedFrom && operation.undo();
      if (error) this.onError(error);
    };
  }

  arrange(path: string, views: readonly Arrangement[], front: string): void {
    const file = this.project.file(path);
    if (!file) return;
    const operation = arrangeOperation(this.project, file, views);
    operation.redo();
    // A fetched file has no history.
    if (file.isReadOnly) return;
    this.project.openTab(front);
    this.#history.record(new Map(), operation);
    this.#changed();
  }

  undo(): void {
    this.#undoOrRedo("undo");
  }

  redo(): void {
    this.#undoOrRedo("redo");
  }

  #replace(change: TransactionSpec): void {
    const file = this.project.active;
    if (!file || file.isReadOnly) return;
    const operation = resetInputsOperation(this.project, file);
    operation?.redo();
    this.#history.record(new Map([[file, change]]), operation);
  }

  #undoOrRedo(direction: Direction): true {
    const error = this.#history.run(direction);
    if (error) this.onError(error);
    this.#changed();
    return true;
  }

  /** CodeMirror's own commands would undo a step in one of its files only. */
  #historyKeys(): Extension {
    const [undo, redo] = [() => this.#undoOrRedo("undo"), () => this.#undoOrRedo("redo")];
    const beforeinput = ({ inputType }: InputEvent) =>
      inputType === "historyUndo" ? undo() : inputType === "historyRedo" && redo();
    return [
      Prec.high(EditorView.domEventHandlers({ beforeinput })),
      keymap.of([
        { key: "Mod-z", run: undo, shift: redo },
        { key: "Mod-y", run: redo },
      ]),
    ];
  }

  #update(file: ProjectFile, spec: TransactionSpec): void {
    this.#buffers.dispatch(this.#buffers.stateOf(file).update(spec));
  }

  #changed(): void {
    const { state } = this.#view;
    this.#onChange(undoDepth(state) > 0, redoDepth(state) > 0);
  }

  #report({ state, view, docChanged, transactions }: ViewUpdate): void {
    if (docChanged) this.#changed();
    const byUser = transactions.some((step) =>
      ["select", "input", "delete", "move"].some((event) => step.isUserEvent(event)),
    );
    const undoneHere =
      view.hasFocus &&
      transactions.some((step) => step.isUserEvent("undo") || step.isUserEvent("redo"));
    if (byUser || undoneHere) this.#onCursor(pathOf(state), state.selection.main.head);
  }
}
