// The commands on the user's projects, which the UI calls. It is TypeScript so that projects are
// still saved, and can be downloaded, after a crash of the WebAssembly.

import { exportProject } from "../archive/export.ts";
import type { Opened, ProjectData } from "../files/data.ts";
import type {
  Example as ExampleSummary,
  ShareLink,
  ShareOptions,
  Version,
} from "../generated/messages.ts";
import type { Ui } from "../host/library-ui.ts";
import { download } from "../platform/download.ts";
import { errorMessage, formatTime } from "../platform/message-format.ts";
import { renew } from "../project/digest-renewal.ts";
import type { Project } from "../project/project.ts";
import { readLink } from "../sharing/link.ts";
import { openUrl, UnreachableError } from "../sharing/open-url.ts";
import { describeLink, share } from "../sharing/share.ts";
import { Autosave } from "../storage/autosave.ts";
import { explainStorageError } from "../storage/database.ts";
import { ActiveProject, DRAFT, type ProjectToShow } from "./active-project.ts";
import { EXAMPLES, type Example, FIRST_EXAMPLE } from "./examples.ts";
import { clearOutdatedLocation, linkInLocation, loadTabState, urlInLocation } from "./tab-state.ts";
import { saveOnUnload } from "./unload.ts";
import { AS_OPENED, listVersions, readAsOpened, readVersion } from "./version-history.ts";

export class Library {
  readonly #active: ActiveProject;
  #first: ProjectToShow;
  #moveToUpdate: (() => void) | undefined;

  constructor(project: Project) {
    this.#active = new ActiveProject(project);
    this.#first = this.#example(FIRST_EXAMPLE);
    saveOnUnload(this.#active);
  }

  /** Reads what the tab is to show first. Never fails. */
  async prepare(): Promise<void> {
    clearOutdatedLocation();
    await this.#active.projectList.open();
    const link = linkInLocation();
    const linked = link && (await this.#linked(link).catch((error) => this.#warn(error)));
    this.#first = linked || { ...(await this.#restoreTab()), isFromLocation: true };
  }

  attach(ui: Ui): void {
    this.#active.attach(ui, this.#first);
    const url = !linkInLocation() && urlInLocation();
    if (url) this.#active.show(this.#fetched(url, ui));
    addEventListener("hashchange", () => {
      const link = linkInLocation();
      if (link) this.#active.show(this.#linked(link));
    });
  }

  /** Detaches a UI that has crashed, and gives the project that it showed, then any not saved. */
  detachUi(): Autosave[] {
    this.#active.detach();
    const shown = this.#shown;
    return [
      shown,
      ...this.#active.projectList.cached.filter((it) => it !== shown && !it.isFullySaved),
    ];
  }

  examples(): ExampleSummary[] {
    return EXAMPLES;
  }

  openExample(title: string): void {
    this.#active.show(this.#example(EXAMPLES.find((it) => it.title === title) ?? FIRST_EXAMPLE));
  }

  openBlank(): void {
    const data = { files: [{ path: "service.yaml", text: "" }] };
    this.#active.show({
      autosave: this.#autosave(this.#active.projectList.uniqueTitle(DRAFT), data),
    });
  }

  /** What the user opens is a project at once, unlike an example. */
  openNew(opened: Opened | Promise<Opened>): void {
    const toShow = ({ title, data, note }: Opened): ProjectToShow => {
      const autosave = this.#autosave(this.#active.projectList.uniqueTitle(title), data);
      autosave.markUnsaved();
      return { autosave, note };
    };
    this.#active.show(Promise.resolve(opened).then(toShow));
  }

  open(id: string): void {
    this.#active.show(this.#active.projectList.load(id).then((autosave) => ({ autosave })));
  }

