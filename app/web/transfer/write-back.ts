// Writes the project back to the files or the folder that it was opened from.
//
// What changed on disk alone is reloaded. What changed on both sides is for the user to decide.

import type { DiskLink, FileData } from "../files/data.ts";
import { encodingNote } from "../files/encoding.ts";
import { formatPaths, isFetched } from "../files/paths.ts";
import { cacheInMemory, checkReadable } from "./blob-cache.ts";
import { Disk, isConflict, isDeletedOnDisk, type Pair } from "./disk.ts";
import { type DiskChanges, readDiskChanges } from "./reload.ts";

export type Choice = "overwrite" | "take" | "cancel";
/** `what` says what another program has done, such as "changed `a.yaml`". */
export type Ask = (what: string) => Promise<Choice>;

export interface Saved {
  disk: DiskLink;
  diskChanges: DiskChanges;
  /** The opaque files that were written, as they were and as they are read from there. */
  moved: Map<FileData, FileData>;
  message: string;
  /** The user may have to act on the message. */
  isImportant: boolean;
}

/** `undefined` when the user cancels. */
export async function writeBack(
  files: readonly FileData[],
  link: DiskLink,
  ask: Ask,
): Promise<Saved | undefined> {
  const disk = new Disk(link);
  const own = files.map(({ path }) => path).filter((path) => !isFetched(path));
  const unsavable = own.filter((path) => !disk.canHold(path));
  const pairs = await disk.compare(files, "by content");

  // Whoever saves does not expect to lose a file by it.
  const isDisputed = (it: Pair) => isConflict(it) || isDeletedOnDisk(it);
  const disputed = pairs.filter(isDisputed);
  const choice = disputed.length > 0 ? await ask(describe(disputed)) : "take";
  if (choice === "cancel") return undefined;
  const wins = (it: Pair) => (isDisputed(it) ? choice === "overwrite" : it.localChanged);

  const written = pairs.filter(wins).flatMap(({ local }) => local ?? []);
  await checkReadable(written);
  const diskFile = pairs.filter((it) => it.diskChanged && !wins(it));
  const diskChanges = await readDiskChanges(disk, diskFile);
  const moved: Saved["moved"] = new Map();
  for (const before of written) {
    const blob = await disk.write(before);
    // The file that it was read from may be about to go.
    for (const now of before.blob ? await cacheInMemory([{ ...before, blob }]) : []) {
      moved.set(before, now);
      diskChanges.files.push({ before, now, wasEdited: false });
    }
  }
  const removed = pairs.filter((it) => wins(it) && !it.local).map(({ path }) => path);
  for (const path of removed) await disk.remove(path, own);

  const messages = [
    ...diskChanges.messages,
    removed.length > 0 && `Removed ${formatPaths(removed)} from the folder.`,
    unsavable.length > 0 &&
      `Not saved, having no place in what was opened: ${formatPaths(unsavable)}. Download the project instead.`,
    await encodingNote(written),
  ].filter(Boolean);
  const saved =
    written.length > 0 ? [`Saved ${formatPaths(written.map(({ path }) => path))}.`] : [];
  const message = [...saved, ...messages].join(" ") || "There is nothing new to save.";
  return { disk: disk.link, diskChanges, moved, message, isImportant: messages.length > 0 };
}

function describe(disputed: Pair[]): string {
  const paths = (areDeleted: boolean) =>
    disputed.filter((it) => isDeletedOnDisk(it) === areDeleted).map(({ path }) => path);
  const [changed, deleted] = [paths(false), paths(true)];
  return [
    changed.length > 0 ? `changed ${formatPaths(changed)}` : [],
    deleted.length > 0 ? `deleted ${formatPaths(deleted)}` : [],
  ]
    .flat()
    .join(", and ");
}
