// All the user's projects: those in storage, and those that this tab holds in memory.

import type { ProjectSummary } from "../generated/messages.ts";
import { formatNames, formatTime, pluralize } from "../platform/message-format.ts";
import { Autosave, type AutosaveObserver } from "../storage/autosave.ts";
import { explainStorageError } from "../storage/database.ts";
import { FORMAT, type ProjectRecord } from "../storage/format.ts";
import * as journal from "../storage/journal.ts";
import { Persistence } from "../storage/persistence.ts";
import { recoverAll } from "../storage/recovery.ts";
import * as store from "../storage/store.ts";

/** So many saved projects keep their undo history while another is active. */
const MAX_CACHED = 5;

export interface ProjectListObserver {
  changed(): void;
  /** The stored projects were read again, and another tab may have changed any of them. */
  refreshed(): void;
  warn(message: string): void;
  queuedEdits: AutosaveObserver["queuedEdits"];
}

export class ProjectList {
  /** Why storage cannot be read. */
  failure: string | undefined;
  readonly persistence = new Persistence();
  readonly #observer: ProjectListObserver;
  readonly #otherTabs = new BroadcastChannel("toscope.projects");
  #records = new Map<string, ProjectRecord>();
  /** How many each project had when the list was last read. */
  #versions = new Map<string, number>();
  /** The last used first. */
  #cached: Autosave[] = [];

  readonly autosaveObserver: AutosaveObserver = {
    changed: (record) => {
      if (record) {
        this.#records.set(record.id, record);
        this.failure = undefined;
        this.#otherTabs.postMessage("changed");
        this.persistence.request().then(() => this.#observer.changed());
      }
      this.#observer.changed();
    },
    forked: ({ title }) => {
      const copy = this.uniqueTitle(`${title} (copy)`);
      this.#observer.warn(
        `Another tab has changed “${title}” too. Its edits stay there, and those made here are saved as “${copy}”.`,
      );
      return copy;
    },
    queuedEdits: () => this.#observer.queuedEdits(),
  };

  constructor(observer: ProjectListObserver) {
    this.#observer = observer;
    this.#otherTabs.onmessage = () => this.refresh();
  }

  get cached(): readonly Autosave[] {
    return this.#cached;
  }

