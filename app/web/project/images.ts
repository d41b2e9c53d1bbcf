// Reads, in the background, the files that the worker wants as icons, and hands each over once.

import { contentOf } from "../archive/unpack.ts";
import type { FileData, ProjectData } from "../files/data.ts";
import { IMAGE_BYTES, KEPT_IMAGE_BYTES } from "../generated/limits.ts";
import type { ImageFile } from "../generated/messages.ts";

export class Images {
  /** The file that has been read for each path, or is being read. */
  #known = new Map<string, FileData>();
  #waiting: ImageFile[] = [];

  /** The worker has none of them. */
  reset(): void {
    this.#known = new Map();
    this.#waiting = [];
  }

  /** Says whether there is something new to take. The first of `paths` count most. */
  async read(
    { files, archive }: Pick<ProjectData, "files" | "archive">,
    paths: readonly string[],
  ): Promise<boolean> {
    const known = this.#known;
    const byPath = new Map(files.map((file) => [file.path, file]));
    for (const path of known.keys()) if (!byPath.has(path)) known.delete(path);
    let room = KEPT_IMAGE_BYTES;
    const pending: Promise<[FileData, number[]]>[] = [];
    for (const file of paths.flatMap((path) => byPath.get(path) ?? [])) {
      const size = file.text?.length ?? file.size ?? file.blob?.size ?? 0;
      const fits = size <= Math.min(IMAGE_BYTES, room);
      if (fits) room -= size;
      if (known.get(file.path) === file) continue;
      known.set(file.path, file);
      const bytes = fits ? bytesOf(file, archive).catch(() => []) : Promise.resolve([]);
      pending.push(bytes.then((bytes) => [file, bytes]));
    }
    const read = (await Promise.all(pending)).filter(([file]) => known.get(file.path) === file);
    if (known !== this.#known) return false;
    this.#waiting.push(...read.map(([{ path }, bytes]) => ({ path, bytes })));
    return read.length > 0;
  }

  take(): ImageFile[] | undefined {
    return this.#waiting.length > 0 ? this.#waiting.splice(0) : undefined;
  }
}

/** An SVG that has been opened in the editor is a text. */
async function bytesOf(file: FileData, archive: Blob | undefined): Promise<number[]> {
  const blob = file.text === undefined ? await contentOf(file, archive) : new Blob([file.text]);
  return [...new Uint8Array(await blob.slice(0, IMAGE_BYTES + 1).arrayBuffer())];
}
