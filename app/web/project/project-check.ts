// Has a worker of its own check all templates of the project, a few at a time, so that the one in
// front never waits for the others. app/src/page/project_check.rs is its Rust side.

import type { FileData } from "../files/data.ts";
import type { FileStates, ProjectUpdate } from "../generated/messages.ts";
import { WorkerChannel } from "../platform/worker-channel.ts";
import { baselineOf, changesSince } from "./baseline.ts";
import { fileStates } from "./integrity.ts";
import type { Project } from "./project.ts";
import { Updates } from "./updates.ts";

const SECONDS = 60;
/** A check starts over at each change, so it waits for a pause in typing. */
const PAUSE_MS = 300;

/** An update starts the check over; without one it goes on. */
export interface CheckRequest {
  check: ProjectUpdate | undefined;
}

export interface CheckResponse {
  progress: Uint8Array;
  isDone: boolean;
}

type Texts = ReadonlyMap<string, string | undefined>;

/** The page sets the listeners. */
export class ProjectCheck {
  /** Is never told of texts older than those of the last `follow`. */
  onProgress: (progress: Uint8Array) => void = () => {};
  onFailure: (cause: string) => void = () => {};

  readonly #project: Project;
  readonly #updates = new Updates();
  readonly #channel = new WorkerChannel<CheckRequest, CheckResponse>(
    () => new Worker(new URL(WORKER_FILE, import.meta.url), { type: "module" }),
    (response) => this.#receive(response),
    (cause) => this.#fail(cause),
    SECONDS,
  );
  /** As of the last `follow`, and as of the last check that was done. */
  #followed: Texts = new Map();
  #checked: Texts = new Map();
  #followedStates = "";
  /** What the worker has yet to be sent. */
  #waiting: { files: readonly FileData[]; states: FileStates } | undefined;
  #pause: ReturnType<typeof setTimeout> | undefined;
  #isAsking = false;

  constructor(project: Project) {
    this.#project = project;
  }

  /** Checks the files as they are now. False if they are as they were at the last call. */
  follow(): boolean {
    const data = this.#project.snapshot();
    const texts = textsOf(data.files);
    const { files, baseline = baselineOf(files) } = data;
    const states = fileStates(data, changesSince(baseline, files));
    const hasStates = JSON.stringify(states) === this.#followedStates;
    if (hasStates && differing(texts, this.#followed).length === 0) return false;
    this.#followed = texts;
    this.#followedStates = JSON.stringify(states);
    this.#waiting = { files, states };
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => {
      this.#pause = undefined;
      if (!this.#isAsking) this.#ask();
    }, PAUSE_MS);
    return true;
  }

  /** The paths of the files in which the places of the last finished check no longer hold. */
  changed(): string[] {
    return differing(this.#followed, this.#checked);
  }

  stop(): void {
    clearTimeout(this.#pause);
    this.#channel.end();
    this.#updates.reset();
    this.#followed = this.#checked = new Map();
    this.#waiting = this.#pause = undefined;
    this.#isAsking = false;
  }

  #ask(): void {
    const data = this.#waiting;
    this.#waiting = undefined;
    this.#isAsking = true;
    this.#channel.send({ check: data && this.#updates.take(data.files, false, data.states) });
  }

  #receive({ progress, isDone }: CheckResponse): void {
    this.#isAsking = false;
    if (!this.#waiting) {
      if (isDone) this.#checked = this.#followed;
      this.onProgress(progress);
    }
    if (this.#pause === undefined && (this.#waiting || !isDone)) this.#ask();
  }

  #fail(cause: string): void {
    this.stop();
    this.onFailure(cause);
  }
}

function textsOf(files: readonly FileData[]): Texts {
  return new Map(files.map(({ path, text }) => [path, text]));
}

function differing(one: Texts, other: Texts): string[] {
  const paths = new Set([...one.keys(), ...other.keys()]);
  const differs = (path: string) =>
    one.has(path) !== other.has(path) || one.get(path) !== other.get(path);
  return [...paths].filter(differs);
}
