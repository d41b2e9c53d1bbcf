// Gets files into the project and out of it, for app/src/page/file_commands.rs. A command returns
// at once, and tells the page what has come of it.

import { type Exported, exportArchive, exportProject, exportText } from "../archive/export.ts";
import { contentOf } from "../archive/unpack.ts";
import type { FileData, Opened, ProjectData } from "../files/data.ts";
import type { ProjectEdit } from "../files/edit.ts";
import { decode } from "../files/encoding.ts";
import { tooLarge } from "../files/limits.ts";
import { formatPaths, nameOf } from "../files/paths.ts";
import { FILE_BYTES } from "../generated/limits.ts";
import type { ArchiveLayout } from "../generated/messages.ts";
import { download } from "../platform/download.ts";
import { type Renewed, renew } from "../project/digest-renewal.ts";
import type { Project } from "../project/project.ts";
import { checkReadable } from "./blob-cache.ts";
import { type Collected, fromDrop, fromFiles } from "./collect.ts";
import { ignoreNotFound } from "./disk.ts";
import { fetchImport } from "./fetch-import.ts";
import { statsAfterDecoding } from "./file-stat.ts";
import { open, read } from "./open.ts";
import { pickHandles, pickWithInput } from "./picker.ts";
import { type Remove, reloadFromDisk } from "./reload.ts";
import { save } from "./save.ts";
import type { Choice } from "./write-back.ts";

/** The page sets the listeners. */
export class Transfers {
  onOpened: (opened: Opened) => void = () => {};
  /** An important message stays until it is dismissed. */
  onNotice: (message: string, isImportant: boolean) => void = () => {};
  /** What is being done, if anything is. */
  onActivity: (label: string | undefined) => void = () => {};
  /** To be answered with `resolveConflict`. */
  onConflict: (what: string) => void = () => {};
  /** Names the files that hold a signature. To be answered with `confirmSignatureLoss`. */
  onSigned: (paths: string) => void = () => {};
  onRemove: Remove = () => {};
  /** Is to put the files in the project, as a step that can be undone. */
  onAdd: (edit: ProjectEdit) => void = () => {};
  /** The file at `path` has come for an import of `name`. */
  onSupplied: (name: string, path: string) => void = () => {};

  readonly #project: Project;
  readonly #activities = new Set<{ label: string }>();
  #resolveConflict: ((choice: Choice) => void) | undefined;
  #signatureAnswer: PromiseWithResolvers<boolean> | undefined;
  /** The open projects whose signatures the user has given up. */
  readonly #unsigned = new WeakSet<object>();
  /** A save or a reload waits for the one before it, whose file stats it needs. */
  #diskWork = Promise.resolve();
  /** What the last reload could not resolve. It is not repeated at each reload. */
  #unresolved = "";

  constructor(project: Project) {
    this.#project = project;
  }

  /** `input` asks where the browser has no better picker. */
  async pickFiles(input: HTMLInputElement): Promise<void> {
    const picked = await pickHandles("files", () => input.click());
    if (picked) this.#open(picked);
  }

