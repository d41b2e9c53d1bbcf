// Saves the project to what it was opened from, and brings it in step with what is there.

import { exportArchive } from "../archive/export.ts";
import type { DiskLink, FileData, Opened, ProjectData } from "../files/data.ts";
import type { ArchiveLayout } from "../generated/messages.ts";
import type { Renewed } from "../project/digest-renewal.ts";
import type { Project } from "../project/project.ts";
import { checkReadable } from "./blob-cache.ts";
import { allowSaving, ignoreNotFound, write } from "./disk.ts";
import { archiveStat, diskMatches } from "./file-stat.ts";
import { openHandles } from "./open.ts";
import { applyDiskChanges, type Remove } from "./reload.ts";
import { type Ask, writeBack } from "./write-back.ts";

interface Page {
  /** Asks what to do about files that have changed on disk and in the project. */
  ask: Ask;
  /** `undefined` if the user would rather keep a signature. */
  renew(data: ProjectData): Promise<Renewed | undefined>;
  onRemove: Remove;
  onOpened(opened: Opened): void;
  onNotice(message: string, isImportant: boolean): void;
}

export async function save(
  project: Project,
  layout: ArchiveLayout | undefined,
  page: Page,
): Promise<void> {
  const saved = project.suspend();
  const { disk } = project.snapshot();
  if (disk) await allowSaving(disk);
  if (!disk || project.suspend() !== saved) return;
  if (disk.handle?.kind === "file") await saveArchive(project, page, disk, disk.handle, layout);
  else await saveFiles(project, disk, page);
}

async function saveFiles(project: Project, link: DiskLink, page: Page): Promise<void> {
  const saved = project.suspend();
  const renewed = await page.renew(project.snapshot());
  const result = renewed && (await writeBack(renewed.data.files, link, page.ask));
  if (!result) return;
  if (project.suspend() === saved) {
    const { moved } = result;
    putRenewed(
      project,
      renewed,
      renewed.data.files.map((file) => moved.get(file) ?? file),
    );
    applyDiskChanges(project, result.diskChanges, page.onRemove);
    project.relink(result.disk);
  }
  const { note } = renewed;
  page.onNotice(`${result.message} ${note ?? ""}`, result.isImportant || note !== undefined);
}

async function saveArchive(
  project: Project,
  page: Page,
  link: DiskLink,
  handle: FileSystemFileHandle,
  layout: ArchiveLayout | undefined,
): Promise<void> {
  const saved = project.suspend();
  const renewed = await page.renew(project.snapshot());
  if (!renewed) return;
  const { data } = renewed;
  const [[stat], onDisk] = [link.stamps, await handle.getFile().catch(ignoreNotFound)];
  if (stat && onDisk && !(await diskMatches(stat, onDisk))) {
    const choice = await page.ask(`changed \`${handle.name}\``);
    if (choice === "take") page.onOpened(await openHandles([handle]));
    if (choice !== "overwrite") return;
  }
  await checkReadable(data.files);
  // The file cannot be read as it was once it is written, and the project's members are in it.
  const archive =
    data.archive instanceof File
      ? await new Response(data.archive.stream()).blob().catch(() => data.archive)
      : data.archive;
  const { blob, note } = await exportArchive({ ...data, archive }, handle.name, layout);
  const stamps = [await archiveStat(data.files, await write(handle, blob))];
  if (project.suspend() === saved) {
    putRenewed(project, renewed, data.files);
    project.relink({ handle, stamps }, archive);
  }
  const notes = [note, renewed.note].filter(Boolean);
  page.onNotice([`Saved \`${handle.name}\`.`, ...notes].join(" "), notes.length > 0);
}

/** Gives the project the digests that were written along with `written`. */
function putRenewed(
  project: Project,
  { files, note }: Renewed,
  written: readonly FileData[],
): void {
  const untouched = [...files].filter(([before]) => project.file(before.path)?.data === before);
  if (untouched.length > 0) project.put(untouched.map(([, now]) => now));
  // What has not been renewed yet, the next save renews.
  if (untouched.length === files.size && !note) project.setBaseline(written);
}
