// Turns a project into one file: its only one, or a CSAR. Entries that were not edited are copied
// from the opened archive as they are stored there.

import { notAtHand } from "./archive.ts";
import type { FileData, ProjectData } from "./data.ts";
import { encode, encodingNote } from "./encoding.ts";
import { isFetched, nameOf, onlyText } from "./file.ts";
import { FILE_BYTES } from "./limits.ts";
import { isLitter, listed, normalize } from "./paths.ts";
import type { Member } from "./zip.ts";

export interface Exported {
  name: string;
  blob: Blob;
  /** What the user should be told of it. */
  note?: string;
}

/** What the worker says an archive needs: `Packing` in app/src/protocol.rs. */
export interface Packing {
  folder: string;
  meta?: { name: string; text: string };
}

export async function exportProject(
  data: ProjectData,
  title: string,
  packing?: Packing,
): Promise<Exported> {
  const only = onlyText(data);
  return only ? exportText(only) : exportArchive(data, title, packing);
}

export function exportText(file: FileData): Exported {
  // With a type for text, browsers add an ending of their own to the name.
  const blob = new Blob([encode(file)], { type: "application/octet-stream" });
  return { name: nameOf(file.path), blob, note: encodingNote([file]) };
}

export async function exportArchive(
  data: ProjectData,
  title: string,
  packing?: Packing,
): Promise<Exported> {
  const [{ list, bytesOf }, { Packer }] = await Promise.all([
    import("./zip.ts"),
    import("./packer.ts"),
  ]);
  const members = data.archive ? await list(data.archive, title) : new Map<string, Member>();
  const files = packed(data.files, packing);
  const byMember = new Map(files.map((file) => [file.member, file]));
  const packer = new Packer();
  const changed: string[] = [];

  const isStaying = foldersThatStay([...members.keys()], files);
  for (const [name, member] of members) {
    const [file, path] = [byMember.get(name), normalize(name)];
    if (file) {
      const bytes = file.text === undefined ? undefined : encode(file);
      const isEdited =
        bytes &&
        !(bytes.length === member.uncompressedSize && areEqual(bytes, await bytesOf(member)));
      if (isEdited) await packer.add(file.path, new Blob([bytes]), member);
      else await packer.copy(path === file.path ? name : file.path, member);
      if (isEdited || path !== file.path) changed.push(path ?? name);
    } else if (path && (isLitter(path) || (member.directory && isStaying(path)))) {
      await packer.copy(name, member);
    }
  }
  for (const file of files.filter(({ member }) => member === undefined || !members.has(member))) {
    const content = file.text === undefined ? file.blob : new Blob([encode(file)]);
    if (!content) throw notAtHand(file);
    await packer.add(file.path, content);
  }
  const notes = [encodingNote(files), await manifestNote(members, changed)];
  const name = `${title.replace(/\.(ya?ml|tosca|json|csar|zip|tgz|tar(\.gz)?)$/i, "")}.csar`;
  const blob = new Blob([await packer.close()], { type: "application/octet-stream" });
  return { name, blob, note: notes.filter(Boolean).join(" ") || undefined };
}

/** The files under their paths in the archive. An import by URL stays one, so its file is left out. */
function packed(files: readonly FileData[], packing: Packing | undefined): FileData[] {
  const place = (path: string) =>
    normalize(`./${packing?.folder ?? ""}/${path}`) ?? path.replaceAll("../", "");
  const own = files.filter(({ path }) => !isFetched(path));
  const placed = own.map((file) => ({ ...file, path: place(file.path) }));
  const meta = packing?.meta;
  return meta ? [{ path: meta.name, text: meta.text }, ...placed] : placed;
}

/** A folder keeps its entry unless it has lost all its files. */
function foldersThatStay(names: string[], files: FileData[]): (folder: string) => boolean {
  const foldersOf = (paths: string[]) =>
    new Set(
      paths.flatMap((path) =>
        [...path.matchAll(/\/(?=.)/g)].map(({ index }) => path.slice(0, index)),
      ),
    );
  const before = foldersOf(names.filter((name) => !name.endsWith("/")));
  const now = foldersOf(files.map(({ path }) => path));
  return (folder) => now.has(folder) || !before.has(folder);
}

/** A manifest is often signed, so it is not for toscope to bring its digests up to date. */
async function manifestNote(
  members: Map<string, Member>,
  changed: string[],
): Promise<string | undefined> {
  const { bytesOf } = await import("./zip.ts");
  const manifest = [...members.values()].find(({ filename }) => filename.endsWith(".mf"));
  if (!manifest || manifest.uncompressedSize > FILE_BYTES || changed.length === 0) return undefined;
  const text = new TextDecoder().decode(await bytesOf(manifest).catch(() => undefined));
  const stale = /^\s*Hash:/m.test(text) ? changed.filter((path) => text.includes(path)) : [];
  if (stale.length === 0) return undefined;
  return `\`${manifest.filename}\` still has the old digest of ${listed(stale)}. Renew it, and any signature.`;
}

function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, at) => byte === b[at]);
}
