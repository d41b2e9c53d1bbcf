// One viewer in an element's shadow root, with all that it holds.

import styles from "toscope:viewer.css";
import type { Viewer } from "toscope:viewer.js";
import type { FileData, Opened, ProjectData } from "../files/data.ts";
import type { Outcome } from "../generated/messages.ts";
import { markBidiControls } from "../platform/bidi-controls.ts";
import { errorMessage } from "../platform/message-format.ts";
import { ignoreRepeatedClicks } from "../platform/repeated-clicks.ts";
import { Project } from "../project/project.ts";
import { fetchImport } from "../transfer/fetch-import.ts";
import { read } from "../transfer/open.ts";
import { pickWithInput } from "../transfer/picker.ts";
import {
  asSentence,
  directionError,
  focusError,
  layersError,
  layersIn,
  selectError,
  themeError,
  workflowError,
} from "./attributes.ts";
import type { Compared } from "./compare.ts";
import { editorLink } from "./editor-link.ts";
import { isolateEvents } from "./event-isolation.ts";
import { fullScreenToggle } from "./full-screen.ts";
import type { CreateDisplay } from "./host.ts";
import { Listing } from "./listing.ts";
import type { ElementShell, Settings } from "./runtime-interface.ts";
import { Theme } from "./theme.ts";
import { type ViewerModule, WORKER_SOURCES } from "./viewer-module.ts";

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

type Attribute =
  "compare" | "view" | "topology" | "direction" | "focus" | "layers" | "select" | "theme";

export class MountedViewer {
  readonly source: Settings["source"];
  readonly openChannel: ViewerModule["openChannel"];
  readonly #viewerModule: ViewerModule;
  readonly #shell: ElementShell;
  readonly #title: string;
  readonly #omitted: Opened["omitted"];
  readonly #project = new Project();
  readonly #box = document.createElement("div");
  readonly #theme: Theme;
  readonly #viewer: Viewer;
  readonly #cleanups: (() => void)[] = [];
  #settings: Settings | undefined;
  #compared: Compared | undefined;
  /** The author has given a text, and `toscope-ready` is owed for it. */
  #isReadyPending = true;
  /**
   * The attributes that have yet to be checked against the text. The reader may change view later.
   */
  readonly #unchecked = new Set<Attribute>();
  readonly #attributeErrors: Partial<Record<Attribute, string>> = {};
  #isUpdatingTexts = false;
  #isEdited = false;
  #settling: number | undefined;
  #linkGeneration = 0;

  constructor(
    viewerModule: ViewerModule,
    openChannel: ViewerModule["openChannel"],
    { title, data, omitted }: Opened,
    source: Settings["source"],
    createEditor: CreateDisplay | undefined,
    shell: ElementShell,
  ) {
    this.source = source;
    this.openChannel = openChannel;
    this.#viewerModule = viewerModule;
    this.#shell = shell;
    this.#title = title;
    this.#omitted = omitted;
    const [{ root }, box, project] = [shell, this.#box, this.#project];
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
    box.className = "toscope is-starting";
    root.append(box);
    isolateEvents(box);
    markBidiControls(box);
    ignoreRepeatedClicks(box);
    this.#theme = new Theme(root, box);
    project.load(data);
    this.#cleanups.push(project.subscribe((change) => this.#changed(change === "content")));
    this.#viewer = viewerModule.mount(box, {
      source,
      createEditor: (onChange, onCursor) => {
        const display = createEditor?.(onChange, onCursor, project, root);
        this.#cleanups.push(() => display?.destroy?.());
        return display ?? new Listing(onChange, onCursor, project);
      },
      openChannel: (...parts) => {
        const channel = openChannel(...parts);
        this.#cleanups.push(() => channel.end());
        return channel;
      },
      toggleFullScreen: fullScreenToggle(box),
      fetchImport: (url) => void this.#supply(async () => [await fetchImport(url)]),
      addImport: (path) =>
        pickWithInput(path ? "file" : "files", (picked) => {
          const placed = picked().found.map((it) => ({ ...it, path: path ?? it.path }));
          void this.#supply(() => read(placed, false, "What you chose"));
        }),
      onOutcome: (outcome) => {
        // The worker is idle for an instant between an analysis and its picture.
        clearTimeout(this.#settling);
        if (outcome) this.#settling = setTimeout(() => this.#settle(outcome));
      },
      onSelect: (selected) => queueMicrotask(() => shell.emit("toscope-select", selected ?? null)),
    });
  }

