// The commands on the user's projects, which the UI calls. It is TypeScript so that projects are
// still saved, and can be handed over, after a crash of the WebAssembly.

import { exportProject } from "../archive/export.ts";
import type { Opened, ProjectData } from "../files/data.ts";
import type { Shared, Ui, Version } from "../host/library-ui.ts";
import { download } from "../platform/download.ts";
import { messageOf, when } from "../platform/message-format.ts";
import { renew } from "../project/digest-renewal.ts";
import type { Project } from "../project/project.ts";
import { readLink } from "../sharing/link.ts";
import type { Choices } from "../sharing/link-contents.ts";
import { openUrl, Unreachable } from "../sharing/open-url.ts";
import { describeLink, share } from "../sharing/share.ts";
import { Keeper } from "../storage/autosave.ts";
import { explain } from "../storage/database.ts";
import { type Arrival, Desk, DRAFT } from "./active-project.ts";
import { EXAMPLES, type Example, FIRST_EXAMPLE } from "./examples.ts";
import { clearOutdatedAddress, linkInAddress, recall, urlInAddress } from "./tab-state.ts";
import { guardLeaving } from "./unload.ts";
import { listVersions, readVersion } from "./version-history.ts";

export class Library {
  readonly #desk: Desk;
  #first: Arrival;
  #moveToUpdate: (() => void) | undefined;

