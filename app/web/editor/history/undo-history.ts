// Undo and redo. Each file has a history of its own, and a step that spans files stands in each.

import { invertedEffects, isolateHistory, redo, undo } from "@codemirror/commands";
import {
  type EditorState,
  StateEffect,
  type Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import type { ProjectFile } from "../../project/file.ts";
import type { Project } from "../../project/project.ts";
import type { Buffers } from "../state/buffers.ts";

export type Direction = "undo" | "redo";

/** What a step does to the project besides its texts. Each returns why it cannot, if it cannot. */
export type Operation = Record<Direction, () => string | undefined>;

interface Step {
  files: ProjectFile[];
  operation: Operation | undefined;
}

const partOf = StateEffect.define<Step>();

/** Keeps the mark of a step with its changes, in both directions. */
export const steps = invertedEffects.of(({ effects }) => effects.filter((it) => it.is(partOf)));

export class UndoHistory {
  readonly #project: Project;
  readonly #buffers: Buffers;

  constructor(project: Project, buffers: Buffers) {
    this.#project = project;
    this.#buffers = buffers;
  }

  /** Makes `edits`, as one step with `operation`, which has been applied already. */
  record(edits: Map<ProjectFile, TransactionSpec>, operation?: Operation): void {
    // Undo works on the active tab, so that must be one of the step's files.
    const { active, entry } = this.#project;
    const front = operation && active && !active.isReadOnly ? active : undefined;
    const spare = entry ?? this.#project.files.find((file) => !file.isReadOnly);
    const [first = operation && spare] = edits.keys();
    const shown = front ?? (active && edits.has(active) ? active : first);
    if (!shown) return;
    this.#project.openTab(shown.path);

    const files = [...new Set([shown, ...edits.keys()])];
    const effects = files.length > 1 || operation ? partOf.of({ files, operation }) : [];
    const mark = { effects, annotations: isolateHistory.of("full") };
    for (const file of files) {
      this.#buffers.dispatch(this.#buffers.stateOf(file).update(edits.get(file) ?? {}, mark));
    }
  }

  /** Returns why it cannot be done, if it cannot. */
  run(direction: Direction): string | undefined {
    const next = peek(this.#buffers.view.state, direction);
    const step = stepOf(next);
    if (!step) {
      if (next) this.#buffers.dispatch(next);
      return undefined;
    }
    const isReady = (file: ProjectFile) => stepOf(this.#next(file, direction)) === step;
    for (const file of step.files.filter((it) => this.#project.has(it) && !isReady(it))) {
      if (isDeeperInHistory(this.#buffers.stateOf(file), direction, step)) {
        this.#project.openTab(file.path);
        return `That edit spans files, and \`${file.path}\` has other changes to ${direction} first.`;
      }
      // What is missing from an undo history has only grown too old.
      if (direction === "redo")
        return `That edit spans files, and cannot be redone: \`${file.path}\` has changed since.`;
    }
    const error = step.operation?.[direction]();
    if (error) return error;
    for (const file of step.files.filter(isReady)) {
      const own = this.#next(file, direction);
      if (own) this.#buffers.dispatch(own);
    }
    return undefined;
  }

  #next(file: ProjectFile, direction: Direction): Transaction | undefined {
    return peek(this.#buffers.stateOf(file), direction);
  }
}

/** What undo or redo would do. */
function peek(state: EditorState, direction: Direction): Transaction | undefined {
  let found: Transaction | undefined;
  const dispatch = (transaction: Transaction) => {
    found = transaction;
  };
  (direction === "undo" ? undo : redo)({ state, dispatch });
  return found;
}

function stepOf(transaction: Transaction | undefined): Step | undefined {
  return transaction?.effects.find((effect) => effect.is(partOf))?.value;
}

function isDeeperInHistory(state: EditorState, direction: Direction, step: Step): boolean {
  for (let next = peek(state, direction); next; next = peek(next.state, direction)) {
    if (stepOf(next) === step) return true;
  }
  return false;
}
