// Keeps what CodeMirror's document leaves out: the byte order mark, and how each line ends.
//
// In the document every line break is one unit. The file is spelled out again from the document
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
import type { Change } from "../../host/host.ts";

const BOM = "\ufeff";
const LINE_END = /\r\n?|\n/g;

interface LineEnd {
  /** The position of the line break in the document. */
  at: number;
  text: string;
}

interface Habit {
  bom: boolean;
  /** What most lines end with, and new ones get. */
  usual: string;
}

interface Spelling extends Habit {
  /** The lines that end otherwise. */
  odd: readonly LineEnd[];
}

const setHabit = StateEffect.define<Habit>();
const markOdd = StateEffect.define<readonly LineEnd[]>({ map: surviving });

const spelling = StateField.define<Spelling>({
  create: () => ({ bom: false, usual: "\n", odd: [] }),
  update(old, { changes, effects }) {
    let now = { ...old, odd: surviving(old.odd, changes) };
    for (const effect of effects) {
      if (effect.is(setHabit)) now = { ...now, ...effect.value };
      if (effect.is(markOdd)) now = { ...now, odd: now.odd.concat(effect.value) };
    }
    return now;
  },
});

const undoing = invertedEffects.of(({ startState, changes, effects }) => {
  const { bom, usual, odd } = startState.field(spelling);
  const deleted = odd.filter((end) => follow(end, changes) === null);
  return [
    ...(effects.some((effect) => effect.is(setHabit)) ? [setHabit.of({ bom, usual })] : []),
    ...(deleted.length > 0 ? [markOdd.of(deleted)] : []),
  ];
});

/** The document and the extension for a state that holds `file`. */
export function load(file: string): { doc: string; extension: Extension } {
  const { doc, ...found } = read(file);
  return { doc, extension: [spelling.init(() => found), undoing] };
}

/** The file that `state` holds, exactly. */
export function spell(state: EditorState): string {
  const { bom, usual, odd } = state.field(spelling);
  const start = bom ? BOM : "";
  if (odd.length === 0) return start + state.doc.sliceString(0, state.doc.length, usual);

  const ends = new Map(odd.map(({ at, text }) => [at, text]));
  let afterCr = -1;
  const body = state.doc.toString().replace(/\n/g, (_, at: number) => {
    const end = ends.get(at) ?? usual;
    // A CR and then an LF would be read back as one line end.
    if (end === "\n" && at === afterCr) return "\r\n";
    if (end === "\r") afterCr = at + 1;
    return end;
  });
  return start + body;
}

/** A piece of the document, with the file's usual line ends. */
export function spellPiece(state: EditorState, piece: string): string {
  return piece.replaceAll("\n", state.field(spelling).usual);
}

/** Replaces the whole document with `file`, and takes over its spelling. */
export function replaceAll(state: EditorState, file: string): TransactionSpec {
  const { doc, odd, ...habit } = read(file);
  return {
    changes: { from: 0, to: state.doc.length, insert: doc },
    selection: { anchor: doc.length },
    effects: [setHabit.of(habit), markOdd.of(odd)],
  };
}

/** Makes `changes`, which do not overlap, with the line ends that their texts have. */
export function patch(state: EditorState, changes: readonly Change[]): TransactionSpec {
  const { usual } = state.field(spelling);
  const sorted = [...changes].sort((a, b) => a.from - b.from || a.to - b.to);
  const odd: LineEnd[] = [];
  let shift = 0;
  const specs = sorted.map(({ from, to, insert }) => {
    const { doc, ends } = splitLineEnds(insert);
    for (const { at, text } of ends) {
      if (text !== usual) odd.push({ at: from + shift + at, text });
    }
    shift += doc.length - (to - from);
    return { from, to, insert: doc };
  });
  return { changes: specs, effects: markOdd.of(odd) };
}

function read(file: string): Spelling & { doc: string } {
  const bom = file.startsWith(BOM);
  const { doc, ends } = splitLineEnds(bom ? file.slice(1) : file);
  const count = (kind: string) => ends.filter(({ text }) => text === kind).length;
  const usual = ["\n", "\r\n", "\r"].reduce((a, b) => (count(b) > count(a) ? b : a));
  return { doc, bom, usual, odd: ends.filter(({ text }) => text !== usual) };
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

function follow(end: LineEnd, changes: ChangeDesc): number | null {
  return changes.mapPos(end.at, 1, MapMode.TrackAfter);
}

function surviving(ends: readonly LineEnd[], changes: ChangeDesc): readonly LineEnd[] {
  if (changes.empty) return ends;
  return ends.flatMap((end) => {
    const at = follow(end, changes);
    return at === null ? [] : [{ at, text: end.text }];
  });
}
