// Opens a CSAR. Only its definitions are unpacked; all else stays in the archive.

import type { FileData } from "../files/data.ts";
import { decodeIfText } from "../files/encoding.ts";
import { checkText, IN_MEMORY_BYTES } from "../files/limits.ts";
import { formatPaths, hasTextExtension, isOsJunk, normalize } from "../files/paths.ts";
import { FILE_BYTES } from "../generated/limits.ts";
import { HEAD_BYTES, isGzip, isTar, isZip } from "./format.ts";
import type { Member } from "./zip-reader.ts";

/** How many members are unpacked at once. */
const BATCH = 32;

export interface Unpacked {
  files: FileData[];
  archive: Blob;
  /** It was a tar file, and `archive` is a zip with the same files. */
  isRepacked: boolean;
  note: string | undefined;
}

/** `undefined` for a file that is no archive, by its name and by its first bytes. */
export async function openArchive(file: File): Promise<Unpacked | undefined> {
  const head = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
  const isRepacked = isGzip(head) || isTar(head);
  if (!isRepacked && !isZip(head)) {
    if (!/\.(csar|zip|tar|tgz|gz)$/i.test(file.name)) return undefined;
    throw new Error(`\`${file.name}\` is not a zip or tar archive. A YAML file ends in \`.yaml\`.`);
  }
  const refused: string[] = [];
  const archive = isRepacked ? await repack(file, head, refused) : await copiedIfSmall(file);
  const { isFolder, list } = await import("./zip-reader.ts");
  const members = new Map<string, Member>();
  for (const [name, member] of await list(archive, file.name)) {
    const path = normalize(name);
    if (path === undefined || member.symlink) refused.push(name);
    else if (path && !isFolder(member) && !isOsJunk(path)) members.set(path, member);
  }
  const leftOut = `Left out, as links or as paths that lead out of the archive: ${formatPaths(refused)}.`;
  const undecoded: string[] = [];
  const files = await unpackTexts([...members], file.name, undecoded);
  const note = [refused.length > 0 && leftOut, undecoded[0]].filter(Boolean).join(" ");
  return { files, archive, isRepacked, note: note || undefined };
}

/** The content of an opaque file. */
export async function contentOf(file: FileData, archive: Blob | undefined): Promise<Blob> {
  if (file.blob) return file.blob;
  const { list, blobOf } = await import("./zip-reader.ts");
  const member = archive && (await list(archive, "the archive")).get(file.member ?? "");
  if (!member) throw contentMissing(file);
  return blobOf(member);
}

export function contentMissing({ path }: FileData): Error {
  return new Error(`The content of \`${path}\` is not at hand. Add the file again, or delete it.`);
}

async function unpackTexts(
  members: [string, Member][],
  name: string,
  notes: string[],
): Promise<FileData[]> {
  const { bytesOf } = await import("./zip-reader.ts");
  const isRead = ([path, { uncompressedSize }]: [string, Member]) =>
    hasTextExtension(path) && uncompressedSize <= FILE_BYTES;
  checkText(
    name,
    members.filter(isRead).map(([, member]) => member.uncompressedSize),
  );
  const unpack = async ([path, member]: [string, Member]): Promise<FileData> => {
    const decoded = isRead([path, member])
      ? await decodeIfText(path, await bytesOf(member), notes)
      : undefined;
    return { path, member: member.filename, ...(decoded ?? { size: member.uncompressedSize }) };
  };
  const files: FileData[] = [];
  for (let at = 0; at < members.length; at += BATCH)
    files.push(...(await Promise.all(members.slice(at, at + BATCH).map(unpack))));
  return files;
}

async function copiedIfSmall(file: File): Promise<Blob> {
  return file.size <= IN_MEMORY_BYTES ? new Blob([await file.arrayBuffer()]) : file;
}

/** A project is exported as a zip, and one of its entries can be reached without the others. */
async function repack(file: File, head: Uint8Array, refused: string[]): Promise<Blob> {
  const [{ untar }, { ArchiveWriter }] = await Promise.all([
    import("./tar.ts"),
    import("./zip-writer.ts"),
  ]);
  const writer = new ArchiveWriter();
  const entries = await untar(file, head);
  const counts = new Map<string, number>();
  for (const { name, content, mode, modified } of entries) {
    const path = normalize(name);
    if (!path || !content) {
      refused.push(name);
      continue;
    }
    // Two entries of one name stay two, to be reported. The writer needs two spellings for that.
    const count = counts.get(path) ?? 0;
    counts.set(path, count + 1);
    await writer.store("./".repeat(count) + path, content, mode, modified);
  }
  return writer.close();
}
