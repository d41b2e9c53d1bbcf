// All the user's projects: those in storage, and those that this tab holds in memory.

import type { Listed } from "../host/library-ui.ts";
import { counted, named, when } from "../platform/message-format.ts";
import { Keeper, type Observer } from "../storage/autosave.ts";
import { explain } from "../storage/database.ts";
import { FORMAT, type ProjectRecord } from "../storage/format.ts";
import * as journal from "../storage/journal.ts";
import { Persistence } from "../storage/persistence.ts";
import { recoverAll } from "../storage/recovery.ts";
import * as store from "../storage/store.ts";

/** So many saved projects keep their undo history after they leave the screen. */
const MOST_HELD = 5;

export interface ShelfObserver {
  changed(): void;
  /** The stored projects were read again, and another tab may have changed any of them. */
  refreshed(): void;
  warn(message: string): void;
  queuedEdits: Observer["queuedEdits"];
}

export class Shelf {
  /** Why storage cannot be read. */
  failure: string | undefined;
  readonly persistence = new Persistence();
  readonly #observer: ShelfObserver;
  readonly #otherTabs = new BroadcastChannel("toscope.projects");
  #records = new Map<string, ProjectRecord>();
  /** How many each project had when the list was last read. */
  #versions = new Map<string, number>();
  /** The last used first. */
  #held: Keeper[] = [];

  readonly keeperObserver: Observer = {
    changed: (record) => {
      if (record) {
        this.#records.set(record.id, record);
        this.failure = undefined;
        this.#otherTabs.postMessage("changed");
        this.persistence.request().then(() => this.#observer.changed());
      }
      this.#observer.changed();
    },
    parted: ({ title }) => {
      const copy = this.freeTitle(`${title} (copy)`);
      this.#observer.warn(
        `Another tab has changed “${title}” too. Its edits stay there, and those made here are saved as “${copy}”.`,
      );
      return copy;
    },
    queuedEdits: () => this.#observer.queuedEdits(),
  };

  constructor(observer: ShelfObserver) {
    this.#observer = observer;
    this.#otherTabs.onmessage = () => this.refresh();
  }

  get held(): readonly Keeper[] {
    return this.#held;
  }