  async pickFolder(): Promise<void> {
    const picked = await pickHandles("folder", () =>
      pickWithInput("folder", (it) => this.#open(it)),
    );
    if (picked) this.#open(picked);
  }

  openPicked(input: HTMLInputElement): void {
    const files = [...(input.files ?? [])];
    // Or picking the same file again would be no change.
    input.value = "";
    if (files.length > 0) this.#open(() => fromFiles(files));
  }

  openDropped(data: DataTransfer): void {
    this.#open(() => fromDrop(data));
  }

  /** Asks for files, and puts them in `folder` of the project, which ends in `/` or is empty. */
  addInto(folder: string): void {
    pickWithInput("files", (picked) => this.#add(picked(), (name) => folder + name));
  }

  /** Asks for the file that an import means by `path`, whatever it is called on disk. */
  addAs(path: string): void {
    pickWithInput("file", (picked) => this.#add(picked(), () => path, path));
  }

  /** Asks for the files of an import by name and version, which keep their own names. */
  addFor(name: string): void {
    pickWithInput("files", (picked) => this.#add(picked(), (path) => path, name));
  }

  create(path: string, text: string): void {
    if (!this.#project.file(path)) this.#project.put([{ path, text }]);
    this.#project.openTab(path);
  }

  fetch(url: string): void {
    const label = `Fetching ${nameOf(url.replace(/\?.*/s, ""))}…`;
    const work = async () => [await fetchImport(url)];
    this.#change(label, work, () => this.onSupplied(url, url));
  }

  /** Unpacks an opaque file, so that it can be edited. */
  openAsText(path: string): void {
    const { archive, disk } = this.#project.snapshot();
    const file = this.#project.file(path)?.data;
    if (!file) return;
    this.#change(`Reading ${nameOf(path)}…`, async () => {
      if ((file.size ?? 0) > FILE_BYTES) throw tooLarge(path);
      await checkReadable([file]);
      const decoded = await decode(
        path,
        new Uint8Array(await (await contentOf(file, archive)).arrayBuffer()),
      );
      const now = { path, member: file.member, ...decoded };
      const stamps = disk && (await statsAfterDecoding(disk, file, now));
      if (stamps && this.#project.snapshot().disk === disk)
        this.#project.relink({ ...disk, stamps });
      this.#project.unpack(file, now);
      return [];
    });
  }

  /** The active file. */
  downloadFile(): void {
    const data = this.#project.snapshot();
    const file = this.#project.active?.data;
    if (!file) return;
    this.#download([file], async () =>
      file.text === undefined
        ? { name: nameOf(file.path), blob: await contentOf(file, data.archive) }
        : exportText((await renew(data)).files.get(file) ?? file),
    );
  }

  /** A text that is no file of the project. */
  downloadText(name: string, text: string, type: string): void {
    download(name, new Blob([text], { type }));
  }

  downloadArchive(title: string, layout: ArchiveLayout | undefined): void {
    const data = this.#project.snapshot();
    this.#downloadRenewed(data, (renewed) => exportArchive(renewed, title, layout));
  }

  /** Writes back to what was opened, or else downloads. */
  save(title: string, layout: ArchiveLayout | undefined): void {
    const [saved, data] = [this.#project.suspend(), this.#project.snapshot()];
    const exported = (renewed: ProjectData) => exportProject(renewed, title, layout);
    if (!data.disk) {
      this.#downloadRenewed(data, exported);
      return;
    }
    const { onOpened, onNotice, onRemove } = this;
    const before = this.#diskWork;
    this.#diskWork = this.#run("Saving…", async () => {
      await before;
      if (!this.#isOpen(saved)) return;
      const page = {
        onOpened,
        onNotice,
        onRemove,
        ask: (what: string) => this.#ask(what),
        renew: (data: ProjectData) => this.#renew(data),
      };
      await save(this.#project, layout, page).catch((error) => {
        ignoreNotFound(error);
        onNotice("What you opened is no longer on disk, so the project is downloaded.", true);
        this.#downloadRenewed(data, exported);
      });
    });
  }

  /** Reloads what other programs have changed, and then calls `then`. */
  reloadFromDisk(then: () => void): void {
    const look = async () => {
      const { messages, conflicts } = await reloadFromDisk(this.#project, this.onRemove);
      const both = `${formatPaths(conflicts)} changed both on disk and here. Save to choose which to keep.`;
      return { messages, unresolved: conflicts.length > 0 ? both : "" };
    };
    this.#diskWork = this.#diskWork
      .then(look)
      .catch((error) => ({ messages: [], unresolved: explain(error) }))
      .then(({ messages, unresolved }) => {
        const isNew = unresolved !== "" && unresolved !== this.#unresolved;
        this.#unresolved = unresolved;
        if (isNew || messages.length > 0) this.onNotice([...messages, unresolved].join(" "), true);
      });
    this.#diskWork.then(then);
  }

  resolveConflict(choice: Choice): void {
    this.#resolveConflict?.(choice);
    this.#resolveConflict = undefined;
  }

  confirmSignatureLoss(isGivenUp: boolean): void {
    this.#signatureAnswer?.resolve(isGivenUp);
    this.#signatureAnswer = undefined;
  }

  /** `undefined` if the user would rather keep a signature that this would break. */
  async #renew(data: ProjectData): Promise<Renewed | undefined> {
    const open = this.#project.suspend() as object;
    const renewed = await renew(data);
    if (renewed.signatures.length === 0 || this.#unsigned.has(open)) return renewed;
    // A second click on the button must not bring a second file.
    if (this.#signatureAnswer) return undefined;
    this.#signatureAnswer = Promise.withResolvers();
    const { promise } = this.#signatureAnswer;
    this.onSigned(formatPaths(renewed.signatures));
    if (!(await promise)) return undefined;
    this.#unsigned.add(open);
    return renewed;
  }

  #ask(what: string): Promise<Choice> {
    return new Promise((resolve) => {
      this.#resolveConflict = resolve;
      this.onConflict(what);
    });
  }

  #open(collect: () => Collected | Promise<Collected>): void {
    this.#run("Opening…", async () => this.onOpened(await open(await collect())));
  }

  #add({ found }: Collected, place: (name: string) => string, importName?: string): void {
    const project = this.#project;
    const changed = project.suspend();
    this.#run("Adding…", async () => {
      const placed = found.map(({ path, file }) => ({ path: place(path), file }));
      const chosen = await read(placed, false, "What you chose");
      if (!this.#isOpen(changed)) return;
      // In an archive, a file has the permissions of the member that it replaces.
      const files = chosen.map((file) => ({
        ...file,
        member: project.file(file.path)?.data.member,
      }));
      const replaced = files.map(({ path }) => path).filter((path) => project.file(path));
      // A text that is replaced by another stays in the history of its tab.
      const texts = files.filter(
        ({ path, text }) => text !== undefined && project.file(path)?.isText,
      );
      const others = files.filter((file) => !texts.includes(file));
      if (others.length > 0) this.onAdd({ changes: [], moves: [], renames: [], added: others });
      for (const { path } of texts) project.openTab(path);
      if (texts.length > 0) project.put(texts);
      if (replaced.length > 0)
        this.onNotice(`Replaced ${formatPaths(replaced)}. Undo takes that back.`, true);
      else if (importName && files.length === 1 && files[0]?.text !== undefined)
        this.onSupplied(importName, files[0].path);
    });
  }

