// Lists a tar file, plain or compressed by gzip. Its files are slices of it, and are not read.

import { checkEntries } from "../files/limits.ts";
import { normalize } from "../files/paths.ts";

const BLOCK = 512;
const UNPACKED_BYTES = 4_000_000_000;
/** How many headers with long names and the like one entry may have, and how large each. */
const HEADERS = 8;
const HEADER_BYTES = 100_000;

export interface TarEntry {
  name: string;
  /** `undefined` for a symbolic link, a device and the like. */
  content: Blob | undefined;
  mode: number;
  modified: Date;
}

export function isGzip(head: Uint8Array): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}

export function isTar(head: Uint8Array): boolean {
  // POSIX has the first mark, GNU the second.
  return ["ustar", "ustar  "].includes(text(head, 257, 8));
}

/** All but its folders. */
export async function untar(file: File, head: Uint8Array): Promise<TarEntry[]> {
  const tar = isGzip(head) ? await gunzip(file) : file;
  const entries: TarEntry[] = [];
  let extended: Record<string, string> = {};
  for (let at = 0, count = 0, headers = 0; ; ) {
    const header = await bytesOf(tar.slice(at, at + BLOCK));
    if (at === 0 && !isTar(header)) throw new Error(`\`${file.name}\` holds no tar archive.`);
    if (header.length < BLOCK) throw damaged(file);
    if (header.every((byte) => byte === 0)) return entries;

    const kind = text(header, 156, 1);
    const size = Number(extended.size ?? number(header, 124, 12));
    const content = tar.slice(at + BLOCK, at + BLOCK + size);
    if (!hasItsChecksum(header) || content.size !== size) throw damaged(file);
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
    if (/[xgLK]/.test(kind)) {
      if (size > HEADER_BYTES || ++headers > HEADERS) throw damaged(file);
      extended = { ...extended, ...extension(kind, await content.text()) };
      continue;
    }
    checkEntries(file.name, ++count);
    headers = 0;
    const name = extended.path ?? shortName(header);
    const linked = extended.linkpath ?? text(header, 157, 100);
    extended = {};
    if (kind === "5" || name.endsWith("/")) continue;
    // A file that was given to tar twice.
    if (kind === "1" && normalize(linked) === normalize(name)) continue;
    // Of several names of one file, tar stores the bytes under the first only.
    const first = kind === "1" ? entries.find((it) => it.name === linked)?.content : undefined;
    entries.push({
      name,
      content: ["", "0", "7"].includes(kind) ? content : first,
      mode: number(header, 100, 8) & 0o777,
      modified: new Date((number(header, 136, 12) || 0) * 1000),
    });
  }
}

async function gunzip(file: File): Promise<Blob> {
  let size = 0;
  const metered = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > UNPACKED_BYTES) controller.error();
      else controller.enqueue(chunk);
    },
  });
  const { gunzipStream } = await import("./gunzip.ts");
  const unpacked = file.stream().pipeThrough(gunzipStream()).pipeThrough(metered);
  return new Response(unpacked).blob().catch(() => {
    if (size <= UNPACKED_BYTES) throw damaged(file);
    throw new Error(
      `\`${file.name}\` unpacks to more than the limit of 4 GB. A zip has no such limit.`,
    );
  });
}

/** What a header of GNU's or of pax says of the entry after it. */
function extension(kind: string, content: string): Record<string, string> {
  if (kind === "L") return { path: content.split("\0")[0] ?? "" };
  if (kind === "K") return { linkpath: content.split("\0")[0] ?? "" };
  const records = kind === "x" ? content.matchAll(/^\d+ (path|linkpath|size)=(.*)$/gm) : [];
  return Object.fromEntries([...records].map(([, key, value]) => [key, value]));
}

function shortName(header: Uint8Array): string {
  const folder = text(header, 257, 8) === "ustar" ? text(header, 345, 155) : "";
  return (folder && `${folder}/`) + text(header, 0, 100);
}

/** The sum of its bytes, with the field that holds it counted as spaces. */
function hasItsChecksum(header: Uint8Array): boolean {
  const sum = header.reduce((sum, byte, at) => sum + (at >= 148 && at < 156 ? 32 : byte), 0);
  return sum === number(header, 148, 8);
}

function text(header: Uint8Array, at: number, length: number): string {
  return new TextDecoder().decode(header.subarray(at, at + length)).split("\0")[0] ?? "";
}

function number(header: Uint8Array, at: number, length: number): number {
  return Number.parseInt(text(header, at, length).trim() || "0", 8);
}

async function bytesOf(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

function damaged(file: File): Error {
  return new Error(`\`${file.name}\` is cut short or damaged. Download or pack it again.`);
}
