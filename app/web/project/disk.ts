// Reads and writes through the handles of the File System Access API.

import { notAtHand } from "./archive.ts";
import type { DiskLink, FileData, Stamp } from "./data.ts";
import { encode } from "./encoding.ts";
import { normalize } from "./paths.ts";
import { dataMatches, diskMatches, stampOf } from "./stamp.ts";

/** One path, on both sides. */
export interface Pair {
  path: string;
  stamp: Stamp | undefined;
  mine: FileData | undefined;
  theirs: File | undefined;
  mineChanged: boolean;
  theirsChanged: boolean;
}

export async function allowWriting(handle: FileSystemHandle): Promise<void> {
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

/** `undefined` for what is not there. */
export function unlessGone(error: unknown): undefined {
  if (error instanceof DOMException && error.name === "NotFoundError") return undefined;
  throw error;
}

/** A folder, or files that were opened one by one, and what is known to be in them. */
export class Disk {
  readonly stamps: Map<string, Stamp>;
  readonly #folder: FileSystemDirectoryHandle | undefined;

  constructor({ handle, stamps }: DiskLink) {
    this.stamps = new Map(stamps.map((stamp) => [stamp.path, stamp]));
    this.#folder = handle?.kind === "directory" ? handle : undefined;
  }

  canHold(path: string): boolean {
    return this.#folder ? normalize(path) === path : this.stamps.has(path);
  }

  async compare(path: string, mine: FileData | undefined): Promise<Pair> {
    const theirs = await this.#handle(path, false)
      .then((handle) => handle?.getFile())
      .catch(unlessGone);
    const pair = {
      path,
      stamp: this.stamps.get(path),
      mine,
      theirs,
      mineChanged: false,
      theirsChanged: false,
    };
    if (!mine && !theirs) this.stamps.delete(path);
    // Without its folder a file cannot be removed.
    if (!mine && (!theirs || !this.#folder)) return pair;
    if (mine?.text !== undefined && theirs) {
      const alike = { ...(await stampOf(mine, theirs)), size: encode(mine).length };
      if (await diskMatches(alike, theirs)) return this.note(mine, theirs).then(() => pair);
    }
    const { stamp } = pair;
    return {
      ...pair,
      mineChanged: !(stamp && mine && (await dataMatches(stamp, mine))),
      theirsChanged:
        stamp && theirs ? !(await diskMatches(stamp, theirs)) : Boolean(stamp ?? theirs),
    };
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
