// Tells whether a file has changed, on disk or in the project, since it was last read or written.

import type { DiskLink, FileData, FileStat } from "../files/data.ts";
import { encode } from "../files/encoding.ts";
import { isFetched } from "../files/paths.ts";

/** Says that `onDisk` holds `data`. */
export async function statOf(data: FileData, onDisk: File): Promise<FileStat> {
  const stat = { path: data.path, modified: onDisk.lastModified, size: onDisk.size };
  return data.text === undefined ? stat : { ...stat, digest: await digestOf(await encode(data)) };
}

interface ArchiveStat extends FileStat {
  /** A digest of the project's files. */
  files?: string;
}

/** Says that the archive `onDisk` holds `files`. */
export async function archiveStat(files: readonly FileData[], onDisk: File): Promise<ArchiveStat> {
  return { ...(await statOf({ path: "" }, onDisk)), files: await filesDigest(files) };
}

/** Of the files of a project that was opened from an archive. */
export async function filesMatch(stat: ArchiveStat, files: readonly FileData[]): Promise<boolean> {
  return stat.files === (await filesDigest(files));
}

function filesDigest(files: readonly FileData[]): Promise<string> {
  const own = files.filter(({ path }) => !isFetched(path));
  const each = own.map(({ path, text, member, blob }) => {
    const opaque = blob instanceof File ? [blob.size, blob.lastModified] : member;
    return JSON.stringify([path, text ?? opaque]);
  });
  return digestOf(new TextEncoder().encode(each.sort().join()));
}

/** The stats of `link` once `now`, an opaque file that was `before`, has been read as text. */
export async function statsAfterDecoding(
  link: DiskLink,
  before: FileData,
  now: FileData,
): Promise<FileStat[]> {
  const renew = async (stat: FileStat) =>
    stat.path === now.path && (await dataMatches(stat, before))
      ? { ...stat, digest: await digestOf(await encode(now)) }
      : stat;
  return Promise.all(link.stamps.map(renew));
}

/** Of a file on disk. Another date is no change where the text is the same. */
export async function diskMatches(stat: FileStat, onDisk: File): Promise<boolean> {
  if (onDisk.size !== stat.size) return false;
  if (stat.digest === undefined) return onDisk.lastModified === stat.modified;
  return (await digestOf(await onDisk.arrayBuffer())) === stat.digest;
}

/** Of a file of the project. */
export async function dataMatches(stat: FileStat, data: FileData): Promise<boolean> {
  if (data.text !== undefined) return (await digestOf(await encode(data))) === stat.digest;
  const { blob } = data;
  // Storage had no room for it, so the disk has the only copy.
  if (!blob) return true;
  return (
    blob.size === stat.size && (!(blob instanceof File) || blob.lastModified === stat.modified)
  );
}

export async function areEqual(data: FileData, onDisk: File): Promise<boolean> {
  const { text, blob } = data;
  if (text === undefined)
    return (
      blob instanceof File && blob.size === onDisk.size && blob.lastModified === onDisk.lastModified
    );
  return diskMatches(
    { ...(await statOf(data, onDisk)), size: (await encode(data)).length },
    onDisk,
  );
}

async function digestOf(bytes: BufferSource): Promise<string> {
  return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));
}
