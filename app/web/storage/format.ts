// The records that hold a project in IndexedDB. docs/formats.md describes them.
//
// Every later release must read these, so the types here share nothing with those of the running
// app. A change that an earlier release would misread needs a new `FORMAT`.

import type { FileData, ProjectData } from "../files/data.ts";

export const FORMAT = 2;

export interface ProjectRecord {
  format: number;
  id: string;
  title: string;
  /** When it was last edited, and last opened or looked at, in milliseconds since 1970. */
  saved: number;
  used: number;
  /** Counts the saved edits. */
  revision: number;
  /** Identifies the tab that saved the last of them. */
  writer: string;
  contents: Contents;
  view: View;
}

export interface VersionRecord {
  format: number;
  project: string;
  revision: number;
  saved: number;
  contents: Contents;
}

/** What a page that was closing had not saved yet. `revision` is the one that it started from. */
export interface UnsavedRecord extends Omit<ProjectRecord, "saved" | "used"> {
  texts: Record<string, string>;
  keepsVersion: boolean;
}

/** `text`, `blob` and `archive` are keys of records of their own, which never change. */
export interface Contents {
  files: {
    path: string;
    text?: string;
    encoding?: string;
    redirectedTo?: string;
    blob?: string;
    member?: string;
    size?: number;
  }[];
  entry?: string;
  archive?: string;
  inputs?: {
    values: { name: string; text: string; isYaml: boolean }[];
    file?: { name: string; text: string };
  };
  arrangements?: readonly { path: string; views: readonly unknown[] }[];
  baseline?: readonly (readonly [path: string, fingerprint: string])[];
}

export interface View {
  tabs?: readonly string[];
  active?: string;
  /** The diagram's view state. The diagram ignores one that it does not understand. */
  diagram?: unknown;
}

/** Contents, with what its keys stand for. */
export interface Packed {
  contents: Contents;
  texts: Map<string, string>;
  blobs: Map<string, Blob>;
}

const blobKeys = new WeakMap<Blob, string>();

/** What is as it was `before` keeps its key, and so is not written again. */
export function pack(data: ProjectData, before?: Packed): Packed {
  const earlierKeys = new Map(before?.contents.files.map(({ path, text }) => [path, text]));
  const texts = new Map<string, string>();
  const blobs = new Map<string, Blob>();
  const packText = (path: string, text: string) => {
    const earlier = earlierKeys.get(path);
    const key = earlier && before?.texts.get(earlier) === text ? earlier : newKey();
    texts.set(key, text);
    return key;
  };
  const packBlob = (blob: Blob) => {
    const key = blobKeys.get(blob) ?? newKey();
    blobKeys.set(blob, key);
    blobs.set(key, blob);
    return key;
  };
  const files = data.files.map(({ path, text, encoding, redirectedTo, blob, member, size }) => ({
    path,
    text: text === undefined ? undefined : packText(path, text),
    encoding,
    redirectedTo,
    blob: blob && packBlob(blob),
    member,
    size,
  }));
  const archive = data.archive && packBlob(data.archive);
  const { entry, inputs, arrangements, baseline } = data;
  return { contents: { files, entry, archive, inputs, arrangements, baseline }, texts, blobs };
}

/** `lost` names the files whose content the browser did not keep. */
export function unpack({ contents, texts, blobs }: Packed): { data: ProjectData; lost: string[] } {
  for (const [key, blob] of blobs) blobKeys.set(blob, key);
  const archive = blobs.get(contents.archive ?? "");
  const files: FileData[] = [];
  const lost: string[] = [];
  for (const stored of contents.files) {
    const text = texts.get(stored.text ?? "");
    const blob = blobs.get(stored.blob ?? "");
    const member = archive && stored.member;
    const isWhole = stored.text ? text !== undefined : stored.blob ? blob : member;
    if (isWhole) files.push({ ...stored, text, blob, member });
    else lost.push(stored.path);
  }
  const { entry, inputs, arrangements, baseline } = contents;
  return { data: { files, entry, archive, inputs, arrangements, baseline }, lost };
}

export function textKeys({ files }: Contents): string[] {
  return files.flatMap(({ text }) => text ?? []);
}

export function blobKeysOf({ files, archive }: Contents): string[] {
  return [...files.map(({ blob }) => blob), archive].filter((key) => key !== undefined);
}

/** `crypto.randomUUID` is missing from a page on plain HTTP. */
export function newKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
