// Reads and writes through the handles of the File System Access API.

import { notAtHand } from "../archive/unpack.ts";
import type { DiskLink, FileData, Stamp } from "../files/data.ts";
import { encode } from "../files/encoding.ts";
import { isNamedAsText, normalize } from "../files/paths.ts";
import { isFetched } from "../project/file.ts";
import { fromHandles } from "./collect.ts";
import { areAlike, dataMatches, diskMatches, stampOf } from "./file-stat.ts";

/** One path, on both sides. */
export interface Pair {
  path: string;
  mine: FileData | undefined;
  theirs: File | undefined;
  mineChanged: boolean;
  theirsChanged: boolean;
}

export function isConflict({ mineChanged, theirsChanged }: Pair): boolean {
  return mineChanged && theirsChanged;
}

export function isDeletedOnDisk({ theirs, theirsChanged }: Pair): boolean {
  return theirsChanged && !theirs;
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
export function unlessGone(error: unknown): undefined {
  const isGone = error instanceof DOMException && /^(NotFound|TypeMismatch)Error$/.test(error.name);
  if (isGone) return undefined;
  throw error;
}

/** A folder, or files that were opened one by one, and what is known to be in them. */
export class Disk {
  readonly stamps: Map<string, Stamp>;
  readonly #link: DiskLink;
  readonly #folder: FileSystemDirectoryHandle | undefined;

  constructor(link: DiskLink) {
    this.#link = link;
    this.stamps = new Map(link.stamps.map((stamp) => [stamp.path, stamp]));
    this.#folder = link.handle?.kind === "directory" ? link.handle : undefined;
  }

  get link(): DiskLink {
    return { ...this.#link, stamps: [...this.stamps.values()] };
  }

  /** Whether more than dates have changed in what is known. */
  get hasNews(): boolean {
    const { stamps } = this.#link;
    const differs = ({ path, digest }: Stamp) => this.stamps.get(path)?.digest !== digest;
    return stamps.length !== this.stamps.size || stamps.some(differs);
  }

  canHold(path: string): boolean {
    if (isFetched(path)) return false;
    return this.#folder ? normalize(path) === path : this.stamps.has(path);
  }

  /**
   * Each path that either side has, or had. `by date` passes over the files whose date and size on
   * disk are as they were, and so reads none of them.
   */
  async compare(files: readonly FileData[], how: "by date" | "by content"): Promise<Pair[]> {
    const held = files.filter(({ path }) => this.canHold(path));
    const mine = new Map(held.map((file) => [file.path, file]));
    const known = new Set([...mine.keys(), ...this.stamps.keys()]);
    const listing = await this.#list(known);
    const pairs: Pair[] = [];
    for (const path of new Set([...known, ...listing.keys()])) {
      const theirs =
        listing.get(path) ??
        (await this.#handle(path, false)
          .then((handle) => handle?.getFile())
          .catch(unlessGone));
      const stamp = this.stamps.get(path);
      const looksAlike = stamp?.modified === theirs?.lastModified && stamp?.size === theirs?.size;
      if (how === "by content" || !looksAlike)
        pairs.push(await this.#pair(path, mine.get(path), theirs));
    }
    // A project needs a text. Where the last has gone from the disk, this is the only copy.
    const gone = new Set(pairs.filter(isDeletedOnDisk).map(({ mine }) => mine));
    const isLeft = (file: FileData) =>
      file.text !== undefined && !isFetched(file.path) && !gone.has(file);
    const isNewText = ({ path, mine, theirs }: Pair) => !mine && theirs && isNamedAsText(path);
    if (files.some(isLeft) || pairs.some(isNewText)) return pairs;
    return pairs.map((it) =>
      isDeletedOnDisk(it) ? { ...it, mineChanged: true, theirsChanged: false } : it,
    );
  }

  async write(data: FileData): Promise<File> {
    const content = data.text === undefined ? data.blob : new Blob([encode(data)]);
    const handle = content && (await this.#handle(data.path, true));
    if (!content || !handle) throw notAtHand(data);
    if (!this.#folder) await allowWriting(handle);
    const file = await write(handle, content);
    await this.note(data, file);
    return file;
  }

  async remove(path: string, staying: string[]): Promise<void> {
    this.stamps.delete(path);
    const [folder, name] = await this.#place(path, false);
    const own = await folder?.getFileHandle(name);
    // Where names ignore case, a file that was renamed so is its own successor.
    for (const namesake of staying.filter((it) => it.toLowerCase() === path.toLowerCase())) {
      const other = await this.#handle(namesake, false);
      if (other && (await own?.isSameEntry(other))) return;
    }
    await folder?.removeEntry(name);
  }

  async note(data: FileData, onDisk: File): Promise<void> {
    const handle = this.stamps.get(data.path)?.handle;
    this.stamps.set(data.path, { ...(await stampOf(data, onDisk)), ...(handle && { handle }) });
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
      const namesake = known.has(path) ? undefined : unlisted.get(folded(path));
      if (namesake && (await this.#handle(namesake, false).catch(unlessGone))) listing.delete(path);
    }
    return listing;
  }

  async #pair(path: string, mine: FileData | undefined, theirs: File | undefined): Promise<Pair> {
    const pair = { path, mine, theirs, mineChanged: false, theirsChanged: false };
    if (!mine && !theirs) this.stamps.delete(path);
    // Without its folder a file cannot be removed.
    if (!mine && (!theirs || !this.#folder)) return pair;
    if (mine && theirs && (await areAlike(mine, theirs)))
      return this.note(mine, theirs).then(() => pair);
    const stamp = this.stamps.get(path);
    return {
      ...pair,
      mineChanged: stamp && mine ? !(await dataMatches(stamp, mine)) : Boolean(stamp ?? mine),
      theirsChanged:
        stamp && theirs ? !(await diskMatches(stamp, theirs)) : Boolean(stamp ?? theirs),
    };
  }

  async #handle(path: string, create: boolean): Promise<FileSystemFileHandle | undefined> {
    const [folder, name] = await this.#place(path, create);
    return folder ? folder.getFileHandle(name, { create }) : this.stamps.get(path)?.handle;
  }

  async #place(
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
