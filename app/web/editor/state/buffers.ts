// Gives each file an editor state of its own, and shows that of the active tab.

import { isolateHistory } from "@codemirror/commands";
import { EditorState, type Extension, type StateEffect, type Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { ProjectFile } from "../../project/file.ts";
import type { Project } from "../../project/project.ts";
import { currentFile } from "./current-file.ts";
import { load, replaceAll, serialize } from "./line-endings.ts";

interface Buffer {
  state: EditorState;
  /** That of its file, when it last took the file's text. */
  generation: number;
  scroll?: StateEffect<unknown>;
}

export class Buffers {
  readonly view: EditorView;
  readonly #project: Project;
  readonly #extensions: Extension;
  readonly #buffers = new WeakMap<ProjectFile, Buffer>();

  constructor(project: Project, extensions: Extension, root: ShadowRoot | undefined) {
    this.#project = project;
    this.#extensions = extensions;
    this.view = new EditorView({
      state: this.#create(undefined),
      root,
      dispatchTransactions: (transactions, view) => {
        for (const transaction of transactions) this.#keep(transaction);
        view.update(transactions);
      },
    });
  }

  stateOf(file: ProjectFile): EditorState {
    return this.#bufferOf(file).state;
  }

  /** The files that have a state by now. */
  get loaded(): ProjectFile[] {
    return this.#project.files.filter((file) => this.#buffers.has(file));
  }

  /** To whichever file it is for, visible or not. */
  dispatch(transaction: Transaction): void {
    if (transaction.startState === this.view.state) this.view.dispatch(transaction);
    else this.#keep(transaction);
  }

  /** Catches up with the project: texts that were replaced, and the active tab. */
  follow(): void {
    for (const file of this.loaded) this.#takeReplacement(file);
    const shown = this.view.state.facet(currentFile);
    const { active } = this.#project;
    const wanted = active?.isText ? active : undefined;
    if (wanted === shown) return;

    if (shown) this.#bufferOf(shown).scroll = this.view.scrollSnapshot();
    const buffer = wanted && this.#bufferOf(wanted);
    this.view.setState(buffer?.state ?? this.#create(undefined));
    this.view.dispatch({ effects: buffer?.scroll ?? EditorView.scrollIntoView(0) });
  }

  /** As a step of its history, so that what was replaced can be had back. */
  #takeReplacement(file: ProjectFile): void {
    const buffer = this.#bufferOf(file);
    if (buffer.generation === file.generation) return;
    buffer.generation = file.generation;
    const { state } = buffer;
    const spec = { ...replaceAll(state, file.data.text ?? ""), selection: { anchor: 0 } };
    this.dispatch(state.update({ ...spec, annotations: isolateHistory.of("full"), filter: false }));
  }

  #keep({ state, docChanged }: Transaction): void {
    const file = state.facet(currentFile);
    if (!file) return;
    this.#bufferOf(file).state = state;
    if (docChanged && file.isText) this.#project.edited(file, () => serialize(state));
  }

  #bufferOf(file: ProjectFile): Buffer {
    const buffer = this.#buffers.get(file) ?? {
      state: this.#create(file),
      generation: file.generation,
    };
    this.#buffers.set(file, buffer);
    return buffer;
  }

  #create(file: ProjectFile | undefined): EditorState {
    const { doc, extension } = load(file?.data.text ?? "");
    const own = [
      file ? currentFile.of(file) : [],
      EditorState.readOnly.of(file?.isReadOnly ?? true),
    ];
    return EditorState.create({ doc, extensions: [this.#extensions, extension, own] });
  }
}
