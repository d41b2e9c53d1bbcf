// The active project: switches to another, follows its changes, and publishes its save status.

import type { LibraryState } from "../generated/messages.ts";
import type { Ui } from "../host/library-ui.ts";
import { errorMessage } from "../platform/message-format.ts";
import type { Project } from "../project/project.ts";
import type { Autosave } from "../storage/autosave.ts";
import { STORAGE_FULL } from "../storage/database.ts";
import type { QueuedEdits } from "../storage/journal.ts";
import type { Example } from "./examples.ts";
import { ProjectList } from "./project-list.ts";
import { clearLocation, saveTabState } from "./tab-state.ts";

export const DRAFT = "Draft";

/** A project that is to become the active one. */
export interface ProjectToShow {
  autosave: Autosave;
  example?: Example;
  note?: string;
  /** A link stays in the address until its project is edited, so that a reload opens it again. */
  isFromLocation?: boolean;
  /** That address, once the project has been edited. */
  origin?: string;
}

export class ActiveProject {
  readonly projectList = new ProjectList({
    changed: () => this.publish(),
    refreshed: () => this.#followOtherTabs(),
    warn: (message) => this.warn(message),
    queuedEdits: () => this.#queuedEdits(),
  });
  hasUpdate = false;
  readonly #project: Project;
  #ui: Ui | undefined;
  #shown: ProjectToShow | undefined;
  /** The last thing that was asked for, while it is being read or fetched. */
  #pending: Promise<ProjectToShow> | undefined;
  /** What went wrong while a project was read. No mere notice may replace it. */
  #warning: string | undefined;
  #published = "";

