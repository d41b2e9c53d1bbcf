// Reads, in the background, what the worker needs of the open project's opaque files.

import type { FileData, ProjectData } from "../files/data.ts";
import type { DigestRequest } from "../generated/messages.ts";
import { checkArchive, readRequested } from "./integrity.ts";

/** What it needs of the project. */
interface Verified {
  snapshot(): ProjectData;
  unpack(opaque: FileData, text: FileData): void;
}

export class Verifier {
  readonly #project: Verified;
  readonly #onRead: () => void;
  #running: AbortController | undefined;

  /** `onRead` is to have the project analysed again, which says what else is wanted. */
  constructor(project: Verified, onRead: () => void) {
    this.#project = project;
    this.#onRead = onRead;
  }

  async read(requests: readonly DigestRequest[]): Promise<void> {
    if (this.#running) return;
    this.#running = new AbortController();
    const { signal } = this.#running;
    const data = this.#project.snapshot();
    const unpacked = await readRequested(data, requests, signal);
    // A manifest comes first, so that no file is read once for its CRC and again for its digest.
    if (unpacked.size === 0) await checkArchive(data, signal);
    if (signal.aborted) return;
    this.#running = undefined;
    for (const [opaque, text] of unpacked) this.#project.unpack(opaque, text);
    this.#onRead();
  }

  stop(): void {
    this.#running?.abort();
    this.#running = undefined;
  }
}