  /** Loads the newest state of the active project, which another tab has saved. */
  loadNewest(): void {
    this.open(this.#shown.id);
  }

  refresh(): void {
    this.#active.projectList.refresh();
  }

  rename(id: string, title: string): void {
    const { projectList } = this.#active;
    if (title.trim()) projectList.rename(id, projectList.uniqueTitle(title.trim(), id));
  }

  async remove(id: string): Promise<void> {
    await this.#active.projectList.remove(id);
    if (this.#shown.id === id && !this.#shown.isStored) this.#active.show(this.#latest());
  }

  setDiagram(state: unknown): void {
    this.#shown.diagram = state;
    this.#shown.viewChanged();
  }

  async versions(then: (versions: Version[], failure?: string) => void): Promise<void> {
    await this.#active.afterEdits();
    await this.#shown.save();
    listVersions(this.#shown.id).then(then, (error) => then([], explainStorageError(error)));
  }

  get activeId(): string {
    return this.#shown.id;
  }

  /** The open project before its first edit. Rejects if that is not known. */
  async asOpened(): Promise<Opened> {
    const autosave = this.#shown;
    if (autosave.original) return { title: AS_OPENED, data: autosave.original };
    await autosave.save();
    const stored = await readAsOpened(autosave.id);
    if (stored) return stored;
    if (autosave.data.baseline || autosave.wasEdited)
      throw new Error("The project as it was opened is no longer kept.");
    return { title: AS_OPENED, data: autosave.data };
  }

  async restore(revision: number): Promise<void> {
    const autosave = this.#shown;
    try {
      const { record, data, lost } = await readVersion(autosave.id, revision);
      await autosave.replace(data, lost);
      this.#active.inform(
        `Restored the version of ${formatTime(record.saved)}. What it replaced is a version too.`,
      );
    } catch (error) {
      this.#warn(error);
    }
    this.#active.publish();
  }

  /** Of the open project. `then` is called when it has gone. */
  removeVersion(revision: number, then: () => void): void {
    this.#active.projectList.removeVersions(this.#shown.id, revision).then(then);
  }

  removeVersions(id: string): void {
    this.#active.projectList.removeVersions(id);
  }

  /** Shows a version beside the project. Like an example, it is only stored if it is edited. */
  openVersion(revision: number): void {
    const { id, title } = this.#shown;
    const read = readVersion(id, revision);
    this.#active.show(
      read.then(({ data }) => ({ autosave: this.#autosave(`${title} (earlier)`, data) })),
    );
  }

  async share(choices: ShareOptions, then: (shared: ShareLink) => void) {
    await this.#active.afterEdits();
    const { title, data } = this.#shown;
    then(await share(title, (await renew(data)).data, choices));
  }

  /** Downloads each project that storage has refused, or else the open one. */
  async downloadUnsaved(): Promise<void> {
    await this.#active.afterEdits();
    const unsaved = this.#active.projectList.cached.filter(({ saveError }) => saveError);
    for (const { title, data } of unsaved.length > 0 ? unsaved : [this.#shown]) {
      await exportProject((await renew(data)).data, title).then(
        ({ name, blob }) => download(name, blob),
        (error) => this.#warn(error),
      );
    }
  }

  saveAgain(): void {
    for (const autosave of this.#active.projectList.cached) autosave.retry();
    this.refresh();
  }

  offerUpdate(moveToUpdate: () => void): void {
    this.#moveToUpdate = moveToUpdate;
    this.#active.hasUpdate = true;
    this.#active.publish();
  }

  async update(): Promise<void> {
    await this.#active.afterEdits();
    await Promise.all(this.#active.projectList.cached.map((autosave) => autosave.save()));
    this.#moveToUpdate?.();
  }

  get #shown(): Autosave {
    return this.#active.autosave ?? this.#first.autosave;
  }

  /** What this tab showed before a reload. A new tab shows the project that was used last. */
  #restoreTab(): Promise<ProjectToShow> | ProjectToShow {
    const tabState = loadTabState();
    const example = EXAMPLES.find(({ title }) => title === tabState.example);
    if (!example) return this.#latest(tabState.project);
    const toShow = this.#example(example);
    toShow.autosave.diagram = tabState.diagram;
    return toShow;
  }

  async #latest(preferred?: string): Promise<ProjectToShow> {
    const projects = this.#active.projectList.list();
    const id = (projects.find((it) => it.id === preferred) ?? projects[0])?.id;
    const autosave =
      id && (await this.#active.projectList.load(id).catch((error) => this.#warn(error)));
    return autosave ? { autosave } : this.#example(FIRST_EXAMPLE);
  }

  #example(example: Example): ProjectToShow {
    const autosave = this.#autosave(example.title, example.data);
    autosave.diagram = example.diagram;
    return { autosave, example };
  }

  async #linked(fragment: string): Promise<ProjectToShow> {
    const linked = await readLink(fragment);
    const { title, files, entry, inputs, arrangements } = linked;
    const autosave = this.#autosave(title.trim() || DRAFT, { files, entry, inputs, arrangements });
    return { autosave, note: describeLink(linked), isFromLocation: true };
  }

  async #fetched(url: string, ui: Ui): Promise<ProjectToShow> {
    const { title, data, note } = await openUrl(
      url,
      (files, entry) => new Promise((resolve) => ui.findMissing(files, entry, resolve)),
    ).catch((error) => {
      const canDownload = error instanceof UnreachableError && navigator.onLine;
      throw canDownload ? new Error(`${error.message} Download the file and open it here.`) : error;
    });
    return { autosave: this.#autosave(title, data), note, isFromLocation: true };
  }

  #autosave(title: string, data: ProjectData): Autosave {
    return new Autosave(title, data, this.#active.projectList.autosaveObserver);
  }

  #warn(error: unknown): undefined {
    this.#active.warn(errorMessage(error));
  }
}