  /** Puts the files that `work` gives in the project, unless another has been opened by then. */
  #change(label: string, work: () => Promise<FileData[]>, then?: () => void): void {
    const changed = this.#project.suspend();
    this.#run(label, async () => {
      const files = await work();
      if (!this.#isOpen(changed) || files.length === 0) return;
      this.#project.put(files);
      then?.();
    });
  }

  #downloadRenewed(data: ProjectData, work: (renewed: ProjectData) => Promise<Exported>): void {
    this.#download(data.files, async () => {
      const renewed = await this.#renew(data);
      if (!renewed) return undefined;
      const exported = await work(renewed.data);
      return { ...exported, note: [exported.note, renewed.note].filter(Boolean).join(" ") };
    });
  }

  #download(files: readonly FileData[], work: () => Promise<Exported | undefined>): void {
    this.#run("Preparing the download…", async () => {
      await checkReadable(files);
      const exported = await work();
      if (exported) download(exported.name, exported.blob);
      if (exported?.note) this.onNotice(exported.note, true);
    });
  }

  #isOpen(suspended: unknown): boolean {
    return this.#project.suspend() === suspended;
  }

  async #run(label: string, work: () => Promise<void>): Promise<void> {
    const activity = { label };
    this.#activities.add(activity);
    this.onActivity(label);
    try {
      await work();
    } catch (error) {
      this.onNotice(explain(error), true);
    }
    this.#activities.delete(activity);
    this.onActivity([...this.#activities].at(-1)?.label);
  }
}

function explain(error: unknown): string {
  if (!(error instanceof DOMException)) return error instanceof Error ? error.message : `${error}`;
  if (["NotReadableError", "NotFoundError"].includes(error.name))
    return "A file cannot be read: it has moved or changed on disk. If it belongs to this project, reload the page to use the copy that the browser keeps.";
  return `The browser refused: ${error.message} Your work is still here, and can be downloaded.`;
}
