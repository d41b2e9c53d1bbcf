// Keeps opaque files readable by copying them into memory. A browser refuses to read a file once
// that has changed on disk.

import type { FileData } from "../files/data.ts";
import { IN_MEMORY_BYTES } from "../files/limits.ts";
import { formatPaths } from "../files/paths.ts";

/** How many files are read at once. */
const BATCH = 32;

/** `files`, with copies in memory of as many opaque ones as fit there, the smallest first. */
export async function cacheInMemory(files: FileData[]): Promise<FileData[]> {
  const onDisk = files.map(({ blob }) => blob).filter((blob) => blob instanceof File);
  let total = 0;
  const small = onDisk
    .sort((a, b) => a.size - b.size)
    .filter(({ size }) => {
      total += size;
      return total <= IN_MEMORY_BYTES;
    });
  const copies = new Map<Blob | undefined, File>();
  await inBatches(small, async (file) => {
    const { name, lastModified } = file;
    copies.set(file, new File([await file.arrayBuffer()], name, { lastModified }));
  });
  return files.map((file) =>
    copies.has(file.blob) ? { ...file, blob: copies.get(file.blob) } : file,
  );
}

/** Rejects with a message for the user that names the files which cannot be read any more. */
export async function checkReadable(files: readonly FileData[]): Promise<void> {
  const unreadable: string[] = [];
  await inBatches(files, async ({ path, blob }) => {
    await blob
      ?.slice(0, 1)
      .arrayBuffer()
      .catch(() => unreadable.push(path));
  });
  if (unreadable.length > 0)
    throw new Error(
      `${formatPaths(unreadable.sort())} changed on disk, and cannot be read any more. Add the new content with “Add files”, or reload the page to use the copy that the browser keeps.`,
    );
}

async function inBatches<Item>(items: readonly Item[], work: (item: Item) => Promise<void>) {
  for (let at = 0; at < items.length; at += BATCH)
    await Promise.all(items.slice(at, at + BATCH).map(work));
}
