// Reads and writes through the handles of the File System Access API.

import { contentMissing } from "../archive/unpack.ts";
import type { DiskLink, FileData, FileStat } from "../files/data.ts";
import { encode } from "../files/encoding.ts";
import { hasTextExtension, isFetched, normalize } from "../files/paths.ts";
import { fromHandles } from "./collect.ts";
import { areEqual, dataMatches, diskMatches, statOf } from "./file-stat.ts";

/** One path, on both sides. */
export interface Pair {
  path: string;
  local: FileData | undefined;
  diskFile: File | undefined;
  localChanged: boolean;
  diskChanged: boolean;
}

export function isConflict({ localChanged, diskChanged }: Pair): boolean {
  return localChanged && diskChanged;
}

export function isDeletedOnDisk({ diskFile, diskChanged }: Pair): boolean {
  return diskChanged && !diskFile;
}

/** After a reload the browser may have to ask the user again, which takes a gesture of theirs. */
export async function mayRead(link: DiskLink): Promise<boolean> {
  return (await unreadable(link)).length === 0;
}

/** Of files that were opened one by one, only those that are written need more than reading. */
export async function allowSaving(link: DiskLink): Promise<void> {
  for (const handle of link.handle ? [link.handle] : await unreadable(link))
    await allowWriting(handle);
}

async function unreadable(link: DiskLink): Promise<FileSystemHandle[]> {
  const handles = [link, ...link.stamps].flatMap(({ handle }) => handle ?? []);
  const states = await Promise.all(handles.map((it) => it.queryPermission?.({ mode: "read" })));
  return handles.filter((_, at) => (states[at] ?? "granted") !== "granted");
}

async function allowWriting(handle: FileSystemHandle): Promise<void> {
  const state = (await handle.requestPermission?.({ mode: "readwrite" })) ?? "granted";
  if (state !== "granted")
    throw new Error(
      `The browser was not allowed to write to \`${handle.name}\`. Save again to allow it, or download a copy.`,
    );
}

/** The browser writes to a copy, and puts that in the file's place when all of it is there. */
export async function write(handle: FileSystemFileHandle, content: Blob): Promise<File> {
  const stream = await handle.createWritable();
  await stream.write(content);
  await stream.close();
  return handle.getFile();
}

/** `undefined` for what is not there, or is a folder where a file was. */
export function ignoreNotFound(error: unknown): undefined {
  const isGone = error instanceof DOMException && /^(NotFound|TypeMismatch)Error$/.test(error.name);
  if (isGone) return undefined;
  throw error;
}

/** A folder, or files that were opened one by one, and what is known to be in them. */
export class Disk {
  readonly stats: Map<string, FileStat>;
  readonly #link: DiskLink;
  readonly #folder: FileSystemDirectoryHandle | undefined;

  constructor(link: DiskLink) {
    this.#link = link;
    this.stats = new Map(link.stamps.map((stat) => [stat.path, stat]));
    this.#folder = link.handle?.kind === "directory" ? link.handle : undefined;
  }

