// The open project: its files, its entry file and its tabs. It tells its listeners of each change.

import type { Arrangement, Baseline, DiskLink, FileData, ProjectData } from "../files/data.ts";
import { onlyText } from "../files/data.ts";
import { isBuiltIn } from "../files/paths.ts";
import type {
  Contents,
  DigestRequest,
  FileStates,
  ProjectUpdate,
  StoredOverrides,
} from "../generated/messages.ts";
import { baselineOf, changesSince, withDecoded } from "./baseline.ts";
import { ProjectFile } from "./file.ts";
import { Images } from "./images.ts";
import { fileStates } from "./integrity.ts";
import { Updates } from "./updates.ts";
import { Verifier } from "./verifier.ts";

/** `view` is the tabs, and the entry file as the worker found it: none of the user's work. */
export type Change = "load" | "content" | "inputs" | "arrangement" | "view";
/** `isStructural` is false where the files and tabs are the same ones as before. */
export type Listener = (change: Change, isStructural: boolean) => void;

interface State {
  files: Map<string, ProjectFile>;
  entry: ProjectFile | undefined;
  tabs: ProjectFile[];
  active: ProjectFile | undefined;
  inputs: StoredOverrides | undefined;
  archive: Blob | undefined;
  disk: DiskLink | undefined;
  baseline: Baseline;
}

