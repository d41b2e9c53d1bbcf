// The YAML editor: CodeMirror behind the page's `Editor` interface.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
  redo,
  redoDepth,
  undo,
  undoDepth,
} from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, nextDiagnostic, previousDiagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  type ViewUpdate,
} from "@codemirror/view";
import type { Change, Editor, OnChange, OnCursor, Problem, Range } from "../host.ts";
import { clipboard } from "./clipboard.ts";
import { analysed, changesNow, drift, rangeNow } from "./drift.ts";
import { highlighting } from "./highlight.ts";
import { load, patch, spell } from "./spelling.ts";
import { squiggle } from "./squiggle.ts";
import { setTint, tint } from "./tint.ts";

const extensions: Extension = [
  lintGutter(),
  lineNumbers(),
  history(),
  highlighting,
  highlightSpecialChars(),
  bracketMatching(),
  clipboard,
  drift,
  tint,
  placeholder("Paste a TOSCA template here, or drop a file."),
  keymap.of([
    ...defaultKeymap,
    ...historyKeymap,
    indentWithTab,
    { key: "Mod-Shift-z", run: redo, preventDefault: true },
    { key: "F8", run: nextDiagnostic, shift: previousDiagnostic },
  ]),
  EditorView.contentAttributes.of({ "aria-label": "Template in YAML", tabindex: "0" }),
];

export class YamlEditor implements Editor {
  readonly #view = new EditorView();
  readonly #onChange: OnChange;
  readonly #onCursor: OnCursor;

  constructor(onChange: OnChange, onCursor: OnCursor) {
    this.#onChange = onChange;
    this.#onCursor = onCursor;
  }

  attach(parent: HTMLElement): void {
    parent.append(this.#view.dom);
    const root = parent.getRootNode();
    if (root instanceof ShadowRoot) this.#view.setRoot(root);
  }

  text(): string {
    return spell(this.#view.state);
  }

  open(text: string): void {
    const { doc, extension } = load(text);
    const listener = EditorView.updateListener.of((update) => this.#report(update));
    this.resume(EditorState.create({ doc, extensions: [extensions, extension, listener] }));
  }

  suspend(): EditorState {
    return this.#view.state;
  }

  resume(state: EditorState): void {
    this.#view.setState(state);
    this.#view.dispatch({
      effects: EditorView.scrollIntoView(state.selection.main.head, { y: "center" }),
    });
    this.#onChange(undoDepth(state) > 0, redoDepth(state) > 0);
  }

  annotate(problems: Problem[]): void {
    const fix = (changes: Change[]) => {
      this.apply(changes);
      this.#view.focus();
    };
    const squiggles = problems.map((problem) => squiggle(problem, fix));
    this.#view.dispatch(setDiagnostics(this.#view.state, squiggles), {
      effects: analysed.of(null),
    });
  }

  tint(range: Range | undefined): void {
    this.#view.dispatch({ effects: setTint.of(range && rangeNow(this.#view.state, range)) });
  }

  reveal(range: Range, focus: boolean): void {
    const view = this.#view;
    const { from, to } = rangeNow(view.state, range);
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

  apply(changes: Change[]): void {
    const { state } = this.#view;
    const now = changesNow(state, changes);
    if (!now || now.length === 0) return;
    this.#view.dispatch({ ...patch(state, now), annotations: isolateHistory.of("full") });
  }

  undo(): void {
    undo(this.#view);
  }

  redo(): void {
    redo(this.#view);
  }

  #report({ state, view, docChanged, transactions }: ViewUpdate): void {
    if (docChanged) this.#onChange(undoDepth(state) > 0, redoDepth(state) > 0);
    const byUser = transactions.some((step) =>
      ["select", "input", "delete", "move"].some((event) => step.isUserEvent(event)),
    );
    const undoneHere =
      view.hasFocus &&
      transactions.some((step) => step.isUserEvent("undo") || step.isUserEvent("redo"));
    if (byUser || undoneHere) this.#onCursor(state.selection.main.head);
  }
}
