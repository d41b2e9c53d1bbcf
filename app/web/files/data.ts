// A project as plain data, which IndexedDB can hold as it is.

import type { StoredOverrides } from "../generated/messages.ts";
import { isFetched } from "./paths.ts";

export interface ProjectData {
  files: readonly FileData[];
  /**
   * The file that is drawn. When it is left out, or `TOSCA.meta` names another, the worker says.
   */
  entry?: string;
  /** The paths of the open tabs. */
  tabs?: readonly string[];
  /** The active tab. */
  active?: string;
  inputs?: StoredOverrides;
  /** Of each file in whose diagram a node was dragged. */
  arrangements?: readonly { path: string; views: readonly Arrangement[] }[];
  /** The zip file that was opened, from which each `member` is read. */
  archive?: Blob;
  /** Where Ctrl+S writes. It belongs to this browser and this project, so a copy leaves it out. */
  disk?: DiskLink;
  /** Left out while the files are as they were opened, or last saved to disk. */
  baseline?: Baseline;
}

/** The files as they were then. Two fingerprints are equal where the content is. */
export type Baseline = readonly (readonly [path: string, fingerprint: string])[];

/** Never changed in place: the same object in two snapshots is the same file. */
export interface FileData {
  /** With `/` between folders. That of a fetched import is its URL. */
  readonly path: string;
  /** With its byte order mark and line ends. A file without it is opaque: kept, but not decoded. */
  readonly text?: string;
  /** How `text` is saved, if not as UTF-8: a label of the WHATWG Encoding Standard. */
  readonly encoding?: string;
  /** Where a fetched import came from in the end. Its own imports start from there. */
  readonly redirectedTo?: string;
  /** The content of an opaque file, unless that is in the archive. */
  readonly blob?: Blob;
  /** Its name in the archive, which stays when the file is renamed or replaced. */
  readonly member?: string;
  /** Of an opaque file, in bytes. */
  readonly size?: number;
}

/** Where the boxes of one view stand. app/src/picture/arrangement.rs has its fields. */
export type Arrangement = unknown;

export interface DiskLink {
  /** The opened folder or archive. Files that were opened one by one have a handle each. */
  handle?: FileSystemDirectoryHandle | FileSystemFileHandle;
  /**
   * Each file as it was last read or written. An archive has one, with an empty path. The name is
   * stored.
   */
  stamps: FileStat[];
}

export interface FileStat {
  path: string;
  handle?: FileSystemFileHandle;
  modified: number;
  size: number;
  /** Of a text file's bytes. */
  digest?: string;
}

/** What opening files, a folder or an archive gives: always a new project. */
export interface Opened {
  title: string;
  data: ProjectData;
  /** What the user should be told of it, with names in backticks. */
  note?: string;
  omitted?: Omitted;
}

/** The files that a link has left out: how many, and the first few. */
export interface Omitted {
  count: number;
  paths: string[];
}

/** The text that is all of the project, if one is. */
export function onlyText({ files, archive }: ProjectData): FileData | undefined {
  const [first, ...others] = files.filter(({ path }) => !isFetched(path));
  return first?.text !== undefined && others.length === 0 && !archive ? first : undefined;
}
