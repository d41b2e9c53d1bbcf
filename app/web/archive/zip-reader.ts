// Reads zip files. It is loaded on demand.

import {
  BlobReader,
  BlobWriter,
  configure,
  type Entry,
  ERR_UNSUPPORTED_COMPRESSION,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import type { Bytes } from "../files/encoding.ts";
import { checkEntries, formatLimit, IN_MEMORY_BYTES, isVerifiable } from "../files/limits.ts";
import { isOsJunk } from "../files/paths.ts";
import { WRAPPED_BYTES } from "../generated/limits.ts";

// The browser's own compression streams do the work, which needs no worker.
configure({ useWebWorkers: false, useCompressionStream: true });

export type Member = Entry;

export interface Zip {
  /** In their order. Several may have one name. */
  entries: Member[];
  /** By their names in the archive; of several, the last. */
  members: Map<string, Member>;
  comment: Uint8Array;
  /** It unpacks to too much to be verified. */
  isPastLimit: boolean;
  /** The zip that wraps it, its entry there, and the name of its signature there. */
  outer?: { zip: Zip; member: Member; signature: string | undefined };
}

/** The bytes of a member do not unpack, or not to its CRC. */
export class DamagedEntryError extends Error {}

const STORED = 0;
const directories = new WeakMap<Blob, Promise<Zip>>();

/**
 * Reads only the directory of the archive, which is called `name`. Of a zip that only wraps a CSAR,
 * as one with a signature does, it gives the CSAR: see `read` in core/model/src/archive/unzip.rs.
 */
export function read(archive: Blob, name: string): Promise<Zip> {
  const zip = directories.get(archive) ?? readDirectory(archive, name).then(unwrapped);
  directories.set(archive, zip);
  zip.catch(() => directories.delete(archive));
  return zip;
}

export async function list(archive: Blob, name: string): Promise<Map<string, Member>> {
  return (await read(archive, name)).members;
}

export function isFolder({ directory, filename }: Member): boolean {
  return directory || filename.endsWith("\\");
}

async function unwrapped(zip: Zip): Promise<Zip> {
  const named = (pattern: RegExp) =>
    [...zip.members.values()].filter(
      ({ filename }) => pattern.test(filename) && !isOsJunk(filename),
    );
  const [member, ...others] = named(/\.(csar|zip)$/i);
  if (!member || others.length > 0 || named(/\.(ya?ml|tosca|meta)$/i).length > 0) return zip;
  const { filename, compressionMethod, uncompressedSize } = member;
  if (compressionMethod !== STORED && uncompressedSize > WRAPPED_BYTES)
    throw new Error(
      `\`${filename}\` is over ${formatLimit(WRAPPED_BYTES)}. Unpack the zip around it first.`,
    );
  const signature = named(/\.(cms|sig|sm|p7s|p7b|asc)$/i)[0]?.filename;
  const inner = await readDirectory(await blobOf(member), filename);
  return { ...inner, outer: { zip, member, signature } };
}

async function readDirectory(archive: Blob, name: string): Promise<Zip> {
  // Each read of a Blob is a message to another process, and an entry takes several.
  const source =
    archive.size <= IN_MEMORY_BYTES
      ? new Uint8ArrayReader(new Uint8Array(await archive.arrayBuffer()))
      : new BlobReader(archive);
  // Names that lead out of the archive are left out by the caller, who says so.
  const reader = new ZipReader(source, {
    filenameValidation: "tolerant",
    decodeText,
  });
  const generator = reader.getEntriesGenerator();
  const entries: Member[] = [];
  const damaged = `\`${name}\` is cut short or damaged. Download or pack it again.`;
  let start = archive.size;
  for (let count = 1; ; count++) {
    const next = await generator.next().catch((cause) => {
      throw failure(cause, damaged);
    });
    // The end of a file that was cut short may be a whole zip that was stored in it.
    if (next.done && count > 1 && start > 0) throw new Error(damaged);
    if (next.done) break;
    checkEntries(name, count);
    start = Math.min(start, next.value.offset);
    entries.push(next.value);
  }
  const unpacked = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  return {
    entries,
    members: new Map(entries.map((entry) => [entry.filename, entry])),
    comment: reader.comment,
    isPastLimit: !isVerifiable(unpacked, archive.size),
  };
}

export async function bytesOf(member: Member): Promise<Bytes> {
  return (await unpack(member, new Uint8ArrayWriter())) as Bytes;
}

export async function blobOf(member: Member): Promise<Blob> {
  return (await unpack(member, new BlobWriter())) as Blob;
}

export async function pipe(
  member: Member,
  sink: WritableStream<Uint8Array>,
  signal: AbortSignal | undefined,
): Promise<void> {
  await unpack(member, sink, signal);
}

async function unpack(
  member: Member,
  writer: Uint8ArrayWriter | BlobWriter | WritableStream<Uint8Array>,
  signal?: AbortSignal,
): Promise<unknown> {
  const name = `\`${member.filename}\``;
  if (member.directory) throw new Error(`${name} is a folder.`);
  if (member.encrypted) throw new Error(`${name} is encrypted. Pack it again without a password.`);
  return member.getData<unknown>(writer, { checkCrc32: true, signal }).catch((cause) => {
    if (cause?.message === ERR_UNSUPPORTED_COMPRESSION)
      throw new Error(
        `${name} is compressed by a method that toscope does not read. Pack it again with deflate.`,
      );
    const message = `${name} is damaged in the archive. Download or pack it again.`;
    throw isOfDisk(cause) ? cause : new DamagedEntryError(message, { cause });
  });
}

export function failure(cause: unknown, message: string): unknown {
  return isOfDisk(cause) ? cause : new Error(message, { cause });
}

/** A browser stops reading a file once that has changed on disk, and the fault is not the zip's. */
function isOfDisk(cause: unknown): boolean {
  return cause instanceof DOMException && /^Not(Readable|Found)Error$/.test(cause.name);
}

/** Many tools write UTF-8 names without the flag that says so. */
function decodeText(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("UTF-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
