// Saves the project to what it was opened from, and brings it in step with what is there.

import { checkReadable } from "./carried.ts";
import type { DiskLink, Opened } from "./data.ts";
import { allowSaving, unlessGone, write } from "./disk.ts";
import { exportArchive, type Packing } from "./export.ts";
import { openHandles } from "./open.ts";
import type { Project } from "./project.ts";
import { archiveStamp, diskMatches } from "./stamp.ts";
import { putTaken, type Remove } from "./take-in.ts";
import { type Ask, writeBack } from "./write-back.ts";

interface Page {
  /** Asks what to do about files that have changed on disk and in the project. */
  ask: Ask;
  onRemove: Remove;
  onOpened(opened: Opened): void;
  onNotice(message: string, needsHeed: boolean): void;
}

export async function save(
  project: Project,
  packing: Packing | undefined,
  page: Page,
): Promise<void> {
  const saved = project.suspend();
  const { disk } = project.snapshot();
  if (disk) await allowSaving(disk);
  if (!disk || project.suspend() !== saved) return;
  if (disk.handle?.kind === "file") await saveArchive(project, page, disk, disk.handle, packing);
  else await saveFiles(project, disk, page);
}

async function saveFiles(project: Project, link: DiskLink, page: Page): Promise<void> {
  const saved = project.suspend();
  const result = await writeBack(project.snapshot().files, link, page.ask);
  if (!result) return;
  if (project.suspend() === saved) {
    putTaken(project, result.taken, page.onRemove);
    project.relink(result.disk);
  }
  page.onNotice(result.message, result.needsHeed);
}

async function saveArchive(
  project: Project,
  page: Page,
  link: DiskLink,
  handle: FileSystemFileHandle,
  packing: Packing | undefined,
): Promise<void> {
  const [saved, data] = [project.suspend(), project.snapshot()];
  const [[stamp], onDisk] = [link.stamps, await handle.getFile().catch(unlessGone)];
  if (stamp && onDisk && !(await diskMatches(stamp, onDisk))) {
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
  const { blob, note } = await exportArchive({ ...data, archive }, handle.name, packing);
  const stamps = [await archiveStamp(data.files, await write(handle, blob))];
  if (project.suspend() === saved) project.relink({ handle, stamps }, archive);
  page.onNotice(`Saved \`${handle.name}\`. ${note ?? ""}`, note !== undefined);
}