  apply(settings: Settings): void {
    const old = this.#settings;
    this.#settings = settings;
    this.#theme.choose(settings.theme);
    this.#setAttributeError("theme", themeError(settings.theme));
    if (settings.topology !== (old?.topology ?? null)) this.#showTopology();
    if (settings.select !== (old?.select ?? null)) {
      clearTimeout(this.#settling);
      this.#unchecked.add("select");
      this.#viewer.select(settings.select ?? undefined);
    }
    if (settings.editor !== old?.editor) void this.#link();
    if (settings.hidesProblems !== (old?.hidesProblems ?? false))
      this.#viewer.hideProblems(settings.hidesProblems);
    this.#setAttributeError("direction", directionError(settings.direction));
    this.#setAttributeError("layers", layersError(settings.layers));
    const shaping = ["view", "direction", "focus", "layers"] as const;
    if (shaping.some((it) => settings[it] !== (old?.[it] ?? null))) this.#showView(settings);
  }

  compare(compared: Compared | undefined): void {
    if (compared === this.#compared) return;
    this.#compared = compared;
    this.#viewer.compare(compared?.base);
    this.#setAttributeError("compare", compared?.failure);
  }

  /** Takes new texts for the same files, and keeps the view. False for other files. */
  updateTexts({ files, entry }: ProjectData): boolean {
    const project = this.#project;
    const isSame = entry === project.entry?.path && files.length === project.files.length;
    if (!isSame || !files.every(({ path }) => project.file(path))) return false;
    this.#isReadyPending = this.#isUpdatingTexts = true;
    this.#unchecked.add("view");
    project.put(files);
    this.#isUpdatingTexts = false;
    if (this.#attributeErrors.topology) this.#showTopology();
    return true;
  }

  snapshot(): ProjectData {
    return this.#project.snapshot();
  }

  print(isPrinting: boolean): void {
    this.#viewer.print(isPrinting);
  }

  dispose(): void {
    clearTimeout(this.#settling);
    this.#linkGeneration++;
    this.#theme.dispose();
    // Removing what has the focus sends events, which must find the viewer still there.
    this.#box.remove();
    for (const cleanups of this.#cleanups.splice(0)) cleanups();
    if (!this.#viewerModule.hasCrashed) this.#viewer.free();
  }

  #showView({ view, direction, focus, layers }: Settings): void {
    clearTimeout(this.#settling);
    this.#unchecked.add("view").add("focus");
    const runsRight = directionError(direction) || !direction ? undefined : direction === "right";
    this.#viewer.showView(view ?? undefined, runsRight, focus ?? undefined, layersIn(layers));
  }

  #showTopology(): void {
    clearTimeout(this.#settling);
    this.#unchecked.add("topology");
    this.#viewer.showTopology(this.#settings?.topology ?? undefined);
  }

  /** Takes the files of imports from the reader. The template itself stays as it is. */
  async #supply(load: () => Promise<FileData[]>): Promise<void> {
    const loaded = await load().catch(errorMessage);
    if (!this.#box.parentNode || this.#viewerModule.hasCrashed) return;
    if (typeof loaded === "string") return this.#viewer.warn(loaded);
    this.#viewer.warn(undefined);
    this.#isEdited = this.#isUpdatingTexts = true;
    this.#project.put(loaded.filter(({ path }) => path !== this.#project.entry?.path));
    this.#isUpdatingTexts = false;
    await this.#link();
  }

  #changed(isContent: boolean): void {
    const value = this.#project.entry?.data.text;
    if (value === undefined || this.#isUpdatingTexts) return;
    this.#shell.noteText(value);
    if (!isContent) return;
    this.#isEdited = true;
    void this.#link();
    const { active, entry } = this.#project;
    const other = active && active !== entry && { path: active.path, text: active.data.text ?? "" };
    queueMicrotask(() =>
      this.#shell.emit("toscope-change", { value, ...(other && { file: other }) }),
    );
  }

  /** False if the picture is not the one that was asked for, and no reader could put that right. */
  #checkAttributes(outcome: Outcome): boolean {
    const { workflows, hasSelection, hasFocus, unknownTopology, unknownView } = outcome;
    if (!workflows || !this.#settings) return true;
    const { view, select, focus } = this.#settings;
    if (this.#unchecked.delete("focus") || hasFocus)
      this.#setAttributeError("focus", focusError(focus, hasFocus));
    if (this.#unchecked.delete("select") || hasSelection)
      this.#setAttributeError("select", selectError(select, hasSelection));
    return (
      this.#checkPicture("topology", asSentence(unknownTopology)) &&
      this.#checkPicture("view", asSentence(unknownView) ?? workflowError(view, workflows))
    );
  }

  #checkPicture(attribute: Attribute, problem: string | undefined): boolean {
    if (!this.#unchecked.delete(attribute) && problem) return true;
    if (problem && this.source !== "editable") {
      this.#shell.fail(new Error(problem));
      return false;
    }
    this.#setAttributeError(attribute, problem);
    return true;
  }

  #setAttributeError(attribute: Attribute, problem: string | undefined): void {
    if (this.#attributeErrors[attribute] === problem) return;
    this.#attributeErrors[attribute] = problem;
    this.#viewer.warn(Object.values(this.#attributeErrors).filter(Boolean).join(" ") || undefined);
  }

  async #settle(outcome: Outcome): Promise<void> {
    if (!this.#checkAttributes(outcome) || !this.#isReadyPending) return;
    const { errors, warnings, failure } = outcome;
    if (failure) {
      this.#shell.fail(new Error(`Its worker stopped: ${failure}.`, { cause: WORKER_SOURCES }));
      return;
    }
    this.#isReadyPending = false;
    this.#changed(false);
    await this.#link();
    if (!this.#box.parentNode) return;
    this.#box.classList.remove("is-starting");
    this.#shell.reveal();
    this.#shell.emit("toscope-ready", { errors, warnings });
  }

  async #link(): Promise<void> {
    const generation = ++this.#linkGeneration;
    const { editor = null, src = null } = this.#settings ?? {};
    const link = await editorLink(
      editor,
      this.#title,
      this.snapshot(),
      this.#isEdited ? null : src,
      this.#omitted,
    );
    if (generation === this.#linkGeneration && !this.#viewerModule.hasCrashed)
      this.#viewer.linkToEditor(link);
  }
}