  /** Reads the list, and finishes the saves of pages that were closed in the middle of one. */
  async open(): Promise<void> {
    this.persistence.check().then(() => this.#observer.changed());
    await this.refresh();
    if (this.failure) return;
    try {
      for (const { autosave, lost } of await recoverAll(this.autosaveObserver)) {
        if (autosave.hasUnsavedEdits || autosave.queued) this.cache(autosave);
        this.#reportLost(autosave, lost);
      }
      await this.refresh();
    } catch (error) {
      this.failure = explainStorageError(error);
    }
  }

  async refresh(): Promise<void> {
    try {
      this.#versions = await store.countVersions();
      this.#records = new Map((await store.listProjects()).map((record) => [record.id, record]));
      this.failure = undefined;
      for (const autosave of this.#cached)
        autosave.title = this.#titleOf(autosave.id) ?? autosave.title;
      this.#observer.refreshed();
    } catch (error) {
      this.failure = explainStorageError(error);
    }
    this.#observer.changed();
  }

  cache(autosave: Autosave): void {
    const others = this.#cached.filter((it) => it.id !== autosave.id && it.isStored);
    this.#cached = [
      autosave,
      ...others.filter((it, index) => index < MAX_CACHED || !it.isFullySaved || it.queued),
    ];
  }

  /** Whether another tab has edited the project since `autosave` read or wrote it. */
  isOutdated(autosave: Autosave): boolean {
    const record = this.#records.get(autosave.id);
    return record !== undefined && !autosave.isUpToDate(record);
  }

  /** Whether the project has gone from storage, deleted by another tab or by the browser. */
  isGone(autosave: Autosave): boolean {
    return autosave.isStored && autosave.isFullySaved && !this.#records.has(autosave.id);
  }

  /** The newest state of a project. Rejects with a message for the user. */
  async load(id: string): Promise<Autosave> {
    const cached = this.#cached.find((it) => it.id === id);
    if (cached && (cached.hasUnsavedEdits || !this.isOutdated(cached))) return cached;
    const record = this.#records.get(id);
    if (record && !store.isReadable(record)) {
      const name = this.#titleOf(id) ?? "A project";
      throw new Error(
        `“${name}” was saved by a newer toscope, and is left untouched. Update this one to open it.`,
      );
    }
    const loaded = await store.loadProject(id).catch((error) => {
      throw new Error(`${explainStorageError(error)} The project could not be read.`);
    });
    if (!loaded) throw new Error("That project has been deleted.");
    const { autosave, lost } = Autosave.load(loaded, this.autosaveObserver);
    this.#reportLost(autosave, lost);
    // What is not deleted now is deleted the next time.
    store.deleteUnreferenced(id).catch(() => {});
    return autosave;
  }

  list(openId?: string): ProjectSummary[] {
    const unstored = this.#cached.filter((it) => it.hasUnsavedEdits && !this.#records.has(it.id));
    const stored = [...this.#records.values()].sort((a, b) => b.used - a.used);
    const order = (id: string) => {
      const index = this.#cached.findIndex((it) => it.id === id);
      return index < 0 ? this.#cached.length : index;
    };
    return [
      ...unstored.map(({ id, title }) => ({
        id,
        title,
        detail: "Not saved",
        versions: 0,
        isNewer: false,
      })),
      ...stored.map((record) => this.#describe(record)),
    ]
      .sort((a, b) => order(a.id) - order(b.id))
      .map((listed) => ({ ...listed, isOpen: listed.id === openId }));
  }

  async rename(id: string, title: string): Promise<void> {
    for (const autosave of this.#cached) if (autosave.id === id) autosave.title = title;
    const key = `title.${id}`;
    journal.write(key, { format: FORMAT, id, change: { title } });
    await this.#change(id, () => store.renameProject(id, title).finally(() => journal.remove(key)));
  }

  async remove(id: string): Promise<void> {
    await this.#cached.find((it) => it.id === id)?.forget();
    await this.#change(id, () => store.deleteProject(id));
    this.#retryFailedSaves();
  }

  /** Deletes one earlier version of a project, or all of them. */
  async removeVersions(id: string, revision?: number): Promise<void> {
    await this.#change(id, () =>
      store.deleteVersions(id, revision).then(() => store.deleteUnreferenced(id)),
    );
    this.#retryFailedSaves();
  }

  /** `wanted`, with a number if another project than `id` has that title. */
  uniqueTitle(wanted: string, id?: string): string {
    const taken = new Set(this.list().flatMap((it) => (it.id === id ? [] : it.title)));
    let title = wanted;
    for (let number = 2; taken.has(title); number++) title = `${wanted} ${number}`;
    return title;
  }

  #retryFailedSaves(): void {
    for (const autosave of this.#cached) if (autosave.saveError) autosave.retry();
  }

  #reportLost({ title }: Autosave, lost: string[]): void {
    if (lost.length > 0)
      this.#observer.warn(
        `The browser did not keep ${formatNames(lost)} of “${title}”. Add what is missing from your own copy.`,
      );
  }

  async #change(id: string, change: () => Promise<void>): Promise<void> {
    await change().catch((error) => {
      if (this.#records.has(id))
        this.#observer.warn(`${explainStorageError(error)} Nothing was changed.`);
    });
    this.#otherTabs.postMessage("changed");
    await this.refresh();
  }

  #describe(record: ProjectRecord): Omit<ProjectSummary, "isOpen"> {
    const { id } = record;
    const title = this.#titleOf(id) ?? "Untitled";
    if (!store.isReadable(record)) {
      const detail = "Saved by a newer toscope, and left untouched";
      return { id, title, detail, versions: 0, isNewer: true };
    }
    const isUnsaved = this.#cached.some((it) => it.id === id && it.failure);
    const versions = this.#versions.get(id) ?? 0;
    const parts = [
      isUnsaved ? "Not saved" : formatTime(record.saved),
      pluralize(record.contents.files.length, "file"),
      versions > 0 ? pluralize(versions, "earlier version") : [],
    ];
    return { id, title, detail: parts.flat().join(" · "), versions, isNewer: false };
  }

  #titleOf(id: string): string | undefined {
    return this.#records.get(id)?.title;
  }
}