export class Project {
  #state = stateOf({ files: [] });
  readonly #listeners = new Set<Listener>();
  readonly #updates = new Updates();
  readonly #images = new Images();
  readonly #verifier = new Verifier(this, () => {
    if (!this.#updates.hasSent(this.#fileStates())) this.#notify("view", true);
  });

  /** Returns the function that unsubscribes. */
  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  snapshot(): ProjectData {
    const { entry, tabs, active, inputs, archive, disk, baseline } = this.#state;
    const files = this.files.map(({ data }) => data);
    // One text holds no digest of another file.
    const isAsItWas = onlyText({ files, archive }) || changesSince(baseline, files).isNone;
    const kept = tabs.map(({ path }) => path).filter((path) => !isBuiltIn(path));
    return {
      files,
      entry: entry?.path,
      tabs: kept,
      active: kept.find((path) => path === active?.path),
      inputs,
      arrangements: this.files
        .map(({ path, arrangements }) => ({ path, views: arrangements }))
        .filter(({ views }) => views.length > 0),
      archive,
      disk,
      baseline: isAsItWas ? undefined : baseline,
    };
  }

  load(data: ProjectData): void {
    this.resume(stateOf(data));
  }

  /** The project with its undo histories, for `resume`. It is the same until another is loaded. */
  suspend(): unknown {
    return this.#state;
  }

  resume(suspended: unknown): void {
    this.#state = suspended as State;
    this.#updates.reset();
    this.#images.reset();
    this.#verifier.stop();
    this.#notify("load", true);
  }

  /** For the file tree and the tabs. */
  contents(): Contents {
    const { entry, tabs, active, disk } = this.#state;
    const files = this.files.map(({ data: { path, text, size, blob, encoding } }) => ({
      path,
      size: text === undefined ? (size ?? blob?.size ?? 0) : undefined,
      encoding,
    }));
    files.sort((a, b) => (a.path < b.path ? -1 : 1));
    return {
      files,
      entry: entry?.path,
      tabs: tabs.map(({ path }) => path),
      active: active?.path,
      isOneText: onlyText(this.snapshot()) !== undefined,
      isLinked: disk !== undefined,
    };
  }

  takeUpdate(isWhole: boolean): ProjectUpdate {
    if (isWhole) this.#updates.reset();
    const files = this.files.map(({ data }) => data);
    const update = this.#updates.take(files, this.#state.archive !== undefined, this.#fileStates());
    if (update.isWhole) this.#images.reset();
    return { ...update, images: this.#images.take() };
  }

  /** Reads the icons that the worker lacks, and then has it look again. */
  async readImages(paths: string[]): Promise<void> {
    const [files, { archive }] = [this.files.map(({ data }) => data), this.#state];
    if (await this.#images.read({ files, archive }, paths)) this.#notify("view", true);
  }

  /** Reads what the worker must know to verify the opaque files, and then has it look again. */
  verify(requests: DigestRequest[]): void {
    this.#verifier.read(requests);
  }

  /** From now on, a file counts as changed if it differs from these, which are on disk. */
  setBaseline(files: readonly FileData[]): void {
    this.#state.baseline = baselineOf(files);
    this.#notify("content", true);
  }

  /** Gives an opaque file the text that it holds, unless it has been replaced or moved since. */
  unpack(opaque: FileData, text: FileData): void {
    const state = this.#state;
    if (state.files.get(opaque.path)?.data !== opaque) return;
    state.baseline = withDecoded(state.baseline, opaque, text);
    this.put([text]);
  }

  get files(): ProjectFile[] {
    return [...this.#state.files.values()];
  }

  /** One of the project's, or a built-in one that is open. */
  file(path: string): ProjectFile | undefined {
    return this.#state.files.get(path) ?? this.#state.tabs.find((tab) => tab.path === path);
  }

  has(file: ProjectFile): boolean {
    return this.#state.files.get(file.path) === file;
  }

  get active(): ProjectFile | undefined {
    return this.#state.active;
  }

  get entry(): ProjectFile | undefined {
    return this.#state.entry;
  }

  set entry(file: ProjectFile | undefined) {
    this.#state.entry = file;
    this.#notify("content", true);
  }

  /** Takes note of the entry file that the worker went by, and shows it if no tab is open. */
  setDetectedEntry(path: string | undefined): void {
    const state = this.#state;
    const entry = path === undefined ? undefined : state.files.get(path);
    if (entry === state.entry) return;
    state.entry = entry;
    ensureTab(state);
    this.#notify("view", true);
  }

  get inputs(): StoredOverrides | undefined {
    return this.#state.inputs;
  }

  set inputs(inputs: StoredOverrides | undefined) {
    this.#state.inputs = inputs;
    this.#notify("inputs", false);
  }

  arrangementsOf(path: string): readonly Arrangement[] {
    return this.file(path)?.arrangements ?? [];
  }

  /** Makes no step of the undo history; the editor's `arrange` does. */
  setArrangements(path: string, views: readonly Arrangement[]): void {
    const file = this.file(path);
    if (!file) return;
    file.arrangements = views;
    this.#notify("arrangement", false);
  }

  /** Records what was written to disk, and where the opaque files are now read from. */
  relink(disk: DiskLink, archive = this.#state.archive): void {
    Object.assign(this.#state, { disk, archive });
    this.#notify("content", false);
  }

  /** False if there is no such file. */
  openTab(path: string): boolean {
    const file = this.file(path);
    if (file) this.#show(file);
    return file !== undefined;
  }

  openBuiltIn(path: string, text: string): void {
    this.#show(this.file(path) ?? new ProjectFile({ path, text }));
  }

  closeTab(path: string): void {
    const file = this.file(path);
    if (!file) return;
    dropTab(this.#state, file);
    this.#notify("view", true);
  }

  /** The editor has changed the text of `file`. */
  edited(file: ProjectFile, text: () => string): void {
    file.edit(text);
    this.#notify("content", false);
  }

  /** Adds files, or replaces the content of those that have their paths. */
  put(files: readonly FileData[]): void {
    for (const data of files) {
      const file = this.#state.files.get(data.path);
      if (file) file.replace(data);
      else this.#state.files.set(data.path, new ProjectFile(data));
    }
    this.#notify("content", true);
  }

  /** Puts back files that were removed. Their paths must be free. */
  restore(files: readonly ProjectFile[]): void {
    for (const file of files) this.#state.files.set(file.path, file);
    this.#notify("content", true);
  }

  remove(files: readonly ProjectFile[]): void {
    const state = this.#state;
    for (const file of files) state.files.delete(file.path);
    if (state.entry && !this.has(state.entry)) state.entry = undefined;
    for (const file of files) dropTab(state, file);
    this.#notify("content", true);
  }

  /** The new paths must be free, or be left by this move. */
  move(moves: readonly (readonly [ProjectFile, string])[]): void {
    const state = this.#state;
    for (const [file, path] of moves) file.replace({ ...file.data, path });
    // An archive's entries keep their order.
    state.files = new Map(this.files.map((file) => [file.path, file]));
    this.#notify("content", true);
  }

  #fileStates(): FileStates {
    const { archive, baseline } = this.#state;
    const files = this.files.map(({ data }) => data);
    return fileStates({ files, archive }, changesSince(baseline, files));
  }

  #show(file: ProjectFile): void {
    const state = this.#state;
    if (state.active === file) return;
    if (!state.tabs.includes(file)) state.tabs.push(file);
    state.active = file;
    this.#notify("view", true);
  }

  #notify(change: Change, isStructural: boolean): void {
    for (const listener of this.#listeners) listener(change, isStructural);
  }
}

function stateOf(data: ProjectData): State {
  const files = new Map(data.files.map((file) => [file.path, new ProjectFile(file)]));
  const find = (path: string | undefined) => (path === undefined ? undefined : files.get(path));
  for (const { path, views } of data.arrangements ?? []) {
    const file = find(path);
    if (file) file.arrangements = views;
  }
  const [first, ...others] = files.values();
  const only = first?.isText && others.length === 0 ? first : undefined;
  const tabs = [...new Set(data.tabs)].flatMap((path) => find(path) ?? []);
  const state = {
    files,
    entry: find(data.entry) ?? only,
    tabs,
    active: tabs.find(({ path }) => path === data.active) ?? tabs[0],
    inputs: data.inputs,
    archive: data.archive,
    disk: data.disk,
    baseline: data.baseline ?? baselineOf(data.files),
  };
  ensureTab(state);
  return state;
}

function dropTab(state: State, file: ProjectFile): void {
  const at = state.tabs.indexOf(file);
  if (at < 0) return;
  state.tabs.splice(at, 1);
  if (state.active === file) state.active = state.tabs[at] ?? state.tabs.at(-1);
  ensureTab(state);
}

function ensureTab(state: State): void {
  if (state.active || !state.entry) return;
  state.tabs = [state.entry];
  state.active = state.entry;
}
