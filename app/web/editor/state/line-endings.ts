// Keeps what CodeMirror's document leaves out: the byte order mark, and how each line ends.
//
// In the document every line break is one unit. The file is serialized from the document
// and this field, which follows edits and takes part in undo.

import { invertedEffects } from "@codemirror/commands";
import {
  type ChangeDesc,
  type EditorState,
  type Extension,
  MapMode,
  StateEffect,
  StateField,
  type TransactionSpec,
} from "@codemirror/state";
import type { TextEdit } from "../../generated/messages.ts";

const BOM = "\ufeff";
const LINE_END = /\r\n?|\n/g;

interface LineEnd {
  /** The position of the line break in the document. */
  at: number;
  text: string;
}

interface Convention {
  bom: boolean;
  /** What most lines end with, and new ones get. */
  dominant: string;
}

interface LineEndings extends Convention {
  /** The lines that end otherwise. */
  exceptions: readonly LineEnd[];
}

const setConvention = StateEffect.define<Convention>();
const addExceptions = StateEffect.define<readonly LineEnd[]>({ map: mapLineEnds });

const lineEndings = StateField.define<LineEndings>({
  create: () => ({ bom: false, dominant: "\n", exceptions: [] }),
  update(old, { changes, effects }) {
    let now = { ...old, exceptions: mapLineEnds(old.exceptions, changes) };
    for (const effect of effects) {
      if (effect.is(setConvention)) now = { ...now, ...effect.value };
      if (effect.is(addExceptions))
        now = { ...now, exceptions: now.exceptions.concat(effect.value) };
    }
    return now;
  },
});

const undoable = invertedEffects.of(({ startState, changes, effects }) => {
  const { bom, dominant, exceptions } = startState.field(lineEndings);
  const deleted = exceptions.filter((end) => mapLineEnd(end, changes) === null);
  return [
    ...(effects.some((effect) => effect.is(setConvention))
      ? [setConvention.of({ bom, dominant })]
      : []),
    ...(deleted.length > 0 ? [addExceptions.of(deleted)] : []),
  ];
});

/** The document and the extension for a state that holds `file`. */
export function load(file: string): { doc: string; extension: Extension } {
  const { doc, ...found } = read(file);
  return { doc, extension: [lineEndings.init(() => found), undoable] };
}

/** The file that `state` holds, exactly. */
export function serialize(state: EditorState): string {
  const { bom, dominant, exceptions } = state.field(lineEndings);
  const start = bom ? BOM : "";
  if (exceptions.length === 0) return start + state.doc.sliceString(0, state.doc.length, dominant);

  const ends = new Map(exceptions.map(({ at, text }) => [at, text]));
  let afterCr = -1;
  const body = state.doc.toString().replace(/\n/g, (_, at: number) => {
    const end = ends.get(at) ?? dominant;
    // A CR and then an LF would be read back as one line end.
    if (end === "\n" && at === afterCr) return "\r\n";
    if (end === "\r") afterCr = at + 1;
    return end;
  });
  return start + body;
}

/** A piece of the document, with the file's usual line ends. */
export function withFileLineEndings(state: EditorState, piece: string): string {
  return piece.replaceAll("\n", state.field(lineEndings).dominant);
}

/** Replaces the whole document with `file`, and takes over its line endings and byte order mark. */
export function replaceAll(state: EditorState, file: string): TransactionSpec {
  const { doc, exceptions, ...convention } = read(file);
  return {
    changes: { from: 0, to: state.doc.length, insert: doc },
    selection: { anchor: doc.length },
    effects: [setConvention.of(convention), addExceptions.of(exceptions)],
  };
}

/** Makes `changes`, which do not overlap, with the line ends that their texts have. */
export function patch(state: EditorState, changes: readonly TextEdit[]): TransactionSpec {
  const { dominant } = state.field(lineEndings);
  const sorted = [...changes].sort((a, b) => a.from - b.from || a.to - b.to);
  const exceptions: LineEnd[] = [];
  let shift = 0;
  const specs = sorted.map(({ from, to, insert }) => {
    const { doc, ends } = splitLineEnds(insert);
    for (const { at, text } of ends) {
      if (text !== dominant) exceptions.push({ at: from + shift + at, text });
    }
    shift += doc.length - (to - from);
    return { from, to, insert: doc };
  });
  return { changes: specs, effects: addExceptions.of(exceptions) };
}

function read(file: string): LineEndings & { doc: string } {
  const bom = file.startsWith(BOM);
  const { doc, ends } = splitLineEnds(bom ? file.slice(1) : file);
  const count = (kind: string) => ends.filter(({ text }) => text === kind).length;
  const dominant = ["\n", "\r\n", "\r"].reduce((a, b) => (count(b) > count(a) ? b : a));
  return { doc, bom, dominant, exceptions: ends.filter(({ text }) => text !== dominant) };
}

function splitLineEnds(file: string): { doc: string; ends: LineEnd[] } {
  const ends: LineEnd[] = [];
  let dropped = 0;
  const doc = file.replace(LINE_END, (text, offset: number) => {
    ends.push({ at: offset - dropped, text });
    dropped += text.length - 1;
    return "\n";
  });
  return { doc, ends };
}

function mapLineEnd(end: LineEnd, changes: ChangeDesc): number | null {
  return changes.mapPos(end.at, 1, MapMode.TrackAfter);
}

function mapLineEnds(ends: readonly LineEnd[], changes: ChangeDesc): readonly LineEnd[] {
  if (changes.empty) return ends;
  return ends.flatMap((end) => {
    const at = mapLineEnd(end, changes);
    return at === null ? [] : [{ at, text: end.text }];
  });
}
