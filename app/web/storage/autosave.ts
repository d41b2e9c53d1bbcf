// Autosaves one project while this tab works on it, and holds it in memory when that fails.

import type { ProjectData } from "../files/data.ts";
import type { Project } from "../project/project.ts";
import { explainStorageError, writeUnsaved } from "./database.ts";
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
import { isLargeDeletion } from "./versions.ts";

/** From the first unsaved change, not the last, so that steady typing is saved too. */
const DELAY_MILLISECONDS = 250;
/** A record in the journal lists every file. With more, it is only written as the page leaves. */
const MAX_FILES_JOURNALLED_PER_EDIT = 1000;

export interface AutosaveObserver {
  /** `record` is given if an edit was saved. */
  changed(record?: ProjectRecord): void;
  /** Another tab has edited the project, so this one goes on in a copy. Gives the copy's title. */
  forked(autosave: Autosave): string;
  /** The queued edits of the active project. */
  queuedEdits(): journal.QueuedEdits | undefined;
}

export class Autosave {
  id = newKey();
  title: string;
  /** An example or a link is only stored once it is edited. */
  isStored = false;
  /** Whether the user has edited it in this tab. */
  wasEdited = false;
  /** Why the last save failed. */
  failure: string | undefined;
  diagram: unknown;
  /** As it was opened, if that was in this tab. */
  original: ProjectData | undefined;
  /** Edits that a closed page had yet to apply. They are applied when it is next active. */
  queued: journal.QueuedEdits | undefined;

  readonly #observer: AutosaveObserver;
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
  #unsavedRecordAt: number | undefined;
  #data: ProjectData;
  /** Set while it is the active project. */
  #shownIn: Project | undefined;
  #suspended: ReturnType<Project["suspend"]> | undefined;
  #edits = 0;
  #savedEdits = 0;
  #keepsVersion = false;
  #viewChanges = 0;
  #savedViewChanges = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #saving = Promise.resolve();
  #blobWrites = 0;
  #blobFailure: string | undefined;

  constructor(title: string, data: ProjectData, observer: AutosaveObserver) {
    this.title = title;
    this.#data = this.original = data;
    this.#observer = observer;
  }