  get link(): DiskLink {
    return { ...this.#link, stamps: [...this.stats.values()] };
  }

  /** Whether more than dates have changed in what is known. */
  get hasChanged(): boolean {
    const { stamps } = this.#link;
    const differs = ({ path, digest }: FileStat) => this.stats.get(path)?.digest !== digest;
    return stamps.length !== this.stats.size || stamps.some(differs);
  }

  canHold(path: string): boolean {
    if (isFetched(path)) return false;
    return this.#folder ? normalize(path) === path : this.stats.has(path);
  }

  /**
   * Each path that either side has, or had. `by date` ignores the files whose date and size on
   * disk are as they were, and so reads none of them.
   */
  async compare(files: readonly FileData[], how: "by date" | "by content"): Promise<Pair[]> {
    const held = files.filter(({ path }) => this.canHold(path));
    const local = new Map(held.map((file) => [file.path, file]));
    const known = new Set([...local.keys(), ...this.stats.keys()]);
    const listing = await this.#list(known);
    const pairs: Pair[] = [];
    for (const path of new Set([...known, ...listing.keys()])) {
      const diskFile =
        listing.get(path) ??
        (await this.#handle(path, false)
          .then((handle) => handle?.getFile())
          .catch(ignoreNotFound));
      const stat = this.stats.get(path);
      const looksAlike = stat?.modified === diskFile?.lastModified && stat?.size === diskFile?.size;
      if (how === "by content" || !looksAlike)
        pairs.push(await this.#pair(path, local.get(path), diskFile));
    }
    // A project needs a text. Where the last has gone from the disk, this is the only copy.
    const gone = new Set(pairs.filter(isDeletedOnDisk).map(({ local }) => local));
    const isLeft = (file: FileData) =>
      file.text !== undefined && !isFetched(file.path) && !gone.has(file);
    const isNewText = ({ path, local, diskFile }: Pair) =>
      !local && diskFile && hasTextExtension(path);
    if (files.some(isLeft) || pairs.some(isNewText)) return pairs;
    return pairs.map((it) =>
      isDeletedOnDisk(it) ? { ...it, localChanged: true, diskChanged: false } : it,
    );
  }

  async write(data: FileData): Promise<File> {
    const content = data.text === undefined ? data.blob : new Blob([await encode(data)]);
    const handle = content && (await this.#handle(data.path, true));
    if (!content || !handle) throw contentMissing(data);
    if (!this.#folder) await allowWriting(handle);
    const file = await write(handle, content);
    await this.recordStat(data, file);
    return file;
  }

  async remove(path: string, staying: string[]): Promise<void> {
    this.stats.delete(path);
    const [folder, name] = await this.#locate(path, false);
    const own = await folder?.getFileHandle(name);
    // Where names ignore case, a file that was renamed so is its own successor.
    for (const variant of staying.filter((it) => it.toLowerCase() === path.toLowerCase())) {
      const other = await this.#handle(variant, false);
      if (other && (await own?.isSameEntry(other))) return;
    }
    await folder?.removeEntry(name);
  }

  async recordStat(data: FileData, onDisk: File): Promise<void> {
    const handle = this.stats.get(data.path)?.handle;
    this.stats.set(data.path, { ...(await statOf(data, onDisk)), ...(handle && { handle }) });
  }

  /** The files in the folder. Rejects if that is gone. */
  async #list(known: Set<string>): Promise<Map<string, File>> {
    if (!this.#folder) return new Map();
    const { found } = await fromHandles([this.#folder]).catch(async () => {
      // A folder that has outgrown the limit, or changed as it was listed, can still be saved to.
      await this.#folder?.values().next();
      return { found: [] };
    });
    const listing = new Map(found.map(({ path, file }) => [path, file]));
    // Some disks find a file under another spelling than the one that they list.
    const folded = (path: string) => path.normalize().toLowerCase();
    const unlisted = new Map(
      [...known].filter((it) => !listing.has(it)).map((it) => [folded(it), it]),
    );
    for (const path of listing.keys()) {
      const variant = known.has(path) ? undefined : unlisted.get(folded(path));
      if (variant && (await this.#handle(variant, false).catch(ignoreNotFound)))
        listing.delete(path);
    }
    return listing;
  }

  async #pair(
    path: string,
    local: FileData | undefined,
    diskFile: File | undefined,
  ): Promise<Pair> {
    const pair = { path, local, diskFile, localChanged: false, diskChanged: false };
    if (!local && !diskFile) this.stats.delete(path);
    // Without its folder a file cannot be removed.
    if (!local && (!diskFile || !this.#folder)) return pair;
    if (local && diskFile && (await areEqual(local, diskFile)))
      return this.recordStat(local, diskFile).then(() => pair);
    const stat = this.stats.get(path);
    return {
      ...pair,
      localChanged: stat && local ? !(await dataMatches(stat, local)) : Boolean(stat ?? local),
      diskChanged:
        stat && diskFile ? !(await diskMatches(stat, diskFile)) : Boolean(stat ?? diskFile),
    };
  }

  async #handle(path: string, create: boolean): Promise<FileSystemFileHandle | undefined> {
    const [folder, name] = await this.#locate(path, create);
    return folder ? folder.getFileHandle(name, { create }) : this.stats.get(path)?.handle;
  }

  async #locate(
    path: string,
    create: boolean,
  ): Promise<[FileSystemDirectoryHandle | undefined, string]> {
    const parts = path.split("/");
    const name = parts.pop() ?? "";
    let folder = this.#folder;
    for (const part of parts) folder = await folder?.getDirectoryHandle(part, { create });
    return [folder, name];
  }
}
