// Tells whether a file has changed, on disk or in the project, since it was last read or written.

import type { FileData, Stamp } from "./data.ts";
import { encode } from "./encoding.ts";

/** Says that `onDisk` holds `data`. */
export async function stampOf(data: FileData, onDisk: File): Promise<Stamp> {
  const stamp = { path: data.path, modified: onDisk.lastModified, size: onDisk.size };
  return data.text === undefined ? stamp : { ...stamp, digest: await digestOf(encode(data)) };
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

async function digestOf(bytes: BufferSource): Promise<string> {
  return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));
}
