// What a closing page has not saved yet. docs/formats.md describes the records.
//
// A browser may drop what a closing page asks of IndexedDB, but a write to `localStorage` is done
// when it returns. There is little room there, so a text is written as its difference from the
// stored one. The next page to start saves each record in the usual way.

import { FORMAT, type Packed, type ProjectRecord, type UnsavedRecord } from "./format.ts";
import * as store from "./store.ts";
import { difference } from "./versions.ts";

const PREFIX = "toscope.journal.";

/** A text that is in neither `texts` nor `splices` is in storage under its own key. */
export interface EditRecord extends UnsavedRecord {
  /** Counts its writer's edits, and so tells the later of two records. */
  edits?: number;
  /** The last revision that its writer had begun to save. A later one of theirs outdates it. */
  latest?: number;
  /** By a text's key, ways to make it. The text that one of them starts from is in storage. */
  splices?: Record<string, Splice[]>;
  queued?: QueuedEdits;
}

/** The stored text with the key `base`, with `insert` in the place of a range of UTF-16 units. */
interface Splice {
  base: string;
  from: number;
  to: number;
  insert: string;
}

/** Edits that the worker had yet to turn into text. Only the same `build` can read them. */
export interface QueuedEdits {
  build: string;
  bytes: number[];
}

/** A change of the title or the view state. With a `revision`, it only holds for that one. */
export interface MetadataChange {
  format: number;
  id: string;
  revision?: number;
  change: Partial<Pick<ProjectRecord, "title" | "view">>;
}

/** False if there is no room, or no `localStorage`. The earlier record under `key` then stays. */
export function write(key: string, record: EditRecord | MetadataChange): boolean {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(record));
    return true;
  } catch {
    return false;
  }
}

export function remove(key: string): void {
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Then nothing was written either.
  }
}

/** By their keys. Those of a newer format are left to the release that wrote them. */
export function list(): [string, EditRecord | MetadataChange][] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key): [string, EditRecord | MetadataChange] => [
        key.slice(PREFIX.length),
        JSON.parse(localStorage.getItem(key) ?? "{}"),
      ])
      .filter(([, record]) => record.format <= FORMAT);
  } catch {
    return [];
  }
}

/**
 * The texts of `packed`, as differences where those are shorter. `bases` are the states that may be
 * in storage: a closing page does not hear whether its last save was finished.
 */
export function diffTexts(
  { contents, texts }: Packed,
  bases: (Packed | undefined)[],
): Pick<EditRecord, "texts" | "splices"> {
  const keysByPath = bases.map(
    (base) => new Map(base?.contents.files.map(({ path, text }) => [path, text])),
  );
  const brief = { texts: {} as Record<string, string>, splices: {} as Record<string, Splice[]> };
  for (const { path, text: key } of contents.files) {
    if (key === undefined || bases.every((base) => base?.texts.has(key))) continue;
    const text = texts.get(key) ?? "";
    const splices = bases.flatMap((it, at) => {
      const base = keysByPath[at]?.get(path) ?? "";
      const before = it?.texts.get(base);
      return before === undefined ? [] : { base, ...difference(before, text) };
    });
    const length = splices.reduce((sum, { insert }) => sum + insert.length, 0);
    if (splices.length === bases.length && length < text.length) brief.splices[key] = splices;
    else brief.texts[key] = text;
  }
  return brief;
}

/** Nothing, if a text that `record` builds on has been deleted since. */
export async function contentsOf(record: EditRecord): Promise<Packed | undefined> {
  const { id, contents, texts, splices = {} } = record;
  const packed = await store.loadContents(id, contents);
  const files = Object.values(splices).flatMap((all) =>
    all.map(({ base }) => ({ path: "", text: base })),
  );
  const bases = (await store.loadContents(id, { files })).texts;
  for (const [key, text] of Object.entries(texts)) packed.texts.set(key, text);
  for (const [key, all] of Object.entries(splices)) {
    for (const { base, from, to, insert } of all) {
      const before = bases.get(base);
      if (before !== undefined)
        packed.texts.set(key, before.slice(0, from) + insert + before.slice(to));
    }
  }
  const isWhole = contents.files.every(({ text }) => text === undefined || packed.texts.has(text));
  return isWhole ? packed : undefined;
}
