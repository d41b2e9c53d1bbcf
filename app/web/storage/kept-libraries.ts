// The libraries that the user keeps for all projects. docs/formats.md describes their records.
//
// They have a database of their own, so that a tab of an earlier release can go on saving projects.
// A project takes a copy, and so never depends on what is kept.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { ProjectEdit } from "../files/edit.ts";
import { isFetched } from "../files/paths.ts";
import type { KeptLibrary } from "../generated/messages.ts";
import type { Project } from "../project/project.ts";
import { explainStorageError } from "./database.ts";

const FORMAT = 1;

interface LibraryRecord {
  format: number;
  /** What an import asks for: a URL, a path, or a name and a version. */
  name: string;
  kept: number;
  file: { path: string; text: string; encoding?: string; redirectedTo?: string };
}

interface Schema extends DBSchema {
  libraries: { key: string; value: LibraryRecord };
}

/** Each method rejects with a message for the user, as a string. */
export class KeptLibraries {
  readonly #project: Project;

  constructor(project: Project) {
    this.#project = project;
  }

  async list(): Promise<KeptLibrary[]> {
    const records = await withDatabase((database) => database.getAll("libraries"));
    return records.filter(isReadable).map(({ name, kept, file }) => ({
      name,
      when: new Date(kept).toLocaleDateString("en-GB", { dateStyle: "medium" }),
      size: new Blob([file.text]).size,
    }));
  }

  /** Keeps the project's file at `path` for the imports of `name`. */
  async keep(name: string, path: string): Promise<void> {
    const { text, encoding, redirectedTo } = this.#project.file(path)?.data ?? {};
    if (text === undefined) throw `This project has no text file \`${path}\`.`;
    const file = { path, text, encoding, redirectedTo };
    const record = { format: FORMAT, name, kept: Date.now(), file };
    await withDatabase((database) => database.put("libraries", record));
  }

  /** The edit that adds a copy to the project; none if another has been opened by then. */
  async copy(name: string): Promise<ProjectEdit | undefined> {
    const open = this.#project.suspend();
    const record = await withDatabase((database) => database.get("libraries", name));
    if (!record || !isReadable(record)) throw `\`${name}\` is no longer kept.`;
    const { path, text, encoding, redirectedTo } = record.file;
    const isThere = this.#project.file(path)?.data.text === text;
    if (this.#project.suspend() !== open || isThere) return undefined;
    // What is imported by name and version is found under any path.
    const place = path === name || isFetched(path) ? path : this.#freePath(path);
    const added = [{ path: place, text, encoding, redirectedTo }];
    return { changes: [], moves: [], renames: [], added };
  }

  remove(name: string): Promise<void> {
    return withDatabase((database) => database.delete("libraries", name));
  }

  #freePath(path: string): string {
    let free = path;
    for (let count = 2; this.#project.file(free); count++)
      free = path.replace(/(\.[^./]*)?$/, `-${count}$1`);
    return free;
  }
}

function isReadable({ format }: LibraryRecord): boolean {
  return format <= FORMAT;
}

/** No connection stays open, to stand in the way of a later release. */
async function withDatabase<T>(work: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  try {
    const database = await openDB<Schema>("toscope-libraries", 1, {
      upgrade: (fresh) => void fresh.createObjectStore("libraries", { keyPath: "name" }),
    });
    return await work(database).finally(() => database.close());
  } catch (error) {
    throw explainStorageError(error);
  }
}
