// The earlier versions of a project, as the user is shown them.

import type { Opened, ProjectData } from "../files/data.ts";
import type { Version } from "../generated/messages.ts";
import { formatNames, formatTime, pluralize } from "../platform/message-format.ts";
import { pack, unpack, type VersionRecord } from "../storage/format.ts";
import * as store from "../storage/store.ts";
import { lineDifference } from "../storage/versions.ts";

export const AS_OPENED = "the project as it was opened";

/** The newest first, each described by how it differs from the project as it is stored. */
export async function listVersions(id: string): Promise<Version[]> {
  const present = (await store.loadProject(id))?.packed ?? pack({ files: [] });
  const now = new Map(present.contents.files.map((file) => [file.path, file.text]));
  const versions: Version[] = [];
  for (const { revision, saved, contents } of await store.listVersions(id)) {
    const then = new Map(contents.files.map((file) => [file.path, file.text]));
    const differs = (path: string) =>
      then.has(path) !== now.has(path) || then.get(path) !== now.get(path);
    // Only these are read, however large the project.
    const files = contents.files.filter(({ path }) => differs(path));
    const { texts } = await store.loadContents(id, { files });

    const changed: string[] = [];
    const total = { added: 0, removed: 0 };
    for (const path of new Set([...then.keys(), ...now.keys()].filter(differs))) {
      const old = texts.get(then.get(path) ?? "");
      const current = present.texts.get(now.get(path) ?? "");
      if (old === current && then.has(path) === now.has(path)) continue;
      const { added, removed } = lineDifference(old ?? "", current ?? "");
      changed.push(path);
      total.added += added;
      total.removed += removed;
    }
    const isRearranged =
      contents.arrangements !== undefined &&
      JSON.stringify(contents.arrangements) !== JSON.stringify(present.contents.arrangements ?? []);
    const detail =
      describe(changed, total) + (isRearranged ? "; the diagram is arranged otherwise" : "");
    versions.push({ revision, when: formatTime(saved, "medium"), detail });
  }
  return versions;
}

/** Rejects with a message for the user. */
export async function readVersion(
  id: string,
  revision: number,
): Promise<{ record: VersionRecord; data: ProjectData; lost: string[] }> {
  const record = (await store.listVersions(id)).find((it) => it.revision === revision);
  if (!record) throw new Error("That version is no longer kept.");
  return { record, ...unpack(await store.loadContents(id, record.contents)) };
}

/** The title follows "Compared with", here and in the next two. */
export async function readEarlier(id: string, revision: number): Promise<Opened> {
  const { record, data } = await readVersion(id, revision);
  return { title: `the version of ${formatTime(record.saved, "medium")}`, data };
}

export async function readProject(id: string): Promise<Opened> {
  const loaded = await store.loadProject(id);
  if (!loaded) throw new Error("That project is no longer kept.");
  return { title: `“${loaded.record.title}”`, data: unpack(loaded.packed).data };
}

/**
 * The first state that is replaced always becomes a version, and is never thinned out. Gives nothing
 * for a project that has not been edited.
 */
export async function readAsOpened(id: string): Promise<Opened | undefined> {
  const [original, versions] = await Promise.all([store.loadOriginal(id), store.listVersions(id)]);
  if (original) return { title: AS_OPENED, data: unpack(original).data };
  const oldest = versions.at(-1);
  if (!oldest) return undefined;
  const earlier = await readEarlier(id, oldest.revision);
  return oldest.revision === 1 ? { ...earlier, title: AS_OPENED } : earlier;
}

function describe(changed: string[], { added, removed }: { added: number; removed: number }) {
  if (changed.length === 0) return "The same text as now";
  const effects = [
    added > 0 ? `brings back ${pluralize(added, "line")}` : [],
    removed > 0 ? `takes out ${pluralize(removed, "line")}` : [],
  ].flat();
  return `${formatNames(changed)}: ${effects.join(", ") || "changed"}`;
}
