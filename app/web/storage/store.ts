// Reads and writes projects and their versions. A record of a newer format is never written to.

import type { DiskLink } from "../files/data.ts";
import { keysOfProject, type Transaction, transact } from "./database.ts";
import {
  blobKeysOf,
  type Contents,
  FORMAT,
  type Packed,
  type ProjectRecord,
  textKeys,
  type UnsavedRecord,
  type VersionRecord,
  type View,
} from "./format.ts";
import { migrated } from "./migration.ts";
import { isWorthKeeping, leastUseful } from "./versions.ts";

/** The revision of the version that holds a project as it was before it was first stored. */
const ORIGINAL = 0;

export interface Edit extends Pick<ProjectRecord, "id" | "title" | "writer" | "view"> {
  /** The revision that the edit was made to. */
  revision: number;
  /** Of an edit from the journal. If its writer has a later revision, another page has saved it. */
  latest?: number;
  packed: Packed;
  /** Whether what it replaces must be kept as a version. */
  keepsVersion: boolean;
}

export interface Loaded {
  record: ProjectRecord;
  packed: Packed;
  disk?: DiskLink;
}

export function isReadable(record: { format: number }): boolean {
  return record.format <= FORMAT;
}

export function listProjects(): Promise<ProjectRecord[]> {
  return transact(["projects"], "readonly", (tx) => tx.objectStore("projects").getAll());
}

export async function loadProject(id: string): Promise<Loaded | undefined> {
  const loaded = await transact(["projects", "texts", "blobs"], "readonly", async (tx) => {
    const stored = await tx.objectStore("projects").get(id);
    if (!stored || !isReadable(stored)) return undefined;
    const record = migrated(stored);
    return { record, packed: await readParts(tx, id, record.contents) };
  });
  const disk = transact(["disks"], "readonly", (tx) => tx.objectStore("disks").get(id));
  return loaded && { ...loaded, disk: await disk.catch(() => undefined) };
}

/** The newest first. */
export async function listVersions(id: string): Promise<VersionRecord[]> {
  const versions = await transact(["versions"], "readonly", (tx) =>
    tx.objectStore("versions").getAll(keysOfEdited(id)),
  );
  return versions.filter(isReadable).reverse();
}

/** Of a project that began as an example or a link. */
export function loadOriginal(id: string): Promise<Packed | undefined> {
  return transact(["versions", "texts", "blobs"], "readonly", async (tx) => {
    const record = await tx.objectStore("versions").get([id, ORIGINAL]);
    return record && isReadable(record) ? readParts(tx, id, record.contents) : undefined;
  });
}

export function loadContents(id: string, contents: Contents): Promise<Packed> {
  return transact(["texts", "blobs"], "readonly", (tx) => readParts(tx, id, contents));
}

/**
 * Gives the new record, or nothing if another tab has edited the project meanwhile. `original` is
 * kept beside a project that is new, and shares no text with it.
 */
export function saveEdit(edit: Edit, original?: Packed): Promise<ProjectRecord | undefined> {
  const { id, writer, view, packed } = edit;
  return transact(["projects", "versions", "texts"], "readwrite", async (tx) => {
    const before = await tx.objectStore("projects").get(id);
    if (before && !isUpToDate(edit, before)) return undefined;
    if (before && before.revision > (edit.latest ?? before.revision)) return before;
    const now = Date.now();
    const record: ProjectRecord = {
      format: FORMAT,
      id,
      title: before?.title ?? edit.title,
      saved: now,
      used: now,
      revision: (before ?? edit).revision + 1,
      writer,
      contents: packed.contents,
      view,
    };
    const present = new Set(before && textKeys(before.contents));
    const fresh = [...packed.texts].filter(([key]) => !present.has(key));
    await Promise.all(
      fresh.map(async ([key, text]) => tx.objectStore("texts").put(text, [id, key])),
    );
    if (before) await keepAsVersion(tx, migrated(before), edit);
    else if (original) await keepOriginal(tx, id, original, now);
    await tx.objectStore("projects").put(record);
    return record;
  });
}

