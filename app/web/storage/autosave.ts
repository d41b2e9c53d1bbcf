// Keeps one project saved while this tab works on it, and holds it in memory when that fails.

import type { ProjectData } from "../files/data.ts";
import type { Project } from "../project/project.ts";
import { explain, leaveBehind } from "./database.ts";
import {
  FORMAT,
  newKey,
  type Packed,
  type ProjectRecord,
  pack,
  unpack,
  type View,
} from "./format.ts";
import * as journal from "./journal.ts";
import * as store from "./store.ts";
import { losesMuch } from "./versions.ts";

/** From the first unsaved change, not the last, so that steady typing is saved too. */
const DELAY_MILLISECONDS = 250;
/** A record in the journal lists every file. With more, it is only written as the page leaves. */
const MOST_FILES_AT_EACH_EDIT = 1000;

export interface Observer {
  /** `record` is given if an edit was saved. */
  changed(record?: ProjectRecord): void;
  /** Another tab has edited the project, so this one goes on in a copy. Gives the copy's title. */
  parted(keeper: Keeper): string;
  /** Those of the project on the screen. */
  queuedEdits(): journal.QueuedEdits | undefined;
}

export class Keeper {
  id = newKey();
  title: string;
  /** An example or a link is only stored once it is edited. */
  isKept = false;
  /** Whether the user has edited it in this tab. */
  wasEdited = false;
  /** Why the last save failed. */
  failure: string | undefined;
  diagram: unknown;
  /** What a closed page had yet to do to it. They are made when it is next on the screen. */
  queued: journal.QueuedEdits | undefined;

  readonly #observer: Observer;
  #writer = newKey();
  #revision = 0;
  #stored: Packed | undefined;
  #storedDisk: ProjectData["disk"];
  /** What is being saved. */
  #writing: Packed | undefined;
  #isInJournal = false;
  /** Set until the journal has the last edit, or until the next save if that did not fit. */
  #isJournalBehind = false;
  /** Set while it finishes the save of another page, which may still be open. */
  #latest: number | undefined;
  /** The count of edits at which it was found too large for the journal. */
  #leftBehindAt: number | undefined;
  #data: ProjectData;
  /** Set while it is the project on the screen. */
  #live: Project | undefined;
  #suspended: ReturnType<Project["suspend"]> | undefined;
  #edits = 0;
  #savedEdits = 0;
  #keepsVersion = false;
  #looks = 0;
  #savedLooks = 0;
  #timer: number | undefined;
  #saving = Promise.resolve();
  #blobWrites = 0;
  #blobFailure: string | undefined;

  constructor(title: string, data: ProjectData, observer: Observer) {
    this.title = title;
    this.#data = data;
    this.#observer = observer;
  }

  /** `lost` names the files whose content was not in storage. */
  static load({ record, packed, disk }: store.Loaded, observer: Observer) {
    const { data, lost } = unpack(packed);
    const keeper = Keeper.#continuing(record, { ...data, disk: without(disk, lost) }, observer);
    keeper.#stored = packed;
    keeper.#storedDisk = disk;
    return { keeper, lost };
  }

  /** Finishes the save that a closing page could not wait for. `packed` holds its contents. */
  static async recover(
    record: journal.EditRecord,
    packed: Packed,
    stored: store.Loaded | undefined,
    observer: Observer,
  ) {
    const { data, lost } = unpack(packed);
    const disk = without(stored?.disk, lost);
    const keeper = Keeper.#continuing(record, { ...data, disk }, observer);
    keeper.#writer = record.writer;
    keeper.#keepsVersion = record.keepsVersion;
    keeper.#stored = stored?.packed;
    keeper.#storedDisk = stored?.disk;
    const isThere =
      JSON.stringify(pack(data, stored?.packed).contents) ===
      JSON.stringify(stored?.packed.contents);
    if (stored && (isThere || stored.record.writer === record.writer))
      keeper.#revision = stored.record.revision;
    if (isThere) keeper.#looks++;
    else keeper.#edits++;
    keeper.#latest = stored?.record.revision;
    await keeper.save();
    keeper.#latest = undefined;
    // The page that wrote the record may only be asleep.
    keeper.#writer = newKey();
    keeper.queued = record.queued;
    return { keeper, lost };
  }

