// Reads a tar file, plain or compressed by gzip, as a stream. It is loaded on demand.

import { createTarDecoder } from "modern-tar";
import { checkEntries, checkUnpackedTar } from "../files/limits.ts";
import { normalize } from "../files/paths.ts";
import { HEAD_BYTES, isGzip, isSparseEntry, isTar } from "./format.ts";
import { gunzipStream } from "./gunzip.ts";

const BLOCK = 512;

export interface TarEntry {
  name: string;
  /** `undefined` for a symbolic link, a device and the like. */
  content: Blob | undefined;
  mode: number;
  modified: Date;
}

/** All its entries but the folders. Rejects with a message for the user. */
export async function untar(file: File, head: Uint8Array): Promise<TarEntry[]> {
  const guard = new Guard(file.name, isGzip(head));
  const bytes = isGzip(head) ? file.stream().pipeThrough(gunzipStream()) : file.stream();
  const reader = bytes
    .pipeThrough(new TransformStream(guard))
    .pipeThrough(createTarDecoder({ strict: true }))
    .getReader();
  const fail = (cause: unknown): never => {
    const message = `\`${file.name}\` is cut short or damaged. Download or pack it again.`;
    throw guard.refusal ?? new Error(message, { cause });
  };
  const entries: TarEntry[] = [];
  const contents = new Map<string, Blob | undefined>();
  try {
    for (let count = 1; ; count++) {
      const { value } = await reader.read().catch(fail);
      if (!value) return entries;
      checkEntries(file.name, count);
      const { name, type, size, linkname = "", mode = 0, mtime = new Date(0) } = value.header;
      const body = size > 0 ? await new Response(value.body).blob().catch(fail) : new Blob();
      if (type === "directory" || name.endsWith("/")) continue;
      // A file that was given to tar twice.
      if (type === "link" && normalize(linkname) === normalize(name)) continue;
      // Of several names of one file, tar stores the bytes under the first only.
      const content = type === "file" ? body : type === "link" ? contents.get(linkname) : undefined;
      if (!contents.has(name)) contents.set(name, content);
      entries.push({ name, content, mode: mode & 0o777, modified: mtime });
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** Stands before the decoder, and refuses what that would take. */
class Guard implements Transformer<Uint8Array, Uint8Array> {
  /** It is kept here, since a browser replaces the error of a stream that a `Response` reads. */
  refusal: unknown;
  readonly #name: string;
  readonly #isCompressed: boolean;
  readonly #head = new Uint8Array(HEAD_BYTES);
  #size = 0;

  constructor(name: string, isCompressed: boolean) {
    this.#name = name;
    this.#isCompressed = isCompressed;
  }

  transform(chunk: Uint8Array, output: TransformStreamDefaultController<Uint8Array>): void {
    const start = this.#size;
    this.#size += chunk.length;
    if (start < HEAD_BYTES) this.#head.set(chunk.subarray(0, HEAD_BYTES - start), start);
    this.#check(() => {
      if (this.#size >= HEAD_BYTES) this.#checkHead();
      if (this.#isCompressed) checkUnpackedTar(this.#name, this.#size);
      // The decoder would give a sparse file without its holes.
      for (let at = -start & (BLOCK - 1); at < chunk.length; at += BLOCK) {
        if (isSparseEntry(chunk.subarray(at)))
          throw new Error(`\`${this.#name}\` holds a sparse file. Pack it without \`--sparse\`.`);
      }
    });
    output.enqueue(chunk);
  }

  flush(output: TransformStreamDefaultController<Uint8Array>): void {
    this.#check(() => this.#checkHead());
    // The decoder takes a file that stops between two entries as whole. These zeros are padding
    // after an end marker, and a truncated marker anywhere else.
    if (this.#size % BLOCK === 0) output.enqueue(new Uint8Array(BLOCK + 1));
  }

  #checkHead(): void {
    if (!isTar(this.#head)) throw new Error(`\`${this.#name}\` holds no tar archive.`);
  }

  #check(checks: () => void): void {
    try {
      checks();
    } catch (error) {
      this.refusal = error;
      throw error;
    }
  }
}
