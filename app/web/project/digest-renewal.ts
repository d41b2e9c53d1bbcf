// Renews the digests of what has changed, for a project that is about to leave the page.
//
// A worker of its own does it, on a snapshot. So no later key can slip between a file and its
// digest, and it works when the rest of the page has crashed.

import type { Baseline, FileData, ProjectData } from "../files/data.ts";
import { onlyText } from "../files/data.ts";
import { formatPaths } from "../files/paths.ts";
import type { ProjectUpdate, Renewal } from "../generated/messages.ts";
import { WorkerChannel } from "../platform/worker-channel.ts";
import { changesSince } from "./baseline.ts";
import { fileStates, readRequested } from "./integrity.ts";
import { Updates } from "./updates.ts";

const SECONDS = 60;

export interface Renewed {
  data: ProjectData;
  /** The files that have a new text, as they were and as they are in `data`. */
  files: Map<FileData, FileData>;
  /** The files that hold a signature which is no longer valid. */
  signatures: string[];
  /** What the user should be told of it. */
  note?: string;
}

/** Never rejects, since the user's work must get out even with old digests. */
export async function renew(data: ProjectData): Promise<Renewed> {
  const unchanged = { data, files: new Map(), signatures: [] };
  if (!data.baseline || onlyText(data)) return unchanged;
  return renewChanged(data, data.baseline).catch(({ message }: Error) => ({
    ...unchanged,
    note: `Any digests of the changed files are out of date: the worker stopped, as ${message}.`,
  }));
}

async function renewChanged(data: ProjectData, baseline: Baseline): Promise<Renewed> {
  const { archive } = data;
  const changes = changesSince(baseline, data.files);
  const [worker, updates] = [new Renewer(), new Updates()];
  let { files } = data;
  let renewal: Renewal;
  const states = () => fileStates({ files, archive }, changes);
  try {
    for (;;) {
      renewal = await worker.ask(updates.take(files, archive !== undefined, states()));
      if (renewal.requests.length === 0) break;
      const unpacked = await readRequested({ files, archive }, renewal.requests);
      if (unpacked.size === 0 && updates.hasSent(states()))
        throw new Error(
          `it could not read ${formatPaths(renewal.requests.map(({ path }) => path))}`,
        );
      files = files.map((file) => unpacked.get(file) ?? file);
    }
  } finally {
    worker.end();
  }
  const texts = new Map(renewal.files.map(({ path, text }) => [path, text]));
  const renewed = new Map<FileData, FileData>();
  for (const [at, file] of files.entries()) {
    const [before, text] = [data.files[at], texts.get(file.path)];
    if (before && text !== undefined) renewed.set(before, { ...file, text });
  }
  const { stale } = renewal;
  const outer =
    archive &&
    (await (await import("../archive/zip-reader.ts")).read(archive, "the archive")).outer;
  return {
    data: { ...data, files: data.files.map((file) => renewed.get(file) ?? file) },
    files: renewed,
    signatures: renewal.signatures.concat(outer?.signature ?? []),
    note: stale.length > 0 ? `A digest in ${formatPaths(stale)} could not be renewed.` : undefined,
  };
}

class Renewer {
  #pending: PromiseWithResolvers<Renewal> | undefined;
  readonly #channel = new WorkerChannel<ProjectUpdate, Renewal>(
    () => new Worker(new URL(WORKER_FILE, import.meta.url), { type: "module" }),
    (renewal) => this.#pending?.resolve(renewal),
    (cause) => this.#pending?.reject(new Error(cause)),
    SECONDS,
  );

  ask(update: ProjectUpdate): Promise<Renewal> {
    this.#pending = Promise.withResolvers();
    this.#channel.send(update);
    return this.#pending.promise;
  }

  end(): void {
    this.#channel.end();
  }
}