  constructor(project: Project) {
    this.#desk = new Desk(project);
    this.#first = this.#example(FIRST_EXAMPLE);
    guardLeaving(this.#desk);
  }

  /** Reads what the tab is to show first. Never fails. */
  async prepare(): Promise<void> {
    clearOutdatedAddress();
    await this.#desk.shelf.open();
    const link = linkInAddress();
    const linked = link && (await this.#linked(link).catch((error) => this.#warn(error)));
    this.#first = linked || { ...(await this.#lastPlace()), isFromAddress: true };
  }

  attach(ui: Ui): void {
    this.#desk.attach(ui, this.#first);
    const url = !linkInAddress() && urlInAddress();
    if (url) this.#desk.show(this.#fetched(url, ui));
    addEventListener("hashchange", () => {
      const link = linkInAddress();
      if (link) this.#desk.show(this.#linked(link));
    });
  }

  /** Lets go of a UI that has crashed, and gives the project that it showed, then any not saved. */
  abandonUi(): Keeper[] {
    this.#desk.detach();
    const shown = this.#shown;
    return [shown, ...this.#desk.shelf.held.filter((it) => it !== shown && !it.isSafe)];
  }

  examples(): { title: string; summary: string }[] {
    return EXAMPLES;
  }

  openExample(title: string): void {
    this.#desk.show(this.#example(EXAMPLES.find((it) => it.title === title) ?? FIRST_EXAMPLE));
  }

  openBlank(): void {
    const data = { files: [{ path: "service.yaml", text: "" }] };
    this.#desk.show({ keeper: this.#keeper(this.#desk.shelf.freeTitle(DRAFT), data) });
  }

  /** What the user opens is a project at once, unlike an example. */
  openNew(opened: Opened | Promise<Opened>): void {
    const arrive = ({ title, data, note }: Opened): Arrival => {
      const keeper = this.#keeper(this.#desk.shelf.freeTitle(title), data);
      keeper.keep();
      return { keeper, note };
    };
    this.#desk.show(Promise.resolve(opened).then(arrive));
  }

  open(id: string): void {
    this.#desk.show(this.#desk.shelf.take(id).then((keeper) => ({ keeper })));
  }

  /** Turns to what another tab has made of the open project. */
  catchUp(): void {
    this.open(this.#shown.id);
  }

  refresh(): void {
    this.#desk.shelf.refresh();
  }

  rename(id: string, title: string): void {
    const { shelf } = this.#desk;
    if (title.trim()) shelf.rename(id, shelf.freeTitle(title.trim(), id));
  }

  async remove(id: string): Promise<void> {
    await this.#desk.shelf.remove(id);
    if (this.#shown.id === id && !this.#shown.isKept) this.#desk.show(this.#latest());
  }

  setDiagram(state: unknown): void {
    this.#shown.diagram = state;
    this.#shown.looked();
  }

  async versions(then: (versions: Version[], failure?: string) => void): Promise<void> {
    await this.#desk.afterEdits();
    await this.#shown.save();
    listVersions(this.#shown.id).then(then, (error) => then([], explain(error)));
  }

  async restore(revision: number): Promise<void> {
    const keeper = this.#shown;
    try {
      const { record, data, lost } = await readVersion(keeper.id, revision);
      await keeper.replace(data, lost);
      this.#desk.say(
        `Restored the version of ${when(record.saved)}. What it replaced is a version too.`,
      );
    } catch (error) {
      this.#warn(error);
    }
    this.#desk.publish();
  }

  /** Of the open project. `then` is called when it has gone. */
  removeVersion(revision: number, then: () => void): void {
    this.#desk.shelf.removeVersions(this.#shown.id, revision).then(then);
  }

  removeVersions(id: string): void {
    this.#desk.shelf.removeVersions(id);
  }

  /** Shows a version beside the project. Like an example, it is only stored if it is edited. */
  openVersion(revision: number): void {
    const { id, title } = this.#shown;
    const read = readVersion(id, revision);
    this.#desk.show(
      read.then(({ data }) => ({ keeper: this.#keeper(`${title} (earlier)`, data) })),
    );
  }

  async share(choices: Choices, then: (shared: Shared) => void) {
    await this.#desk.afterEdits();
    const { title, data } = this.#shown;
    then(await share(title, (await renew(data)).data, choices));
  }

  /** Downloads each project that storage has refused, or else the open one. */
  async downloadUnsaved(): Promise<void> {
    await this.#desk.afterEdits();
    const unsaved = this.#desk.shelf.held.filter(({ trouble }) => trouble);
    for (const { title, data } of unsaved.length > 0 ? unsaved : [this.#shown]) {
      await exportProject((await renew(data)).data, title).then(
        ({ name, blob }) => download(name, blob),
        (error) => this.#warn(error),
      );
    }
  }

  saveAgain(): void {
    for (const keeper of this.#desk.shelf.held) keeper.retry();
    this.refresh();
  }

  offerUpdate(moveToUpdate: () => void): void {
    this.#moveToUpdate = moveToUpdate;
    this.#desk.hasUpdate = true;
    this.#desk.publish();
  }

  async update(): Promise<void> {
    await this.#desk.afterEdits();
    await Promise.all(this.#desk.shelf.held.map((keeper) => keeper.save()));
    this.#moveToUpdate?.();
  }

  get #shown(): Keeper {
    return this.#desk.keeper ?? this.#first.keeper;
  }

  /** What this tab showed before a reload. A new tab shows the project that was used last. */
  #lastPlace(): Promise<Arrival> | Arrival {
    const place = recall();
    const example = EXAMPLES.find(({ title }) => title === place.example);
    if (!example) return this.#latest(place.project);
    const arrival = this.#example(example);
    arrival.keeper.diagram = place.diagram;
    return arrival;
  }

  async #latest(preferred?: string): Promise<Arrival> {
    const projects = this.#desk.shelf.list();
    const id = (projects.find((it) => it.id === preferred) ?? projects[0])?.id;
    const keeper = id && (await this.#desk.shelf.take(id).catch((error) => this.#warn(error)));
    return keeper ? { keeper } : this.#example(FIRST_EXAMPLE);
  }

  #example(example: Example): Arrival {
    const keeper = this.#keeper(example.title, example.data);
    keeper.diagram = example.diagram;
    return { keeper, example };
  }

  async #linked(fragment: string): Promise<Arrival> {
    const linked = await readLink(fragment);
    const { title, files, entry, inputs, arrangements } = linked;
    const keeper = this.#keeper(title.trim() || DRAFT, { files, entry, inputs, arrangements });
    return { keeper, note: describeLink(linked), isFromAddress: true };
  }

  async #fetched(url: string, ui: Ui): Promise<Arrival> {
    const { title, data, note } = await openUrl(
      url,
      (files, entry) => new Promise((resolve) => ui.findMissing(files, entry, resolve)),
    ).catch((error) => {
      const canDownload = error instanceof Unreachable && navigator.onLine;
      throw canDownload ? new Error(`${error.message} Download the file and open it here.`) : error;
    });
    return { keeper: this.#keeper(title, data), note, isFromAddress: true };
  }

  #keeper(title: string, data: ProjectData): Keeper {
    return new Keeper(title, data, this.#desk.shelf.keeperObserver);
  }

  #warn(error: unknown): undefined {
    this.#desk.warn(messageOf(error));
  }
}
