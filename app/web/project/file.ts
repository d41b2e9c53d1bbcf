// One file of the open project. It stays the same object when it is edited or renamed.

import type { Arrangement, FileData } from "../files/data.ts";
import { isBuiltIn, isFetched } from "../files/paths.ts";

export class ProjectFile {
  /** One for each view of its diagram in which a node was dragged. */
  arrangements: readonly Arrangement[] = [];
  #data: FileData;
  /** Serializing the editor's document is linear in its length, so it is done lazily. */
  #edited: (() => string) | undefined;
  #generation = 0;

  constructor(data: FileData) {
    this.#data = data;
  }

  get data(): FileData {
    if (this.#edited) {
      const text = this.#edited();
      if (text !== this.#data.text) this.#data = { ...this.#data, text };
      this.#edited = undefined;
    }
    return this.#data;
  }

  get path(): string {
    return this.#data.path;
  }

  get isText(): boolean {
    return this.#data.text !== undefined;
  }

  get isReadOnly(): boolean {
    return !this.isText || isFetched(this.path) || isBuiltIn(this.path);
  }

  /** Counts how often its content was replaced by other means than the editor. */
  get generation(): number {
    return this.#generation;
  }

  edit(text: () => string): void {
    this.#edited = text;
  }

  replace(data: FileData): void {
    if (data.text !== this.data.text) this.#generation++;
    this.#data = data;
  }
}