  /** `lost` names the files whose content was not in storage. */
  static load({ record, packed, disk }: store.Loaded, observer: AutosaveObserver) {
    const { data, lost } = unpack(packed);
    const autosave = Autosave.#fromRecord(
      record,
      { ...data, disk: withoutLostFiles(disk, lost) },
      observer,
    );
    autosave.#stored = packed;
    autosave.#storedDisk = disk;
    return { autosave, lost };
  }

  /** Finishes the save that a closing page could not wait for. `packed` holds its contents. */
  static async recover(
    record: journal.EditRecord,
    packed: Packed,
    stored: store.Loaded | undefined,
    observer: AutosaveObserver,
  ) {
    const { data, lost } = unpack(packed);
    const disk = withoutLostFiles(stored?.disk, lost);
    const autosave = Autosave.#fromRecord(record, { ...data, disk }, observer);
    autosave.#writer = record.writer;
    autosave.#keepsVersion = record.keepsVersion;
    autosave.#stored = stored?.packed;
    autosave.#storedDisk = stored?.disk;
    const isThere =
      JSON.stringify(pack(data, stored?.packed).contents) ===
      JSON.stringify(stored?.packed.contents);
    if (stored && (isThere || stored.record.writer === record.writer))
      autosave.#revision = stored.record.revision;
    if (isThere) autosave.#viewChanges++;
    else autosave.#edits++;
    autosave.#latest = stored?.record.revision;
    await autosave.save();
    autosave.#latest = undefined;
    // The page that wrote the record may only be asleep.
    autosave.#writer = newKey();
    autosave.queued = record.queued;
    return { autosave, lost };
  }

  static #fromRecord(
    record: ProjectRecord | journal.EditRecord,
    data: ProjectData,
    observer: AutosaveObserver,
  ) {
    const { tabs, active, diagram } = record.view;
    const autosave = new Autosave(record.title, { ...data, tabs, active }, observer);
    autosave.id = record.id;
    autosave.isStored = true;
    autosave.original = undefined;
    autosave.diagram = diagram;
    autosave.#revision = record.revision;
    return autosave;
  }

  get data(): ProjectData {
    return this.#shownIn?.snapshot() ?? this.#data;
  }

  get hasUnsavedEdits(): boolean {
    return this.#edits > this.#savedEdits;
  }

  /** Whether all of it is in storage, its binary files too. */
  get isFullySaved(): boolean {
    return !this.hasUnsavedEdits && this.#blobWrites === 0 && !this.#blobFailure;
  }

  /** Whether closing the page now may lose something. The journal cannot hold a binary file. */
  get mayLoseData(): boolean {
    if (this.saveError !== undefined || this.#blobWrites > 0) return true;
    const blobs = this.hasUnsavedEdits ? pack(this.data, this.#stored).blobs.keys() : [];
    return [...blobs].some((key) => !this.#stored?.blobs.has(key));
  }

  get saveError(): string | undefined {
    if (this.failure) return `${this.failure} “${this.title}” is not saved.`;
    return this.#blobFailure && `${this.#blobFailure} Only the text of “${this.title}” is saved.`;
  }

  isUpToDate(record: ProjectRecord): boolean {
    return store.isUpToDate({ writer: this.#writer, revision: this.#revision }, record);
  }

  /** Makes it the active project, with the undo history that it had before. */
  showIn(project: Project): void {
    if (this.#suspended) project.resume(this.#suspended);
    else project.load(this.#data);
    this.#shownIn = project;
    this.#suspended = undefined;
    this.viewChanged();
  }

  hide(): Promise<void> {
    this.#data = this.data;
    this.#suspended = this.#shownIn?.suspend();
    this.#shownIn = undefined;
    return this.save();
  }

  /** Has it saved as it is, with no edit. */
  markUnsaved(): void {
    this.isStored = true;
    this.#edits++;
    this.#saveSoon();
    this.#journalSoon();
  }

  edited(): void {
    // The state in which it was opened can always be restored.
    this.#keepsVersion ||= !this.wasEdited;
    this.wasEdited = true;
    this.markUnsaved();
  }

  /** Replaces all of it, and keeps what it was as a version. Rejects if that cannot be kept. */
  async replace(data: ProjectData, lost: string[]): Promise<void> {
    await this.save();
    if (this.failure)
      throw new Error(`${this.failure} Nothing was restored, since your edits would be lost.`);
    // A version of format 1 says nothing of arrangements.
    const arrangements = data.arrangements ?? this.data.arrangements;
    const { tabs, active, disk } = this.data;
    this.#data = { ...data, arrangements, tabs, active, disk: withoutLostFiles(disk, lost) };
    this.#suspended = undefined;
    this.#shownIn?.load(this.#data);
    this.#keepsVersion = true;
    this.edited();
  }

  /** Takes over the tabs and the diagram's view of `other`. */
  copyViewFrom(other: Autosave): void {
    const { tabs, active } = other.data;
    this.#data = { ...this.#data, tabs, active };
    this.diagram = other.diagram;
  }

  viewChanged(): void {
    this.#viewChanges++;
    if (this.isStored) this.#saveSoon();
  }

  /** It was deleted. Only another edit stores it again. */
  async forget(): Promise<void> {
    this.isStored = false;
    await this.#saving;
    this.#savedEdits = this.#edits;
    this.#stored = this.#storedDisk = this.failure = this.#blobFailure = undefined;
    this.writeJournal();
  }

  /** Saves what is unsaved, after any save that is under way. Never fails: see `saveError`. */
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
  flushForUnload(): boolean {
    const isWritten = this.writeJournal();
    if (!isWritten && this.#unsavedRecordAt !== this.#edits) {
      this.#unsavedRecordAt = this.#edits;
      writeUnsaved(this.#unsaved([undefined]));
    }
    this.save();
    return isWritten;
  }

  /** Makes the journal say what is unsaved, which may be nothing. False if an edit does not fit. */
  writeJournal(): boolean {
    const key = this.#writer;
    this.#isInJournal = this.isStored;
    if (this.isStored && (this.hasUnsavedEdits || this.#queuedEdits)) {
      const bases = this.#writing ? [this.#stored, this.#writing] : [this.#stored];
      return journal.write(key, this.#unsaved(bases));
    }
    if (this.isStored && this.#viewChanges > this.#savedViewChanges) {
      const change = { view: this.#view(this.data) };
      journal.write(key, { format: FORMAT, id: this.id, revision: this.#revision, change });
    } else {
      journal.remove(key);
      this.#isInJournal = false;
    }
    return true;
  }

  get #queuedEdits(): journal.QueuedEdits | undefined {
    return this.queued ?? (this.#shownIn && this.#observer.queuedEdits());
  }

  #unsaved(bases: (Packed | undefined)[]): journal.EditRecord {
    const { packed, ...edit } = this.#edit(this.data);
    return {
      ...edit,
      format: FORMAT,
      edits: this.#edits,
      latest: this.#revision + (this.#writing ? 1 : 0),
      contents: packed.contents,
      ...journal.diffTexts(packed, bases),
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
      if (files.length <= MAX_FILES_JOURNALLED_PER_EDIT)
        this.#isJournalBehind = !this.writeJournal();
    });
  }

  async #saveNow(): Promise<void> {
    if (!this.isStored) return;
    const viewChanges = this.#viewChanges;
    if (this.hasUnsavedEdits) {
      const record = await this.#saveEdits().catch((error) => {
        this.failure = explainStorageError(error);
        return undefined;
      });
      this.#writing = undefined;
      this.#observer.changed(record);
    } else if (viewChanges > this.#savedViewChanges) {
      // A view that is not saved is not worth a warning.
      await store.saveView(this.id, this.#view(this.data)).catch(() => {});
    }
    this.#savedViewChanges = viewChanges;
    this.#isJournalBehind = this.#isInJournal && !this.writeJournal();
    if (this.#unsavedRecordAt !== undefined && this.#savedEdits >= this.#unsavedRecordAt) {
      this.#unsavedRecordAt = undefined;
      store.dropUnsaved(this.#writer).catch(() => {});
    }
  }

  async #saveEdits(): Promise<ProjectRecord> {
    const edits = this.#edits;
    const data = this.data;
    const edit = this.#edit(data);
    this.#writing = edit.packed;
    // An example or a link is first stored with an edit in it.
    const original = this.wasEdited && !this.#stored && this.original;
    const record = await store.saveEdit(edit, original ? pack(original) : undefined);
    if (!record) {
      this.id = newKey();
      this.#stored = this.#storedDisk = this.#blobFailure = undefined;
      this.title = this.#observer.forked(this);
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

  /**
   * Those that were there `before` are only looked for, which is no reason to hold the user back.
   */
  async #saveBlobs({ blobs }: Packed, before?: Packed): Promise<void> {
    const writes = [...blobs.keys()].some((key) => !before?.blobs.has(key)) ? 1 : 0;
    this.#blobWrites += writes;
    this.#blobFailure = await store
      .saveBlobs(this.id, blobs)
      .then(() => undefined, explainStorageError);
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
      keepsVersion: this.#keepsVersion || (before !== undefined && isLargeDeletion(before, packed)),
    };
  }

  #view({ tabs, active }: ProjectData): View {
    return { tabs, active, diagram: this.diagram };
  }
}

/** A file that storage has lost was not deleted by the user, so a save must leave it on disk. */
function withoutLostFiles(disk: ProjectData["disk"], lost: string[]): ProjectData["disk"] {
  if (!disk || lost.length === 0) return disk;
  return { ...disk, stamps: disk.stamps.filter(({ path }) => !lost.includes(path)) };
}
