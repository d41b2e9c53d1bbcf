// Gives the old side of a comparison what it needs of the open project to be read at all.

import { onlyText, type ProjectData } from "../files/data.ts";
import { isFetched } from "../files/paths.ts";

/** That an import has been fetched since is no change. */
export function withFetchedImports(old: ProjectData, now: ProjectData): ProjectData {
  const paths = new Set(old.files.map(({ path }) => path));
  const fetched = now.files.filter(({ path }) => isFetched(path) && !paths.has(path));
  return { ...old, files: [...old.files, ...fetched] };
}

/**
 * A lone file is an earlier state of one file of the project: of its only namesake, or else of the
 * `drawn` one. The others stay, since it may import them.
 */
export function inPlaceOfItsFile(
  old: ProjectData,
  now: ProjectData,
  drawn: string | undefined,
): ProjectData {
  const lone = onlyText(old);
  if (!lone || onlyText(now)) return old;
  const namesakes = now.files.filter(({ path }) => `/${path}`.endsWith(`/${lone.path}`));
  const path = namesakes.length === 1 ? namesakes[0]?.path : drawn;
  if (path === undefined) return old;
  const files = now.files.map((file) => (file.path === path ? { ...lone, path } : file));
  return { files, entry: now.entry, archive: now.archive };
}