  constructor(project: Project) {
    this.#project = project;
    project.subscribe((change) => {
      if (change === "view") this.autosave?.viewChanged();
      else if (change !== "load") this.#edited();
    });
    addEventListener("pagehide", () => this.#saveTabState());
  }

  get autosave(): Autosave | undefined {
    return this.#shown?.autosave;
  }

  attach(ui: Ui, first: ProjectToShow): void {
    this.#ui = ui;
    this.#switchTo(first);
    if (this.#warning) this.warn(this.#warning);
  }

  /** After a crash, the UI must not be called again. Saving goes on. */
  detach(): void {
    this.#ui = undefined;
  }

  /** Never replaces work: the project that was active is saved, and stays in the list. */
  async show(wanted: ProjectToShow | Promise<ProjectToShow>): Promise<void> {
    const pending = Promise.resolve(wanted);
    this.#pending = pending;
    this.#warning = undefined;
    this.publish();
    const toShow = await pending.catch((error) => this.warn(errorMessage(error)));
    await this.afterEdits();
    if (this.#pending !== pending) return;
    this.#pending = undefined;
    if (toShow && toShow.autosave !== this.autosave) this.#switchTo(toShow);
    this.publish();
  }

  /** Settles once the text has every edit that the user has asked for. */
  afterEdits(): Promise<void> {
    return new Promise((resolve) => (this.#ui ? this.#ui.afterEdits(resolve) : resolve()));
  }

  /**
   * For a page that may be closing: an edit that is still on its way makes an example a project.
   */
  keepQueuedEdits(): void {
    if (!this.autosave?.isStored && this.#queuedEdits()) this.#edited();
  }

  inform(message: string): void {
    this.#ui?.notify(message, false);
  }

  warn(message: string): void {
    this.#warning = message;
    this.#ui?.notify(message, true);
  }

  publish(): void {
    const { autosave, projectList } = this;
    if (!autosave) return;
    const state: LibraryState = {
      title: autosave.title,
      status: this.#status(autosave),
      saveError:
        projectList.cached.find(({ saveError }) => saveError)?.saveError ??
        (projectList.failure &&
          `${projectList.failure} Your work lasts only while this tab is open.`),
      isFull: projectList.cached.some(({ saveError }) => saveError?.startsWith(STORAGE_FULL)),
      mayBeCleared: projectList.persistence.isGranted === false,
      isOpening: this.#pending !== undefined,
      hasUpdate: this.hasUpdate,
      projects: projectList.list(autosave.id),
    };
    const text = JSON.stringify(state);
    if (text === this.#published) return;
    this.#published = text;
    document.title = autosave.isStored ? `${autosave.title} – toscope` : "toscope";
    this.#saveTabState();
    this.#ui?.show(state);
  }

  #status(autosave: Autosave): LibraryState["status"] {
    if (!autosave.isStored) return "Untouched";
    if (autosave.saveError) return "Unsaved";
    if (!autosave.isFullySaved) return "Saving";
    return autosave.wasEdited && this.projectList.isOutdated(autosave) ? "Behind" : "Saved";
  }

  #switchTo(toShow: ProjectToShow): void {
    const { autosave, note, isFromLocation } = toShow;
    const left = this.autosave;
    const saving = left?.hide();
    // The changes that the project reports as it is loaded are not edits.
    this.#shown = undefined;
    autosave.showIn(this.#project);
    this.#shown = toShow;
    this.projectList.cache(autosave);
    // The journal has no room for a large file, nor for its handles.
    if (autosave.hasUnsavedEdits) autosave.save();
    this.#ui?.restoreDiagram(autosave.diagram);
    if (!isFromLocation) clearLocation();

    this.#resumeEdits(autosave);

    const backTo = left?.isStored && left.id !== autosave.id ? left : undefined;
    // Whether it is among the projects is only known once storage has answered.
    if (backTo?.hasUnsavedEdits) saving?.then(() => this.#announce(toShow, backTo));
    if (!backTo?.hasUnsavedEdits) this.#announce(toShow, backTo);
    else if (note) this.#announce(toShow, undefined);
    this.publish();
  }

  #announce(toShow: ProjectToShow, left: Autosave | undefined): void {
    const backTo = this.#warning ? undefined : left;
    if (this.#shown !== toShow || !(toShow.note || backTo)) return;
    const status = backTo?.failure
      ? "is not saved, and lasts only while this tab is open"
      : "is still in your projects";
    const message = [toShow.note, backTo && `“${backTo.title}” ${status}.`];
    this.#ui?.notify(message.filter(Boolean).join(" "), false, backTo?.id);
  }

  #queuedEdits(): QueuedEdits | undefined {
    const bytes = this.#ui?.queuedEdits();
    return bytes && { build: WORKER_FILE, bytes: [...bytes] };
  }

  #resumeEdits(autosave: Autosave): void {
    const { queued } = autosave;
    if (!queued || !this.#ui) return;
    autosave.queued = undefined;
    if (queued.build === WORKER_FILE) this.#ui.resumeEdits(Uint8Array.from(queued.bytes));
    else
      this.warn(
        `toscope was updated before it could make your last change to “${autosave.title}”. Make it again.`,
      );
    autosave.writeJournal();
  }

  #edited(): void {
    if (!this.#shown) return;
    const { autosave, example } = this.#shown;
    if (!autosave.isStored) {
      const wasReplaced = example && isMostlyReplaced(example, autosave);
      autosave.title = this.projectList.uniqueTitle(wasReplaced ? DRAFT : autosave.title);
    }
    this.#shown.origin = clearLocation() ?? this.#shown.origin;
    const wasSafe = autosave.isFullySaved;
    autosave.edited();
    if (wasSafe) this.publish();
  }

  /** A tab with no edits follows other tabs by itself. In one with edits, the user is asked. */
  async #followOtherTabs(): Promise<void> {
    const { autosave, projectList } = this;
    if (!autosave || !this.#ui) return;
    if (projectList.isGone(autosave)) {
      autosave.forget();
      this.warn(`“${autosave.title}” was deleted outside this tab. Edit it to keep it.`);
    } else if (!autosave.wasEdited && projectList.isOutdated(autosave)) {
      const newer = await projectList
        .load(autosave.id)
        .catch((error) => this.warn(errorMessage(error)));
      await this.afterEdits();
      if (!newer || newer === autosave || this.autosave !== autosave || autosave.wasEdited) return;
      newer.copyViewFrom(autosave);
      this.#switchTo({ autosave: newer });
      // It may have changed again while it was read.
      if (projectList.isOutdated(newer)) projectList.refresh();
    }
  }

  #saveTabState(): void {
    const { autosave, example, origin } = this.#shown ?? {};
    if (autosave?.isStored) saveTabState({ project: autosave.id, origin });
    else if (example) saveTabState({ example: example.title, diagram: autosave?.diagram });
  }
}

/** Whether the user has put a text of their own in the place of the example's. */
function isMostlyReplaced(example: Example, autosave: Autosave): boolean {
  const [first] = example.data.files;
  const now = autosave.data.files.find(({ path }) => path === first?.path)?.text;
  if (first?.text === undefined || now === undefined) return false;
  const lines = new Set(now.split("\n"));
  const kept = first.text.split("\n").filter((line) => lines.has(line));
  return kept.join("\n").length < first.text.length / 2;
}