/** Writes those that are not there yet. */
export async function saveBlobs(id: string, blobs: Map<string, Blob>): Promise<void> {
  const keys = await transact(["blobs"], "readonly", (tx) =>
    tx.objectStore("blobs").getAllKeys(keysOfProject(id)),
  );
  const present = new Set(keys.map(([, key]) => key));
  const fresh = [...blobs].filter(([key]) => !present.has(key));
  if (fresh.length === 0) return;
  try {
    await transact(["blobs"], "readwrite", (tx) =>
      Promise.all(fresh.map(async ([key, blob]) => tx.objectStore("blobs").put(blob, [id, key]))),
    );
  } catch (error) {
    // Chromium may go on counting a blob that it has refused, and so refuse texts too, until some
    // write succeeds. A deletion needs no room.
    await transact(["blobs"], "readwrite", (tx) =>
      Promise.all(fresh.map(([key]) => tx.objectStore("blobs").delete([id, key]))),
    );
    throw error;
  }
}

/**
 * Some browsers cannot store a handle. Then Ctrl+S downloads after a reload, and nothing is lost.
 */
export async function saveDisk(id: string, disk: DiskLink | undefined): Promise<void> {
  await transact(["disks"], "readwrite", async (tx) => {
    const store = tx.objectStore("disks");
    await (disk ? store.put(disk, id) : store.delete(id));
  }).catch(() => {});
}

/** A change of view state is no edit: it makes no revision, and no conflict. */
export function saveView(id: string, view: View): Promise<void> {
  return updateMetadata(id, { view, used: Date.now() });
}

export function renameProject(id: string, title: string): Promise<void> {
  return updateMetadata(id, { title });
}

/** With a `revision`, a project that has got another is left as it is. */
export function updateMetadata(
  id: string,
  change: Partial<ProjectRecord>,
  revision?: number,
): Promise<void> {
  return transact(["projects"], "readwrite", async (tx) => {
    const record = await tx.objectStore("projects").get(id);
    if (record && isReadable(record) && record.revision === (revision ?? record.revision))
      await tx.objectStore("projects").put({ ...migrated(record), ...change });
  });
}

export function deleteProject(id: string): Promise<void> {
  return transact(["projects", "versions", "texts", "blobs", "disks"], "readwrite", async (tx) => {
    const record = await tx.objectStore("projects").get(id);
    if (record && !isReadable(record)) return;
    await Promise.all([
      tx.objectStore("projects").delete(id),
      tx.objectStore("disks").delete(id),
      tx.objectStore("versions").delete(keysOfProject(id)),
      tx.objectStore("texts").delete(keysOfProject(id)),
      tx.objectStore("blobs").delete(keysOfProject(id)),
    ]);
  });
}

/**
 * All of them, unless a `revision` is given. Their texts take up room until the next
 * `deleteUnreferenced`.
 */
export function deleteVersions(id: string, revision?: number): Promise<void> {
  return transact(["versions"], "readwrite", (tx) =>
    tx.objectStore("versions").delete(revision === undefined ? keysOfProject(id) : [id, revision]),
  );
}

/** By project. */
export async function countVersions(): Promise<Map<string, number>> {
  const keys = await transact(["versions"], "readonly", (tx) =>
    tx.objectStore("versions").getAllKeys(),
  );
  const counts = new Map<string, number>();
  for (const [id, revision] of keys)
    if (revision !== ORIGINAL) counts.set(id, (counts.get(id) ?? 0) + 1);
  return counts;
}

