// Reloads what other programs have changed, added and deleted on disk.

import type { DiskLink, FileData, Opened } from "../files/data.ts";
import { formatPaths, isFetched } from "../files/paths.ts";
import type { Project } from "../project/project.ts";
import { Disk, ignoreNotFound, isConflict, mayRead, type Pair } from "./disk.ts";
import { diskMatches, filesMatch } from "./file-stat.ts";
import { openHandles, read } from "./open.ts";

export interface DiskChanges {
  /** Files as they now are on disk, each with what the project had for it. */
  files: { before: FileData | undefined; now: FileData; wasEdited: boolean }[];
  /** The paths of those that are no longer there. */
  deleted: string[];
  /** What the user should be told of it. */
  messages: string[];
}

export interface ReloadResult {
  messages: string[];
  /** What has changed here too, and is left for a save to ask about. */
  conflicts: string[];
}

/** Deletes files of the project, as a step that can be undone. */
export type Remove = (paths: string[]) => void;

/** Reloads what has changed on disk alone. It writes nothing, and asks nothing. */
export async function reloadFromDisk(project: Project, remove: Remove): Promise<ReloadResult> {
  const [reloaded, { files, disk: link }] = [project.suspend(), project.snapshot()];
  const nothing = { messages: [], conflicts: [] };
  if (!link || !(await mayRead(link))) return nothing;
  const { handle } = link;
  const found = await (handle?.kind === "file"
    ? reloadArchive(files, link, handle)
    : reloadFiles(files, link)
  ).catch(ignoreNotFound);
  if (!found || project.suspend() !== reloaded) return nothing;
  const { diskChanges, conflicts, now } = found;
  // What was typed meanwhile makes it a conflict.
  const before = new Map(files.map((file) => [file.path, file]));
  const affected = [...diskChanges.files.map((it) => it.now.path), ...diskChanges.deleted];
  if (affected.some((path) => project.file(path)?.data !== before.get(path)))
    return reloadFromDisk(project, remove);
  applyDiskChanges(project, diskChanges, remove);
  if (now?.disk) project.relink(now.disk, now.archive);
  if (now?.archive) project.setBaseline(project.snapshot().files);
  return { messages: diskChanges.messages, conflicts };
}

/** Reads the disk's side of `pairs`, and notes in `disk` that the project has it. */
export async function readDiskChanges(disk: Disk, pairs: Pair[]): Promise<DiskChanges> {
  const found = (areTexts: boolean) =>
    pairs.flatMap(({ path, local, diskFile }) =>
      diskFile && (local?.text !== undefined) === areTexts ? { path, file: diskFile } : [],
    );
  const whole = "What has changed on disk";
  // What was opened as text stays text, whatever its name.
  const all = [
    ...(await read(found(true), false, whole)),
    ...(await read(found(false), true, whole)),
  ];
  const byPath = new Map(all.map((file) => [file.path, file]));

  const diskChanges: DiskChanges = { files: [], deleted: [], messages: [] };
  for (const { path, local, diskFile, localChanged } of pairs) {
    const now = byPath.get(path);
    if (now && diskFile) {
      await disk.recordStat(now, diskFile);
      diskChanges.files.push({ before: local, now, wasEdited: localChanged });
    } else {
      disk.stats.delete(path);
      diskChanges.deleted.push(path);
    }
  }
  return { ...diskChanges, messages: describe(diskChanges) };
}

export function applyDiskChanges(
  project: Project,
  { files, deleted }: DiskChanges,
  remove: Remove,
): void {
  // What was typed meanwhile, or given up in a conflict, stays in the history of its tab.
  for (const { before, now, wasEdited } of files) {
    if (wasEdited || project.file(now.path)?.data !== before) project.openTab(now.path);
  }
  if (files.length > 0) project.put(files.map(({ now }) => now));
  if (deleted.length > 0) remove(deleted);
}

interface Found {
  diskChanges: DiskChanges;
  conflicts: string[];
  /** Where the project's files are from by now, unless that is as it was. */
  now?: Pick<Opened["data"], "disk" | "archive">;
}

async function reloadFiles(files: readonly FileData[], link: DiskLink): Promise<Found> {
  const disk = new Disk(link);
  const pairs = await disk.compare(files, "by date");
  const diskFile = pairs.filter((it) => it.diskChanged && !isConflict(it));
  const diskChanges = await readDiskChanges(disk, diskFile);
  return {
    diskChanges,
    conflicts: pairs.filter(isConflict).map(({ path }) => path),
    now: diskFile.length > 0 || disk.hasChanged ? { disk: disk.link } : undefined,
  };
}

/** An archive counts as one file, so it is only reloaded while nothing is changed here. */
async function reloadArchive(
  files: readonly FileData[],
  { stamps: [stat] }: DiskLink,
  handle: FileSystemFileHandle,
): Promise<Found | undefined> {
  const onDisk = await handle.getFile();
  if (!stat || (await diskMatches(stat, onDisk))) return undefined;
  const diskChanges: DiskChanges = { files: [], deleted: [], messages: [] };
  if (!(await filesMatch(stat, files))) return { diskChanges, conflicts: [handle.name] };

  const { data } = await openHandles([handle]);
  if (!data.archive || !data.disk) return { diskChanges, conflicts: [handle.name] };
  const before = new Map(files.map((file) => [file.path, file]));
  diskChanges.files = data.files.map((now) => ({
    before: before.get(now.path),
    now,
    wasEdited: false,
  }));
  for (const { path } of data.files) before.delete(path);
  diskChanges.deleted = [...before.keys()].filter((path) => !isFetched(path));
  diskChanges.messages = [`Loaded \`${handle.name}\`, which changed on disk.`];
  return { diskChanges, conflicts: [], now: data };
}

function describe({ files, deleted }: DiskChanges): string[] {
  const paths = (areNew: boolean) =>
    files.filter(({ before }) => !before === areNew).map(({ now }) => now.path);
  const [changed, added] = [paths(false), paths(true)];
  return [
    changed.length > 0 ? `Loaded ${formatPaths(changed)}, which changed on disk.` : [],
    added.length > 0 ? `Added ${formatPaths(added)} from the folder.` : [],
    deleted.length > 0 ? `Deleted ${formatPaths(deleted)}, as on disk. Undo takes that back.` : [],
  ].flat();
}
