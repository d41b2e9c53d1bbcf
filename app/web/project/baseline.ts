// Tells which files have changed since a project was opened or saved to disk. Only their digests
// are renewed; that of any other file is verified.

import type { Baseline, FileData } from "../files/data.ts";
import { isFetched } from "../files/paths.ts";

export interface Changes {
  /** Those that are new or have other content. One that was only moved is not among them. */
  changed: string[];
  removed: string[];
  /** No file has changed, moved, come or gone. */
  isNone: boolean;
}

const fingerprints = new WeakMap<FileData, string>();

export function baselineOf(files: readonly FileData[]): Baseline {
  return own(files).map((file) => [file.path, fingerprint(file)]);
}

export function changesSince(baseline: Baseline, files: readonly FileData[]): Changes {
  const left = new Map(baseline);
  const others = own(files).filter((file) => {
    const before = left.get(file.path);
    return !(before !== undefined && has(file, before) && left.delete(file.path));
  });
  const present = new Set(files.map(({ path }) => path));
  const gone = Map.groupBy(
    [...left].filter(([path]) => !present.has(path)),
    ([, print]) => print,
  );
  const wasMoved = (file: FileData) => gone.size > 0 && gone.get(fingerprint(file))?.pop();
  return {
    changed: others.filter((file) => !wasMoved(file)).map(({ path }) => path),
    removed: [...gone.values()].flat().map(([path]) => path),
    isNone: left.size === 0 && others.length === 0,
  };
}

/** For an opaque file that has been read as text, which is no change. */
export function withDecoded(baseline: Baseline, opaque: FileData, text: FileData): Baseline {
  const at = baseline.findIndex(([path, print]) => path === opaque.path && has(opaque, print));
  const index = at >= 0 ? at : baseline.findIndex(([, print]) => has(opaque, print));
  return baseline.map((entry, at) => (at === index ? [entry[0], fingerprint(text)] : entry));
}

function own(files: readonly FileData[]): FileData[] {
  return files.filter(({ path }) => !isFetched(path));
}

/** Most keys change a text's length, which spares reading it. */
function has(file: FileData, print: string): boolean {
  const mayHave = file.text === undefined || print.startsWith(`${file.text.length}:`);
  return mayHave && fingerprint(file) === print;
}

function fingerprint(file: FileData): string {
  const { text, blob, member } = file;
  if (text === undefined && !blob) return `/${member}`;
  if (text === undefined) return `${blob?.size}@${blob instanceof File ? blob.lastModified : ""}`;
  const print = fingerprints.get(file) ?? `${text.length}:${fnv1a(text)}`;
  fingerprints.set(file, print);
  return print;
}

/** It must answer at once, which the browser's digests do not. */
function fnv1a(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}