  /** Reads the list, and finishes the saves of pages that were closed in the middle of one. */
  async open(): Promise<void> {
    this.persistence.check().then(() => this.#observer.changed());
    await this.refresh();
    if (this.failure) return;
    try {
      for (const { keeper, lost } of await recoverAll(this.keeperObserver)) {
        if (keeper.hasUnsavedEdits || keeper.queued) this.hold(keeper);
        this.#tellLost(keeper, lost);
      }
      await this.refresh();
    } catch (error) {
      this.failure = explain(error);
    }
  }

  async refresh(): Promise<void> {
    try {
      this.#versions = await store.countVersions();
      this.#records = new Map((await store.listProjects()).map((record) => [record.id, record]));
      this.failure = undefined;
      for (const keeper of this.#held) keeper.title = this.#titleOf(keeper.id) ?? keeper.title;
      this.#observer.refreshed();
    } catch (error) {
      this.failure = explain(error);
    }
    this.#observer.changed();
  }

  hold(keeper: Keeper): void {
    const others = this.#held.filter((it) => it.id !== keeper.id && it.isKept);
    this.#held = [
      keeper,
      ...others.filter((it, index) => index < MOST_HELD || !it.isSafe || it.queued),
    ];
  }

  /** Whether another tab has edited the project since `keeper` read or wrote it. */
  isBehind(keeper: Keeper): boolean {
    const record = this.#records.get(keeper.id);
    return record !== undefined && !keeper.isUpToDate(record);
  }

  /** Whether the project has gone from storage, at the hands of another tab or of the browser. */
  isGone(keeper: Keeper): boolean {
    return keeper.isKept && keeper.isSafe && !this.#records.has(keeper.id);
  }

  /** The newest state of a project. Rejects with a message for the user. */
  async take(id: string): Promise<Keeper> {
    const held = this.#held.find((it) => it.id === id);
    if (held && (held.hasUnsavedEdits || !this.isBehind(held))) return held;
    const record = this.#records.get(id);
    if (record && !store.isReadable(record)) {
      const name = this.#titleOf(id) ?? "A project";
      throw new Error(
        `“${name}” was saved by a newer toscope, and is left untouched. Update this one to open it.`,
      );
    }
    const loaded = await store.loadProject(id).catch((error) => {
      throw new Error(`${explain(error)} The project could not be read.`);
    });
    if (!loaded) throw new Error("That project has been deleted.");
    const { keeper, lost } = Keeper.load(loaded, this.keeperObserver);
    this.#tellLost(keeper, lost);
    // What is not swept now is swept the next time.
    store.sweep(id).catch(() => {});
    return keeper;
  }

  list(openId?: string): Listed[] {
    const unstored = this.#held.filter((it) => it.hasUnsavedEdits && !this.#records.has(it.id));
    const stored = [...this.#records.values()].sort((a, b) => b.used - a.used);
    const order = (id: string) => {
      const index = this.#held.findIndex((it) => it.id === id);
      return index < 0 ? this.#held.length : index;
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
    for (const keeper of this.#held) if (keeper.id === id) keeper.title = title;
    const key = `title.${id}`;
    journal.write(key, { format: FORMAT, id, change: { title } });
    await this.#change(id, () => store.renameProject(id, title).finally(() => journal.remove(key)));
  }

  async remove(id: string): Promise<void> {
    await this.#held.find((it) => it.id === id)?.forget();
    await this.#change(id, () => store.deleteProject(id));
    this.#useRoom();
  }

  /** Deletes one earlier version of a project, or all of them. */
  async removeVersions(id: string, revision?: number): Promise<void> {
    await this.#change(id, () => store.deleteVersions(id, revision).then(() => store.sweep(id)));
    this.#useRoom();
  }

  /** `wanted`, with a number if another project than `id` has that title. */
  freeTitle(wanted: string, id?: string): string {
    const taken = new Set(this.list().flatMap((it) => (it.id === id ? [] : it.title)));
    let title = wanted;
    for (let number = 2; taken.has(title); number++) title = `${wanted} ${number}`;
    return title;
  }

  #useRoom(): void {
    for (const keeper of this.#held) if (keeper.trouble) keeper.retry();
  }

  #tellLost({ title }: Keeper, lost: string[]): void {
    if (lost.length > 0)
      this.#observer.warn(
        `The browser did not keep ${named(lost)} of “${title}”. Add what is missing from your own copy.`,
      );
  }

  async #change(id: string, change: () => Promise<void>): Promise<void> {
    await change().catch((error) => {
      if (this.#records.has(id)) this.#observer.warn(`${explain(error)} Nothing was changed.`);
    });
    this.#otherTabs.postMessage("changed");
    await this.refresh();
  }

  #describe(record: ProjectRecord): Omit<Listed, "isOpen"> {
    const { id } = record;
    const title = this.#titleOf(id) ?? "Untitled";
    if (!store.isReadable(record)) {
      const detail = "Saved by a newer toscope, and left untouched";
      return { id, title, detail, versions: 0, isNewer: true };
    }
    const isUnsaved = this.#held.some((it) => it.id === id && it.failure);
    const versions = this.#versions.get(id) ?? 0;
    const parts = [
      isUnsaved ? "Not saved" : when(record.saved),
      counted(record.contents.files.length, "file"),
      versions > 0 ? counted(versions, "earlier version") : [],
    ];
    return { id, title, detail: parts.flat().join(" · "), versions, isNewer: false };
  }

  #titleOf(id: string): string | undefined {
    return this.#records.get(id)?.title;
  }
}