/** Deletes the texts and blobs that neither the project nor a version of it refers to. */
export function deleteUnreferenced(id: string): Promise<void> {
  return transact(["projects", "versions", "texts", "blobs"], "readwrite", async (tx) => {
    const record = await tx.objectStore("projects").get(id);
    const holders = [
      record ?? [],
      await tx.objectStore("versions").getAll(keysOfProject(id)),
    ].flat();
    if (!holders.every(isReadable)) return;
    const wanted = new Set(
      holders.flatMap(({ contents }) => [...textKeys(contents), ...blobKeysOf(contents)]),
    );
    for (const store of [tx.objectStore("texts"), tx.objectStore("blobs")]) {
      const unwanted = (await store.getAllKeys(keysOfProject(id))).filter(
        ([, key]) => !wanted.has(key),
      );
      await Promise.all(unwanted.map((key) => store.delete(key)));
    }
  });
}

export async function listUnsaved(): Promise<UnsavedRecord[]> {
  const all = await transact(["unsaved"], "readonly", (tx) => tx.objectStore("unsaved").getAll());
  return all.filter(isReadable).map(migrated);
}

export function dropUnsaved(writer: string): Promise<void> {
  return transact(["unsaved"], "readwrite", (tx) => tx.objectStore("unsaved").delete(writer));
}

/** Whether `stored` holds no edit that the maker of `edit` has not seen. */
export function isUpToDate(edit: Pick<Edit, "writer" | "revision">, stored: ProjectRecord) {
  return isReadable(stored) && (stored.writer === edit.writer || stored.revision === edit.revision);
}

/**
 * Makes a version of the state that `edit` replaces, or else deletes the texts that it alone had.
 */
async function keepAsVersion(tx: Transaction<"readwrite">, before: ProjectRecord, edit: Edit) {
  const { id, revision, saved, contents } = before;
  const versions = tx.objectStore("versions");
  const newest = (await versions.openCursor(keysOfEdited(id), "prev"))?.value;
  const userContent = (it: Contents) =>
    JSON.stringify([it.files, it.inputs, it.arrangements ?? []]);
  if (userContent(contents) === userContent(edit.packed.contents)) return;

  if (edit.keepsVersion || before.writer !== edit.writer || isWorthKeeping(saved, newest?.saved)) {
    await versions.put({ format: FORMAT, project: id, revision, saved, contents });
    const spare = leastUseful(await versions.getAll(keysOfEdited(id)), Date.now());
    if (spare) await versions.delete([id, spare.revision]);
  } else {
    // A key that leaves a project never comes back, so no older version can have one of these.
    const wanted = new Set([
      ...edit.packed.texts.keys(),
      ...(newest ? textKeys(newest.contents) : []),
    ]);
    const unwanted = textKeys(contents).filter((key) => !wanted.has(key));
    await Promise.all(unwanted.map((key) => tx.objectStore("texts").delete([id, key])));
  }
}

async function keepOriginal(tx: Transaction<"readwrite">, id: string, packed: Packed, now: number) {
  const { contents, texts } = packed;
  await Promise.all([...texts].map(([key, text]) => tx.objectStore("texts").put(text, [id, key])));
  const record = { format: FORMAT, project: id, revision: ORIGINAL, saved: now, contents };
  await tx.objectStore("versions").put(record);
}

/** Those of the versions that the user is shown. */
function keysOfEdited(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id, ORIGINAL], [id, Number.POSITIVE_INFINITY], true);
}

async function readParts(tx: Transaction<"readonly">, id: string, contents: Contents) {
  const packed: Packed = { contents, texts: new Map(), blobs: new Map() };
  const readText = async (key: string) => {
    const text = await tx.objectStore("texts").get([id, key]);
    if (text !== undefined) packed.texts.set(key, text);
  };
  const readBlob = async (key: string) => {
    const blob = await tx.objectStore("blobs").get([id, key]);
    if (blob) packed.blobs.set(key, blob);
  };
  await Promise.all([...textKeys(contents).map(readText), ...blobKeysOf(contents).map(readBlob)]);
  return packed;
}