  static #continuing(
    record: ProjectRecord | journal.EditRecord,
    data: ProjectData,
    observer: Observer,
  ) {
    const { tabs, active, diagram } = record.view;
    const keeper = new Keeper(record.title, { ...data, tabs, active }, observer);
    keeper.id = record.id;
    keeper.isKept = true;
    keeper.diagram = diagram;
    keeper.#revision = record.revision;
    return keeper;
  }

  get data(): ProjectData {
    return this.#live?.snapshot() ?? this.#data;
  }

  get hasUnsavedEdits(): boolean {
    return this.#edits > this.#savedEdits;
  }

  /** Whether all of it is in storage, its binary files too. */
  get isSafe(): boolean {
    return !this.hasUnsavedEdits && this.#blobWrites === 0 && !this.#blobFailure;
  }

  /** Whether closing the page now may lose something. The journal cannot hold a binary file. */
  get isAtRisk(): boolean {
    if (this.trouble !== undefined || this.#blobWrites > 0) return true;
    const blobs = this.hasUnsavedEdits ? pack(this.data, this.#stored).blobs.keys() : [];
    return [...blobs].some((key) => !this.#stored?.blobs.has(key));
  }

  get trouble(): string | undefined {
    if (this.failure) return `${this.failure} “${this.title}” is not saved.`;
    return this.#blobFailure && `${this.#blobFailure} Only the text of “${this.title}” is saved.`;
  }

  isUpToDate(record: ProjectRecord): boolean {
    return store.isUpToDate({ writer: this.#writer, revision: this.#revision }, record);
  }

  /** Puts it on the screen, with the undo history that it had when it left. */
  enter(project: Project): void {
    if (this.#suspended) project.resume(this.#suspended);
    else project.load(this.#data);
    this.#live = project;
    this.#suspended = undefined;
    this.looked();
  }

  leave(): Promise<void> {
    this.#data = this.data;
    this.#suspended = this.#live?.suspend();
    this.#live = undefined;
    return this.save();
  }

  /** Stores it as it is. */
  keep(): void {
    this.isKept = true;
    this.#edits++;
    this.#saveSoon();
    this.#journalSoon();
  }

  edited(): void {
    // The state in which it was opened can always be restored.
    this.#keepsVersion ||= !this.wasEdited;
    this.wasEdited = true;
    this.keep();
  }

  /** Replaces all of it, and keeps what it was as a version. Rejects if that cannot be kept. */
  async replace(data: ProjectData, lost: string[]): Promise<void> {
    await this.save();
    if (this.failure)
      throw new Error(`${this.failure} Nothing was restored, since your edits would be lost.`);
    // A version of format 1 says nothing of arrangements.
    const arrangements = data.arrangements ?? this.data.arrangements;
    const { tabs, active, disk } = this.data;
    this.#data = { ...data, arrangements, tabs, active, disk: without(disk, lost) };
    this.#suspended = undefined;
    this.#live?.load(this.#data);
    this.#keepsVersion = true;
    this.edited();
  }

  /** Takes over the tabs and the diagram's view of `other`. */
  lookLike(other: Keeper): void {
    const { tabs, active } = other.data;
    this.#data = { ...this.#data, tabs, active };
    this.diagram = other.diagram;
  }

  looked(): void {
    this.#looks++;
    if (this.isKept) this.#saveSoon();
  }

  /** It was deleted. Only another edit stores it again. */
  async forget(): Promise<void> {
    this.isKept = false;
    await this.#saving;
    this.#savedEdits = this.#edits;
    this.#stored = this.#storedDisk = this.failure = this.#blobFailure = undefined;
    this.writeJournal();
  }

  /** Saves what is unsaved, after any save that is under way. Never fails: see `trouble`. */
  save(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#saving = this.#saving.then(() => this.#saveNow());
    return this.#saving;
  }

  /** Tries again what failed, since there may be room now. */
  retry(): void {
    if (this.#blobFailure && this.#stored) this.#saveBlobs(this.#stored);
    this.save();
  }

  /** For a page that may be about to close. False if it is not certain that its edits will last. */
  secure(): boolean {
    const isWritten = this.writeJournal();
    if (!isWritten && this.#leftBehindAt !== this.#edits) {
      this.#leftBehindAt = this.#edits;
      leaveBehind(this.#unsaved([undefined]));
    }
    this.save();
    return isWritten;
  }

  /** Makes the journal say what is unsaved, which may be nothing. False if an edit does not fit. */
  writeJournal(): boolean {
    const key = this.#writer;
    this.#isInJournal = this.isKept;
    if (this.isKept && (this.hasUnsavedEdits || this.#queuedEdits)) {
      const bases = this.#writing ? [this.#stored, this.#writing] : [this.#stored];
      return journal.write(key, this.#unsaved(bases));
    }
    if (this.isKept && this.#looks > this.#savedLooks) {
      const change = { view: this.#view(this.data) };
      journal.write(key, { format: FORMAT, id: this.id, revision: this.#revision, change });
    } else {
      journal.remove(key);
      this.#isInJournal = false;
    }
    return true;
  }

  get #queuedEdits(): journal.QueuedEdits | undefined {
    return this.queued ?? (this.#live && this.#observer.queuedEdits());
  }

  #unsaved(bases: (Packed | undefined)[]): journal.EditRecord {
    const { packed, ...edit } = this.#edit(this.data);
    return {
      ...edit,
      format: FORMAT,
      edits: this.#edits,
      latest: this.#revision + (this.#writing ? 1 : 0),
      contents: packed.contents,
      ...journal.briefly(packed, bases),
      queued: this.#queuedEdits,
    };
  }

  #saveSoon(): void {
    this.#timer ??= setTimeout(() => this.save(), DELAY_MILLISECONDS);
  }

  /** A page gets no warning when it is killed, nor always when the browser quits. */
  #journalSoon(): void {
    if (this.#isJournalBehind) return;
    this.#isJournalBehind = true;
    queueMicrotask(() => {
      const { files } = this.#stored?.contents ?? this.#data;
      if (files.length <= MOST_FILES_AT_EACH_EDIT) this.#isJournalBehind = !this.writeJournal();
    });
  }

  async #saveNow(): Promise<void> {
    if (!this.isKept) return;
    const looks = this.#looks;
    if (this.hasUnsavedEdits) {
      const record = await this.#saveEdits().catch((error) => {
        this.failure = explain(error);
        return undefined;
      });
      this.#writing = undefined;
      this.#observer.changed(record);
    } else if (looks > this.#savedLooks) {
      // A view that is not saved is not worth a warning.
      await store.saveView(this.id, this.#view(this.data)).catch(() => {});
    }
    this.#savedLooks = looks;
    this.#isJournalBehind = this.#isInJournal && !this.writeJournal();
    if (this.#leftBehindAt !== undefined && this.#savedEdits >= this.#leftBehindAt) {
      this.#leftBehindAt = undefined;
      store.dropUnsaved(this.#writer).catch(() => {});
    }
  }

  async #saveEdits(): Promise<ProjectRecord> {
    const edits = this.#edits;
    const data = this.data;
    const edit = this.#edit(data);
    this.#writing = edit.packed;
    const record = await store.saveEdit(edit);
    if (!record) {
      this.id = newKey();
      this.#stored = this.#storedDisk = this.#blobFailure = undefined;
      this.title = this.#observer.parted(this);
      return this.#saveEdits();
    }
    this.failure = undefined;
    this.#revision = record.revision;
    const before = this.#stored;
    this.#stored = edit.packed;
    this.#savedEdits = edits;
    if (edit.keepsVersion) this.#keepsVersion = false;
    if (data.disk !== this.#storedDisk) store.saveDisk(this.id, data.disk);
    this.#storedDisk = data.disk;
    // An archive that did not fit is not tried again at each keystroke.
    if (edit.packed.blobs.size === 0) this.#blobFailure = undefined;
    else if (!this.#blobFailure) this.#saveBlobs(edit.packed, before);
    return record;
  }

  /** Those that were there `before` are only looked for, which is no reason to hold the user back. */
  async #saveBlobs({ blobs }: Packed, before?: Packed): Promise<void> {
    const writes = [...blobs.keys()].some((key) => !before?.blobs.has(key)) ? 1 : 0;
    this.#blobWrites += writes;
    this.#blobFailure = await store.saveBlobs(this.id, blobs).then(() => undefined, explain);
    this.#blobWrites -= writes;
    this.#observer.changed();
  }

  #edit(data: ProjectData): store.Edit {
    const before = this.#stored;
    const packed = pack(data, before);
    return {
      id: this.id,
      title: this.title,
      writer: this.#writer,
      revision: this.#revision,
      latest: this.#latest,
      view: this.#view(data),
      packed,
      keepsVersion: this.#keepsVersion || (before !== undefined && losesMuch(before, packed)),
    };
  }

  #view({ tabs, active }: ProjectData): View {
    return { tabs, active, diagram: this.diagram };
  }
}

/** A file that storage has lost was not deleted by the user, so a save must leave it on disk. */
function without(disk: ProjectData["disk"], lost: string[]): ProjectData["disk"] {
  if (!disk || lost.length === 0) return disk;
  return { ...disk, stamps: disk.stamps.filter(({ path }) => !lost.includes(path)) };
}
