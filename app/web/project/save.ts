// Saves the project to what it was opened from, and brings it in step with what is there.

import type { DiskLink, Opened } from "./data.ts";
import { allowWriting, unlessGone, write } from "./disk.ts";
import { exportArchive, type Packing } from "./export.ts";
import { openHandles } from "./open.ts";
import type { Project } from "./project.ts";
import { diskMatches, stampOf } from "./stamp.ts";
import { type Choice, writeBack } from "./write-back.ts";

interface Page {
  /** Asks what to do about files that have changed on disk and in the project. */
  ask(paths: string[]): Promise<Choice>;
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
  if (disk?.handle) await allowWriting(disk.handle);
  if (!disk || project.suspend() !== saved) return;
  if (disk.handle?.kind === "file") await saveArchive(project, page, disk, disk.handle, packing);
  else await saveFiles(project, disk, page);
}

async function saveFiles(project: Project, link: DiskLink, page: Page): Promise<void> {
  const saved = project.suspend();
  const result = await writeBack(project.snapshot().files, link, page.ask);
  if (!result) return;
  if (project.suspend() === saved) {
    // What was typed meanwhile, or given up in a conflict, stays in the history of its tab.
    for (const { before, now, wasEdited } of result.taken) {
      if (wasEdited || project.file(now.path)?.data !== before) project.openTab(now.path);
    }
    if (result.taken.length > 0) project.put(result.taken.map(({ now }) => now));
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
    const choice = await page.ask([handle.name]);
    if (choice === "take") page.onOpened(await openHandles([handle]));
    if (choice !== "overwrite") return;
  }
  // The file cannot be read as it was once it is written, and the project's members are in it.
  const archive =
    data.archive instanceof File
      ? await new Response(data.archive.stream()).blob().catch(() => data.archive)
      : data.archive;
  const { blob, note } = await exportArchive({ ...data, archive }, handle.name, packing);
  const stamps = [await stampOf({ path: "" }, await write(handle, blob))];
  if (project.suspend() === saved) project.relink({ handle, stamps }, archive);
  page.onNotice(`Saved \`${handle.name}\`. ${note ?? ""}`, note !== undefined);
}
