// Finds the files in what was picked or dropped, in each of the three ways that browsers have.

import { checkEntries } from "../files/limits.ts";
import { isOsJunk } from "../files/paths.ts";

export interface Found {
  path: string;
  file: File;
  handle?: FileSystemFileHandle;
}

export interface Collected {
  found: Found[];
  /** When it was one folder, which the paths then start from. */
  folder?: { name: string; handle?: FileSystemDirectoryHandle };
}

/** A file or a folder. */
type Item =
  | { name: string; read(): Promise<File>; handle?: FileSystemFileHandle }
  | { name: string; children(): Promise<Item[]>; handle?: FileSystemDirectoryHandle };

/** From an `<input>`. The files of a folder say where they are in it. */
export function fromFiles(files: readonly File[]): Collected {
  const [name = ""] = files[0]?.webkitRelativePath.split("/") ?? [];
  if (!name) return { found: files.map((file) => ({ path: file.name, file })) };
  const all = files.map((file) => ({ path: file.webkitRelativePath.slice(name.length + 1), file }));
  const found = all.filter(({ path }) => !path.split("/").some(isIgnored));
  checkEntries(name, found.length);
  return { found, folder: { name } };
}

export function fromHandles(handles: readonly FileSystemHandle[]): Promise<Collected> {
  return collect(handles.map(ofHandle));
}

/** Must be called while the drop is being handled; its items are gone after that. */
export async function fromDrop({ items }: DataTransfer): Promise<Collected> {
  const dropped = [...items].filter(({ kind }) => kind === "file").map(ofDropped);
  return collect((await Promise.all(dropped)).filter((item) => item !== undefined));
}

async function collect(items: Item[]): Promise<Collected> {
  const found: Found[] = [];
  let count = 0;
  const visit = async (item: Item, path: string): Promise<void> => {
    checkEntries(items[0]?.name ?? "", ++count);
    if ("read" in item)
      return void found.push({ path, file: await item.read(), handle: item.handle });
    for (const child of await item.children()) {
      if (!isIgnored(child.name)) await visit(child, path ? `${path}/${child.name}` : child.name);
    }
  };
  const [first] = items;
  if (first && items.length === 1 && "children" in first) {
    await visit(first, "");
    return { found, folder: { name: first.name, handle: first.handle } };
  }
  for (const item of items) await visit(item, item.name);
  return { found };
}

function isIgnored(name: string): boolean {
  return name === ".git" || isOsJunk(name);
}

function ofHandle(given: FileSystemHandle): Item {
  const handle = given as FileSystemFileHandle | FileSystemDirectoryHandle;
  const { name } = handle;
  if (handle.kind === "file") return { name, handle, read: () => handle.getFile() };
  const children = async () => {
    const items = [];
    for await (const child of handle.values()) items.push(ofHandle(child));
    return items;
  };
  return { name, handle, children };
}

async function ofDropped(item: DataTransferItem): Promise<Item | undefined> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  const handle = await item.getAsFileSystemHandle?.().catch(() => null);
  if (handle) return ofHandle(handle);
  if (entry?.isDirectory) return ofEntry(entry);
  return file ? { name: file.name, read: async () => file } : undefined;
}

function ofEntry(entry: FileSystemEntry): Item {
  const { name } = entry;
  if (entry.isFile) {
    return {
      name,
      read: () => new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail)),
    };
  }
  const children = async () => {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const items: Item[] = [];
    // A reader gives a hundred or so at a time.
    for (;;) {
      const some = await new Promise<FileSystemEntry[]>((done, fail) =>
        reader.readEntries(done, fail),
      );
      if (some.length === 0) return items;
      items.push(...some.map(ofEntry));
    }
  };
  return { name, children };
}
