// The project on the screen: puts one there, hears of its changes, and tells the UI how it stands.

import type { State, Ui } from "../host/library-ui.ts";
import { messageOf } from "../platform/message-format.ts";
import type { Project } from "../project/project.ts";
import type { Keeper } from "../storage/autosave.ts";
import { FULL } from "../storage/database.ts";
import type { QueuedEdits } from "../storage/journal.ts";
import type { Example } from "./examples.ts";
import { Shelf } from "./project-list.ts";
import { clearAddress, remember } from "./tab-state.ts";

export const DRAFT = "Draft";

/** A project to put on the screen. */
export interface Arrival {
  keeper: Keeper;
  example?: Example;
  note?: string;
  /** A link stays in the address until its project is edited, so that a reload opens it again. */
  isFromAddress?: boolean;
  /** That address, once the project has been edited. */
  origin?: string;
}

export class Desk {
  readonly shelf = new Shelf({
    changed: () => this.publish(),
    refreshed: () => this.#followOtherTabs(),
    warn: (message) => this.warn(message),
    queuedEdits: () => this.#queuedEdits(),
  });
  hasUpdate = false;
  readonly #project: Project;
  #ui: Ui | undefined;
  #shown: Arrival | undefined;
  /** The last thing that was asked for, while it is being read or fetched. */
  #awaited: Promise<Arrival> | undefined;
  /** Of what went wrong while a project was read. No pleasantry may take its place. */
  #warning: string | undefined;
  #published = "";

