// Turns a project into one file: its only one, or a CSAR. Entries that were not edited are copied
// from the opened archive as they are stored there.

import type { FileData, ProjectData } from "../files/data.ts";
import { onlyText } from "../files/data.ts";
import { encode, encodingNote } from "../files/encoding.ts";
import { isFetched, isOsJunk, nameOf, normalize } from "../files/paths.ts";
import type { ArchiveLayout } from "../generated/messages.ts";
import { contentMissing } from "./unpack.ts";
import type { Member, Zip } from "./zip-reader.ts";

export interface Exported {
  name: string;
  blob: Blob;
  /** What the user should be told of it. */
  note?: string;
}

export async function exportProject(
  data: ProjectData,
  title: string,
  layout?: ArchiveLayout,
): Promise<Exported> {
  const only = onlyText(data);
  return only ? exportText(only) : exportArchive(data, title, layout);
}

export async function exportText(file: FileData): Promise<Exported> {
  // With a type for text, browsers add an ending of their own to the name.
  const blob = new Blob([await encode(file)], { type: "application/octet-stream" });
  return { name: nameOf(file.path), blob, note: await encodingNote([file]) };
}

export async function exportArchive(
  data: ProjectData,
  title: string,
  layout?: ArchiveLayout,
): Promise<Exported> {
  const { read } = await import("./zip-reader.ts");
  const zip = data.archive && (await read(data.archive, title));
  const files = packed(data.files, layout);
  const { blob, isSame } = await pack(files, zip, layout?.meta?.name);
  const stem = title.replace(/\.(ya?ml|tosca|json|csar|zip|tgz|tar(\.gz)?)$/i, "");
  // A wrapper's signature is of the very bytes of the CSAR in it.
  const whole = zip?.outer ? (isSame && data.archive) || (await rewrap(blob, zip.outer)) : blob;
  return {
    name: `${stem}.${zip?.outer ? "zip" : "csar"}`,
    blob: new Blob([whole], { type: "application/octet-stream" }),
    note: await encodingNote(files),
  };
}

/** `isSame` says that it has the files of `zip`, and no other but the `added` one. */
async function pack(
  files: FileData[],
  zip: Zip | undefined,
  added: string | undefined,
): Promise<{ blob: Blob; isSame: boolean }> {
  const [{ isFolder }, { ArchiveWriter }] = await Promise.all([
    import("./zip-reader.ts"),
    import("./zip-writer.ts"),
  ]);
  const members = zip?.members ?? new Map<string, Member>();
  const byMember = filesByMember(members, files);
  const writer = new ArchiveWriter();
  let isSame = true;

  const names = new Set<string>();
  const isStaying = foldersThatStay([...members.keys()].map(withSlashes), files);
  for (const [stored, member] of members) {
    const [file, path, name] = [byMember.get(stored), normalize(stored), withSlashes(stored)];
    if (file) {
      const content = await newContent(file, member);
      const ownName = path === file.path ? name : file.path;
      await (content ? writer.add(ownName, content, member) : writer.copy(ownName, member));
      isSame &&= !content && path === file.path;
    } else if (path && (isOsJunk(path) || (isFolder(member) && isStaying(path)))) {
      if (!names.has(name)) await writer.copy(name, member);
      names.add(name);
    } else if (!isFolder(member)) {
      isSame = false;
    }
  }
  const placed = new Set(byMember.values());
  for (const file of files.filter((it) => !placed.has(it))) {
    const content = file.text === undefined ? file.blob : new Blob([await encode(file)]);
    if (!content) throw contentMissing(file);
    await writer.add(file.path, content);
    isSame &&= file.path === added;
  }
  return { blob: await writer.close(zip?.comment), isSame };
}

/** By the name of a member, the file that came from it, or that was put where it was deleted. */
function filesByMember(members: Map<string, Member>, files: FileData[]): Map<string, FileData> {
  const plain = [...members.values()].filter(({ directory, symlink }) => !directory && !symlink);
  const byPath = new Map(plain.map(({ filename }) => [normalize(filename), filename]));
  const byMember = new Map<string, FileData>();
  for (const file of files) {
    const name = file.member === undefined ? byPath.get(file.path) : undefined;
    if (name !== undefined) byMember.set(name, file);
  }
  for (const file of files)
    if (file.member !== undefined && members.has(file.member)) byMember.set(file.member, file);
  return byMember;
}

/** `undefined` where the member has it already. */
async function newContent(file: FileData, member: Member): Promise<Blob | undefined> {
  if (file.text === undefined && !file.blob && file.member === undefined)
    throw contentMissing(file);
  if (file.text === undefined) return file.blob;
  const { bytesOf } = await import("./zip-reader.ts");
  const bytes = await encode(file);
  // A damaged member is what a user is likeliest to replace.
  const old =
    bytes.length === member.uncompressedSize && (await bytesOf(member).catch(() => false as const));
  return old && areEqual(bytes, old) ? undefined : new Blob([bytes]);
}

async function rewrap(
  csar: Blob,
  { zip, member: inner }: NonNullable<Zip["outer"]>,
): Promise<Blob> {
  const { ArchiveWriter } = await import("./zip-writer.ts");
  const writer = new ArchiveWriter();
  for (const [name, member] of zip.members)
    await (member === inner ? writer.add(name, csar, member) : writer.copy(name, member));
  return writer.close(zip.comment);
}

/** Some tools on Windows write backslashes, which the format forbids. */
function withSlashes(name: string): string {
  return name.replaceAll("\\", "/");
}

/**
 * The files under their paths in the archive. An import by URL stays one, so its file is left out.
 */
function packed(files: readonly FileData[], layout: ArchiveLayout | undefined): FileData[] {
  const place = (path: string) =>
    normalize(`./${layout?.folder ?? ""}/${path}`) ?? path.replaceAll("../", "");
  const own = files.filter(({ path }) => !isFetched(path));
  const placed = own.map((file) => ({ ...file, path: place(file.path) }));
  const meta = layout?.meta;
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

function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, at) => byte === b[at]);
}
