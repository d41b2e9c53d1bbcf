// Writes zip files. It is loaded on demand, and apart from the reader, which is all a viewer needs.

import { BlobReader, BlobWriter, ZipWriter } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { failure, isFolder, type Member } from "./zip-reader.ts";

export class ArchiveWriter {
  readonly #writer = new ZipWriter(new BlobWriter("application/zip"), { extendedTimestamp: false });

  /** Copies a member as it is stored, without unpacking it. */
  async copy(name: string, entry: Member): Promise<void> {
    if (entry.directory || isFolder(entry))
      return void (await this.#writer.add(name, undefined, { entry, directory: true }));
    const { readable, writable } = new TransformStream();
    const source = { readable, size: entry.compressedSize };
    await Promise.all([
      entry.getData(writable, { passThrough: true }),
      this.#writer.add(name, source, { entry, passThrough: true }),
    ]).catch((cause) => {
      throw failure(cause, `\`${entry.filename}\` is damaged in the archive.`);
    });
  }

  /** `like` is the member that it replaces, whose permissions and comment it keeps. */
  async add(name: string, content: Blob, like?: Member): Promise<void> {
    const { externalFileAttributes, versionMadeBy, comment } = like ?? {};
    // A browser is not told the permissions of a file on disk.
    const options = like
      ? { externalFileAttributes, versionMadeBy, comment }
      : { executable: (await content.slice(0, 2).text()) === "#!" };
    await this.#writer.add(name, new BlobReader(content), options).catch((cause) => {
      throw failure(cause, `\`${name}\` could not be packed (${cause}).`);
    });
  }

  /** Without compression, which would take long for a large artifact. */
  async store(name: string, content: Blob, unixMode: number, lastModDate: Date): Promise<void> {
    await this.#writer.add(name, new BlobReader(content), { level: 0, unixMode, lastModDate });
  }

  close(comment?: Uint8Array): Promise<Blob> {
    return this.#writer.close(comment);
  }
}
