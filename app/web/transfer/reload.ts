// Brings into the project what other programs have changed, added and deleted on disk.

import type { DiskLink, FileData, Opened } from "../files/data.ts";
import { listed } from "../files/paths.ts";
import { isFetched } from "../project/file.ts";
import type { Project } from "../project/project.ts";
import { Disk, isConflict, mayRead, type Pair, unlessGone } from "./disk.ts";
import { diskMatches, filesMatch } from "./file-stat.ts";
import { openHandles, read } from "./open.ts";

export interface Taken {
  /** Files as they now are on disk, each with what the project had for it. */
  files: { before: FileData | undefined; now: FileData; wasEdited: boolean }[];
  /** The paths of those that are no longer there. */
  deleted: string[];
  /** What the user should be told of it. */
  remarks: string[];
}

export interface Look {
  remarks: string[];
  /** What has changed here too, and is left for a save to ask about. */
  conflicts: string[];
}

/** Deletes files of the project, as a step that can be undone. */
export type Remove = (paths: string[]) => void;

/** Takes in what has changed on disk alone. It writes nothing, and asks nothing. */
export async function lookAtDisk(project: Project, remove: Remove): Promise<Look> {
  const [looked, { files, disk: link }] = [project.suspend(), project.snapshot()];
  const nothing = { remarks: [], conflicts: [] };
  if (!link || !(await mayRead(link))) return nothing;
  const { handle } = link;
  const found = await (handle?.kind === "file"
    ? lookAtArchive(files, link, handle)
    : lookAtFiles(files, link)
  ).catch(unlessGone);
  if (!found || project.suspend() !== looked) return nothing;
  const { taken, conflicts, now } = found;
  // What was typed meanwhile makes it a conflict.
  const before = new Map(files.map((file) => [file.path, file]));
  const affected = [...taken.files.map((it) => it.now.path), ...taken.deleted];
  if (affected.some((path) => project.file(path)?.data !== before.get(path)))
    return lookAtDisk(project, remove);
  putTaken(project, taken, remove);
  if (now?.disk) project.relink(now.disk, now.archive);
  if (now?.archive) project.setBaseline(project.snapshot().files);
  return { remarks: taken.remarks, conflicts };
}

/** Reads the disk's side of `pairs`, and notes in `disk` that the project has it. */
export async function take(disk: Disk, pairs: Pair[]): Promise<Taken> {
  const found = (areTexts: boolean) =>
    pairs.flatMap(({ path, mine, theirs }) =>
      theirs && (mine?.text !== undefined) === areTexts ? { path, file: theirs } : [],
    );
  const whole = "What has changed on disk";
  // What was opened as text stays text, whatever its name.
  const all = [
    ...(await read(found(true), false, whole)),
    ...(await read(found(false), true, whole)),
  ];
  const byPath = new Map(all.map((file) => [file.path, file]));

  const taken: Taken = { files: [], deleted: [], remarks: [] };
  for (const { path, mine, theirs, mineChanged } of pairs) {
    const now = byPath.get(path);
    if (now && theirs) {
      await disk.note(now, theirs);
      taken.files.push({ before: mine, now, wasEdited: mineChanged });
    } else {
      disk.stamps.delete(path);
      taken.deleted.push(path);
    }
  }
  return { ...taken, remarks: describe(taken) };
}

export function putTaken(project: Project, { files, deleted }: Taken, remove: Remove): void {
  // What was typed meanwhile, or given up in a conflict, stays in the history of its tab.
  for (const { before, now, wasEdited } of files) {
    if (wasEdited || project.file(now.path)?.data !== before) project.openTab(now.path);
  }
  if (files.length > 0) project.put(files.map(({ now }) => now));
  if (deleted.length > 0) remove(deleted);
}

interface Found {
  taken: Taken;
  conflicts: string[];
  /** Where the project's files are from by now, unless that is as it was. */
  now?: Pick<Opened["data"], "disk" | "archive">;
}

async function lookAtFiles(files: readonly FileData[], link: DiskLink): Promise<Found> {
  const disk = new Disk(link);
  const pairs = await disk.compare(files, "by date");
  const theirs = pairs.filter((it) => it.theirsChanged && !isConflict(it));
  const taken = await take(disk, theirs);
  return {
    taken,
    conflicts: pairs.filter(isConflict).map(({ path }) => path),
    now: theirs.length > 0 || disk.hasNews ? { disk: disk.link } : undefined,
  };
}

/** An archive counts as one file, so it is only taken in while nothing is changed here. */
async function lookAtArchive(
  files: readonly FileData[],
  { stamps: [stamp] }: DiskLink,
  handle: FileSystemFileHandle,
): Promise<Found | undefined> {
  const onDisk = await handle.getFile();
  if (!stamp || (await diskMatches(stamp, onDisk))) return undefined;
  const taken: Taken = { files: [], deleted: [], remarks: [] };
  if (!(await filesMatch(stamp, files))) return { taken, conflicts: [handle.name] };

  const { data } = await openHandles([handle]);
  if (!data.archive || !data.disk) return { taken, conflicts: [handle.name] };
  const before = new Map(files.map((file) => [file.path, file]));
  taken.files = data.files.map((now) => ({ before: before.get(now.path), now, wasEdited: false }));
  for (const { path } of data.files) before.delete(path);
  taken.deleted = [...before.keys()].filter((path) => !isFetched(path));
  taken.remarks = [`Loaded \`${handle.name}\`, which changed on disk.`];
  return { taken, conflicts: [], now: data };
}

function describe({ files, deleted }: Taken): string[] {
  const paths = (areNew: boolean) =>
    files.filter(({ before }) => !before === areNew).map(({ now }) => now.path);
  const [changed, added] = [paths(false), paths(true)];
  return [
    changed.length > 0 ? `Loaded ${listed(changed)}, which changed on disk.` : [],
    added.length > 0 ? `Added ${listed(added)} from the folder.` : [],
    deleted.length > 0 ? `Deleted ${listed(deleted)}, as on disk. Undo takes that back.` : [],
  ].flat();
}
