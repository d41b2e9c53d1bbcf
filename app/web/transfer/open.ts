// Makes a new project of files, a folder or an archive. Each rejects with a message for the user.

import { openArchive } from "../archive/unpack.ts";
import type { DiskLink, FileData, Opened } from "../files/data.ts";
import { decodeIfText } from "../files/encoding.ts";
import { checkText, formatLimit, tooLarge } from "../files/limits.ts";
import { formatPaths, hasTextExtension, isSettings } from "../files/paths.ts";
import { FILE_BYTES } from "../generated/limits.ts";
import { cacheInMemory } from "./blob-cache.ts";
import { type Collected, type Found, fromFiles, fromHandles } from "./collect.ts";
import { archiveStat, statOf } from "./file-stat.ts";

export async function openFiles(files: readonly File[]): Promise<Opened> {
  return open(fromFiles(files));
}

export async function openHandles(handles: readonly FileSystemHandle[]): Promise<Opened> {
  return open(await fromHandles(handles));
}

export async function open({ found, folder }: Collected): Promise<Opened> {
  const [first] = found;
  const title = folder?.name ?? first?.path ?? "";
  if (!first) throw new Error(title ? `\`${title}\` is empty.` : "There is no file to open.");
  const only = !folder && found.length === 1 ? first : undefined;
  const unpacked = only && (await openArchive(only.file));
  if (unpacked) {
    const { files, archive, isRepacked, note } = unpacked;
    const handle = isRepacked ? undefined : only.handle;
    const disk = handle && { handle, stamps: [await archiveStat(files, only.file)] };
    return opened(title, { files, archive, disk }, note);
  }
  if (only && only.file.size > FILE_BYTES) throw tooLarge(title);
  const undecoded: string[] = [];
  const files = await read(found, folder !== undefined, title, undecoded);
  if (only && files[0]?.text === undefined)
    throw new Error(undecoded[0] ?? `\`${title}\` is not a text file, nor a zip or tar archive.`);
  return opened(title, { files, disk: await linkOf(found, files, folder?.handle) }, undecoded[0]);
}

/**
 * Files that were chosen one by one are text if they look it. Those of a folder go by name. `notes`
 * is told of those that cannot be decoded.
 */
export async function read(
  found: Found[],
  goByName: boolean,
  whole: string,
  notes: string[] = [],
): Promise<FileData[]> {
  const isRead = ({ path, file }: Found) =>
    file.size <= FILE_BYTES && (!goByName || hasTextExtension(path));
  checkText(
    whole,
    found.filter(isRead).map(({ file }) => file.size),
  );
  const files: FileData[] = [];
  for (const { path, file } of found) {
    const decoded = isRead({ path, file })
      ? await decodeIfText(path, new Uint8Array(await file.arrayBuffer()), notes)
      : undefined;
    files.push({ path, ...(decoded ?? { blob: file, size: file.size }) });
  }
  return cacheInMemory(files);
}

function opened(title: string, data: Opened["data"], note?: string): Opened {
  const { files } = data;
  const unread = files.filter(({ path, text }) => text === undefined && hasTextExtension(path));
  const large = unread.filter(({ size = 0 }) => size > FILE_BYTES).map(({ path }) => path);
  const limit =
    large.length > 0 && `Not read, being over ${formatLimit(FILE_BYTES)}: ${formatPaths(large)}.`;
  if (files.every(({ path, text }) => text === undefined || (isSettings(path) && files.length > 1)))
    throw new Error(limit || (unread.length > 0 && note) || `\`${title}\` holds no YAML file.`);
  const encoded = files.find(({ encoding }) => encoding);
  const encoding = encoded && `\`${encoded.path}\` is in ${encoded.encoding}, and is saved so too.`;
  return { title, data, note: [note, limit, encoding].filter(Boolean).join(" ") || undefined };
}

async function linkOf(
  found: Found[],
  files: FileData[],
  folder: FileSystemDirectoryHandle | undefined,
): Promise<DiskLink | undefined> {
  const stamps = [];
  for (const [at, { file, handle }] of found.entries()) {
    const data = files[at];
    // A folder's files are looked up by path, which finds one that another program has replaced.
    if (handle && data) stamps.push({ ...(await statOf(data, file)), ...(!folder && { handle }) });
  }
  return stamps.length > 0 ? { handle: folder, stamps } : undefined;
}
