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
import type { Bytes } from "./encoding.ts";
import { checkEntries, HELD_BYTES } from "./limits.ts";

// The browser's own compression streams do the work, which needs no worker.
configure({ useWebWorkers: false, useCompressionStream: true });

export type Member = Entry;

/** By their names in the archive, which is called `name`. Reads only its directory. */
export async function list(archive: Blob, name: string): Promise<Map<string, Member>> {
  // Each read of a Blob is a message to another process, and an entry takes several.
  const source =
    archive.size <= HELD_BYTES
      ? new Uint8ArrayReader(new Uint8Array(await archive.arrayBuffer()))
      : new BlobReader(archive);
  // Names that lead out of the archive are left out by the caller, who says so.
  const reader = new ZipReader(source, {
    filenameValidation: "tolerant",
    decodeText,
  });
  const entries = reader.getEntriesGenerator();
  const members = new Map<string, Member>();
  const damaged = `\`${name}\` is cut short or damaged. Download or pack it again.`;
  let start = archive.size;
  for (let count = 1; ; count++) {
    const next = await entries.next().catch((cause) => {
      throw failure(cause, damaged);
    });
    // The end of a file that was cut short may be a whole zip that was stored in it.
    if (next.done && count > 1 && start > 0) throw new Error(damaged);
    if (next.done) return members;
    checkEntries(name, count);
    start = Math.min(start, next.value.offset);
    members.set(next.value.filename, next.value);
  }
}

export async function bytesOf(member: Member): Promise<Bytes> {
  return (await unpack(member, new Uint8ArrayWriter())) as Bytes;
}

export async function blobOf(member: Member): Promise<Blob> {
  return (await unpack(member, new BlobWriter())) as Blob;
}

async function unpack(member: Member, writer: Uint8ArrayWriter | BlobWriter): Promise<unknown> {
  const name = `\`${member.filename}\``;
  if (member.directory) throw new Error(`${name} is a folder.`);
  if (member.encrypted) throw new Error(`${name} is encrypted. Pack it again without a password.`);
  return member.getData<unknown>(writer, { checkCrc32: true }).catch((cause) => {
    throw failure(
      cause,
      cause?.message === ERR_UNSUPPORTED_COMPRESSION
        ? `${name} is compressed by a method that toscope does not read. Pack it again with deflate.`
        : `${name} is damaged in the archive. Download or pack it again.`,
    );
  });
}

/** A browser stops reading a file once that has changed on disk, and the fault is not the zip's. */
export function failure(cause: unknown, message: string): unknown {
  const isOfDisk = cause instanceof DOMException && /^Not(Readable|Found)Error$/.test(cause.name);
  return isOfDisk ? cause : new Error(message, { cause });
}

/** Many tools write UTF-8 names without the flag that says so. */
function decodeText(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("UTF-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