  constructor(project: Project) {
    this.#project = project;
    project.subscribe((change) => {
      if (change === "view") this.keeper?.looked();
      else if (change !== "load") this.#edited();
    });
    addEventListener("pagehide", () => this.#rememberPlace());
  }

  get keeper(): Keeper | undefined {
    return this.#shown?.keeper;
  }

  attach(ui: Ui, first: Arrival): void {
    this.#ui = ui;
    this.#put(first);
    if (this.#warning) this.warn(this.#warning);
  }

  /** After a crash, the UI must not be called again. Saving goes on. */
  detach(): void {
    this.#ui = undefined;
  }

  /** Never replaces work: what leaves the screen is saved, and stays in the list. */
  async show(wanted: Arrival | Promise<Arrival>): Promise<void> {
    const awaited = Promise.resolve(wanted);
    this.#awaited = awaited;
    this.#warning = undefined;
    this.publish();
    const arrival = await awaited.catch((error) => this.warn(messageOf(error)));
    await this.afterEdits();
    if (this.#awaited !== awaited) return;
    this.#awaited = undefined;
    if (arrival && arrival.keeper !== this.keeper) this.#put(arrival);
    this.publish();
  }

  /** Settles once the text has every edit that the user has asked for. */
  afterEdits(): Promise<void> {
    return new Promise((resolve) => (this.#ui ? this.#ui.afterEdits(resolve) : resolve()));
  }

  /** For a page that may be closing: an edit that is still on its way makes an example a project. */
  keepQueuedEdits(): void {
    if (!this.keeper?.isKept && this.#queuedEdits()) this.#edited();
  }

  say(message: string): void {
    this.#ui?.notify(message, false);
  }

  warn(message: string): void {
    this.#warning = message;
    this.#ui?.notify(message, true);
  }

  publish(): void {
    const { keeper, shelf } = this;
    if (!keeper) return;
    const state: State = {
      title: keeper.title,
      standing: this.#standing(keeper),
      trouble:
        shelf.held.find(({ trouble }) => trouble)?.trouble ??
        (shelf.failure && `${shelf.failure} Your work lasts only while this tab is open.`),
      isFull: shelf.held.some(({ trouble }) => trouble?.startsWith(FULL)),
      mayBeCleared: shelf.persistence.isGranted === false,
      isOpening: this.#awaited !== undefined,
      hasUpdate: this.hasUpdate,
      projects: shelf.list(keeper.id),
    };
    const text = JSON.stringify(state);
    if (text === this.#published) return;
    this.#published = text;
    document.title = keeper.isKept ? `${keeper.title} – toscope` : "toscope";
    this.#rememberPlace();
    this.#ui?.show(state);
  }

  #standing(keeper: Keeper): State["standing"] {
    if (!keeper.isKept) return "Untouched";
    if (keeper.trouble) return "Unsaved";
    if (!keeper.isSafe) return "Saving";
    return keeper.wasEdited && this.shelf.isBehind(keeper) ? "Behind" : "Saved";
  }

  #put(arrival: Arrival): void {
    const { keeper, note, isFromAddress } = arrival;
    const left = this.keeper;
    const leaving = left?.leave();
    // What the project reports as it is loaded is nobody's edit.
    this.#shown = undefined;
    keeper.enter(this.#project);
    this.#shown = arrival;
    this.shelf.hold(keeper);
    // The journal has no room for a large file, nor for its handles.
    if (keeper.hasUnsavedEdits) keeper.save();
    this.#ui?.restoreDiagram(keeper.diagram);
    if (!isFromAddress) clearAddress();

    this.#resumeEdits(keeper);

    const backTo = left?.isKept && left.id !== keeper.id ? left : undefined;
    // Whether it is among the projects is only known once storage has answered.
    if (backTo?.hasUnsavedEdits) leaving?.then(() => this.#announce(arrival, backTo));
    if (!backTo?.hasUnsavedEdits) this.#announce(arrival, backTo);
    else if (note) this.#announce(arrival, undefined);
    this.publish();
  }

  #announce(arrival: Arrival, left: Keeper | undefined): void {
    const backTo = this.#warning ? undefined : left;
    if (this.#shown !== arrival || !(arrival.note || backTo)) return;
    const standing = backTo?.failure
      ? "is not saved, and lasts only while this tab is open"
      : "is still in your projects";
    const message = [arrival.note, backTo && `“${backTo.title}” ${standing}.`];
    this.#ui?.notify(message.filter(Boolean).join(" "), false, backTo?.id);
  }

  #queuedEdits(): QueuedEdits | undefined {
    const bytes = this.#ui?.queuedEdits();
    return bytes && { build: WORKER_FILE, bytes: [...bytes] };
  }

  #resumeEdits(keeper: Keeper): void {
    const { queued } = keeper;
    if (!queued || !this.#ui) return;
    keeper.queued = undefined;
    if (queued.build === WORKER_FILE) this.#ui.resumeEdits(Uint8Array.from(queued.bytes));
    else
      this.warn(
        `toscope was updated before it could make your last change to “${keeper.title}”. Make it again.`,
      );
    keeper.writeJournal();
  }

  #edited(): void {
    if (!this.#shown) return;
    const { keeper, example } = this.#shown;
    if (!keeper.isKept) {
      const wasReplaced = example && isMostlyGone(example, keeper);
      keeper.title = this.shelf.freeTitle(wasReplaced ? DRAFT : keeper.title);
    }
    this.#shown.origin = clearAddress() ?? this.#shown.origin;
    const wasSafe = keeper.isSafe;
    keeper.edited();
    if (wasSafe) this.publish();
  }

  /** A tab that only looks keeps up by itself. One with edits and an undo history is asked. */
  async #followOtherTabs(): Promise<void> {
    const { keeper, shelf } = this;
    if (!keeper || !this.#ui) return;
    if (shelf.isGone(keeper)) {
      keeper.forget();
      this.warn(`“${keeper.title}” was deleted outside this tab. Edit it to keep it.`);
    } else if (!keeper.wasEdited && shelf.isBehind(keeper)) {
      const newer = await shelf.take(keeper.id).catch((error) => this.warn(messageOf(error)));
      await this.afterEdits();
      if (!newer || newer === keeper || this.keeper !== keeper || keeper.wasEdited) return;
      newer.lookLike(keeper);
      this.#put({ keeper: newer });
      // It may have changed again while it was read.
      if (shelf.isBehind(newer)) shelf.refresh();
    }
  }

  #rememberPlace(): void {
    const { keeper, example, origin } = this.#shown ?? {};
    if (keeper?.isKept) remember({ project: keeper.id, origin });
    else if (example) remember({ example: example.title, diagram: keeper?.diagram });
  }
}

/** Whether the user has put a text of their own in the place of the example's. */
function isMostlyGone(example: Example, keeper: Keeper): boolean {
  const [first] = example.data.files;
  const now = keeper.data.files.find(({ path }) => path === first?.path)?.text;
  if (first?.text === undefined || now === undefined) return false;
  const lines = new Set(now.split("\n"));
  const kept = first.text.split("\n").filter((line) => lines.has(line));
  return kept.join("\n").length < first.text.length / 2;
}
