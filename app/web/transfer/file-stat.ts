// Tells whether a file has changed, on disk or in the project, since it was last read or written.

import type { DiskLink, FileData, Stamp } from "../files/data.ts";
import { encode } from "../files/encoding.ts";
import { isFetched } from "../project/file.ts";

/** Says that `onDisk` holds `data`. */
export async function stampOf(data: FileData, onDisk: File): Promise<Stamp> {
  const stamp = { path: data.path, modified: onDisk.lastModified, size: onDisk.size };
  return data.text === undefined ? stamp : { ...stamp, digest: await digestOf(encode(data)) };
}

interface ArchiveStamp extends Stamp {
  /** A digest of the project's files. */
  files?: string;
}

/** Says that the archive `onDisk` holds `files`. */
export async function archiveStamp(
  files: readonly FileData[],
  onDisk: File,
): Promise<ArchiveStamp> {
  return { ...(await stampOf({ path: "" }, onDisk)), files: await filesDigest(files) };
}

/** Of the files of a project that was opened from an archive. */
export async function filesMatch(
  stamp: ArchiveStamp,
  files: readonly FileData[],
): Promise<boolean> {
  return stamp.files === (await filesDigest(files));
}

function filesDigest(files: readonly FileData[]): Promise<string> {
  const own = files.filter(({ path }) => !isFetched(path));
  const each = own.map(({ path, text, member, blob }) => {
    const carried = blob instanceof File ? [blob.size, blob.lastModified] : member;
    return JSON.stringify([path, text ?? carried]);
  });
  return digestOf(new TextEncoder().encode(each.sort().join()));
}

/** The stamps of `link` once `now`, a carried file that was `before`, has been read as text. */
export async function restamped(link: DiskLink, before: FileData, now: FileData): Promise<Stamp[]> {
  const renew = async (stamp: Stamp) =>
    stamp.path === now.path && (await dataMatches(stamp, before))
      ? { ...stamp, digest: await digestOf(encode(now)) }
      : stamp;
  return Promise.all(link.stamps.map(renew));
}

/** Of a file on disk. Another date is no change where the text is the same. */
export async function diskMatches(stamp: Stamp, onDisk: File): Promise<boolean> {
  if (onDisk.size !== stamp.size) return false;
  if (stamp.digest === undefined) return onDisk.lastModified === stamp.modified;
  return (await digestOf(await onDisk.arrayBuffer())) === stamp.digest;
}

/** Of a file of the project. */
export async function dataMatches(stamp: Stamp, data: FileData): Promise<boolean> {
  if (data.text !== undefined) return (await digestOf(encode(data))) === stamp.digest;
  const { blob } = data;
  // Storage had no room for it, so the disk has the only copy.
  if (!blob) return true;
  return (
    blob.size === stamp.size && (!(blob instanceof File) || blob.lastModified === stamp.modified)
  );
}

export async function areAlike(data: FileData, onDisk: File): Promise<boolean> {
  const { text, blob } = data;
  if (text === undefined)
    return (
      blob instanceof File && blob.size === onDisk.size && blob.lastModified === onDisk.lastModified
    );
  return diskMatches({ ...(await stampOf(data, onDisk)), size: encode(data).length }, onDisk);
}

async function digestOf(bytes: BufferSource): Promise<string> {
  return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));
}
