// Writes the project back to the files or the folder that it was opened from.
//
// What changed on disk alone is taken in. What changed on both sides is for the user to decide.

import type { DiskLink, FileData } from "./data.ts";
import { Disk, type Pair } from "./disk.ts";
import { encodingNote } from "./encoding.ts";
import { isFetched } from "./file.ts";
import { read } from "./open.ts";
import { listed } from "./paths.ts";

export type Choice = "overwrite" | "take" | "cancel";

export interface Saved {
  disk: DiskLink;
  /** Files as they now are on disk, each with what the project had for it. */
  taken: { before: FileData | undefined; now: FileData; wasEdited: boolean }[];
  message: string;
  /** The message tells of something that the user may have to see to. */
  needsHeed: boolean;
}

/** `undefined` when the user cancels. */
export async function writeBack(
  files: readonly FileData[],
  link: DiskLink,
  decide: (conflicts: string[]) => Promise<Choice>,
): Promise<Saved | undefined> {
  const disk = new Disk(link);
  const own = files.filter(({ path }) => !isFetched(path));
  const mine = new Map(
    own.filter(({ path }) => disk.canHold(path)).map((file) => [file.path, file]),
  );
  const pairs: Pair[] = [];
  for (const path of new Set([...mine.keys(), ...disk.stamps.keys()]))
    pairs.push(await disk.compare(path, mine.get(path)));

  const isConflict = (it: Pair) => it.theirsChanged && (it.mineChanged || !it.theirs);
  const conflicts = pairs.filter(isConflict).map(({ path }) => path);
  const choice = conflicts.length > 0 ? await decide(conflicts) : "take";
  if (choice === "cancel") return undefined;
  const wins = (it: Pair) => (isConflict(it) ? choice === "overwrite" : it.mineChanged);

  const taken: Saved["taken"] = [];
  const written = pairs.filter(wins).flatMap(({ mine }) => mine ?? []);
  for (const data of written) {
    const blob = await disk.write(data);
    // The file that it was read from may be about to go.
    if (data.blob) taken.push({ before: data, now: { ...data, blob }, wasEdited: false });
  }
  const removed = pairs.filter((it) => wins(it) && !it.mine).map(({ path }) => path);
  for (const path of removed) await disk.remove(path, [...mine.keys()]);
  const loaded: string[] = [];
  for (const { path, mine, theirs, mineChanged } of pairs.filter(
    (it) => it.theirsChanged && !wins(it),
  )) {
    const [now] = theirs
      ? await read([{ path, file: theirs }], mine?.text === undefined, path)
      : [];
    if (!now || !theirs) continue;
    await disk.note(now, theirs);
    taken.push({ before: mine, now, wasEdited: mineChanged });
    loaded.push(path);
  }

  const homeless = own.map(({ path }) => path).filter((path) => !mine.has(path));
  const remarks = [
    loaded.length > 0 && `Loaded ${listed(loaded)}, which changed on disk.`,
    removed.length > 0 && `Removed ${listed(removed)} from the folder.`,
    homeless.length > 0 &&
      `Not saved, having no place in what was opened: ${listed(homeless)}. Download the project instead.`,
    encodingNote(written),
  ].filter(Boolean);
  const saved = written.length > 0 ? [`Saved ${listed(written.map(({ path }) => path))}.`] : [];
  const message = [...saved, ...remarks].join(" ") || "There is nothing new to save.";
  return {
    disk: { ...link, stamps: [...disk.stamps.values()] },
    taken,
    message,
    needsHeed: remarks.length > 0,
  };
}
