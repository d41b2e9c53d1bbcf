// One viewer in an element's shadow root, with all that it holds.

import styles from "toscope:viewer.css";
import type { Viewer } from "toscope:viewer.js";
import type { Opened, ProjectData } from "../files/data.ts";
import { markBidiControls } from "../platform/bidi-controls.ts";
import { ignoreRepeatedClicks } from "../platform/repeated-clicks.ts";
import { Project } from "../project/project.ts";
import { selectMistake, themeMistake, workflowMistake } from "./attributes.ts";
import { editorLink } from "./editor-link.ts";
import { type Engine, WORKER_SOURCES } from "./engine.ts";
import { mindManners } from "./event-isolation.ts";
import { fullScreenSwitch } from "./full-screen.ts";
import type { CreateDisplay, Outcome } from "./host.ts";
import { Listing } from "./listing.ts";
import type { Settings, Shell } from "./runtime-interface.ts";
import { Theme } from "./theme.ts";

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export class Mounted {
  readonly source: Settings["source"];
  readonly #engine: Engine;
  readonly #shell: Shell;
  readonly #title: string;
  readonly #omitted: Opened["omitted"];
  readonly #project = new Project();
  readonly #box = document.createElement("div");
  readonly #theme: Theme;
  readonly #viewer: Viewer;
  readonly #undo: (() => void)[] = [];
  #settings: Settings | undefined;
  /** The author has given a text, and `toscope-ready` is owed for it. */
  #isAwaited = true;
  /** The attributes that have yet to be held against the text. The reader may stray from them. */
  readonly #unchecked = new Set<"view" | "select">();
  readonly #mistakes: Partial<Record<"view" | "select" | "theme", string>> = {};
  #isTaking = false;
  #isEdited = false;
  #settling: number | undefined;
  #links = 0;

  constructor(
    engine: Engine,
    { title, data, omitted }: Opened,
    source: Settings["source"],
    createEditor: CreateDisplay | undefined,
    shell: Shell,
  ) {
    this.source = source;
    this.#engine = engine;
    this.#shell = shell;
    this.#title = title;
    this.#omitted = omitted;
    const [{ root }, box, project] = [shell, this.#box, this.#project];
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
    box.className = "toscope is-starting";
    root.append(box);
    mindManners(box);
    markBidiControls(box);
    ignoreRepeatedClicks(box);
    this.#theme = new Theme(root, box);
    project.load(data);
    this.#undo.push(project.subscribe((change) => this.#changed(change === "content")));
    this.#viewer = engine.mount(box, {
      source,
      createEditor: (onChange, onCursor) => {
        const display = createEditor?.(onChange, onCursor, project, root);
        this.#undo.push(() => display?.destroy?.());
        return display ?? new Listing(onChange, onCursor, project);
      },
      openChannel: (...parts) => {
        const channel = engine.openChannel(...parts);
        this.#undo.push(() => channel.end());
        return channel;
      },
      toggleFullScreen: fullScreenSwitch(box),
      onOutcome: (outcome) => {
        // The worker rests for an instant between an analysis and its picture.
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
    this.#note("theme", themeMistake(settings.theme));
    if (settings.select !== (old?.select ?? null)) {
      clearTimeout(this.#settling);
      this.#unchecked.add("select");
      this.#viewer.select(settings.select ?? undefined);
    }
    if (settings.editor !== old?.editor) void this.#link();
    if (settings.view === (old?.view ?? null)) return;
    this.#unchecked.add("view");
    try {
      this.#viewer.showView(settings.view ?? undefined);
    } catch (error) {
      throw new Error(`There is no view \`${settings.view}\`: ${(error as Error).message}.`);
    }
  }

  /** Takes new texts for the same files, and keeps the view. False for other files. */
  take({ files, entry }: ProjectData): boolean {
    const project = this.#project;
    const isSame = entry === project.entry?.path && files.length === project.files.length;
    if (!isSame || !files.every(({ path }) => project.file(path))) return false;
    this.#isAwaited = this.#isTaking = true;
    this.#unchecked.add("view");
    project.put(files);
    this.#isTaking = false;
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
    this.#links++;
    this.#theme.dispose();
    // Removing what has the focus sends events, which must find the viewer still there.
    this.#box.remove();
    for (const undo of this.#undo.splice(0)) undo();
    if (!this.#engine.hasCrashed) this.#viewer.free();
  }

  #changed(isContent: boolean): void {
    const value = this.#project.entry?.data.text;
    if (value === undefined || this.#isTaking) return;
    this.#shell.noteText(value);
    if (!isContent) return;
    this.#isEdited = true;
    void this.#link();
    queueMicrotask(() => this.#shell.emit("toscope-change", { value }));
  }

  /** False if the picture is not the one that was asked for, and no reader could put that right. */
  #checkAttributes({ workflows, hasSelection }: Outcome): boolean {
    if (!workflows || !this.#settings) return true;
    const { view, select } = this.#settings;
    if (this.#unchecked.delete("select") || hasSelection)
      this.#note("select", selectMistake(select, hasSelection));
    const mistake = workflowMistake(view, workflows);
    if (!this.#unchecked.delete("view") && mistake) return true;
    if (mistake && this.source !== "editable") {
      this.#shell.fail(new Error(mistake));
      return false;
    }
    this.#note("view", mistake);
    return true;
  }

  #note(attribute: "view" | "select" | "theme", mistake: string | undefined): void {
    if (this.#mistakes[attribute] === mistake) return;
    this.#mistakes[attribute] = mistake;
    this.#viewer.warn(Object.values(this.#mistakes).filter(Boolean).join(" ") || undefined);
  }

  async #settle(outcome: Outcome): Promise<void> {
    if (!this.#checkAttributes(outcome) || !this.#isAwaited) return;
    const { errors, warnings, failure } = outcome;
    if (failure) {
      this.#shell.fail(new Error(`Its worker stopped: ${failure}.`, { cause: WORKER_SOURCES }));
      return;
    }
    this.#isAwaited = false;
    this.#changed(false);
    await this.#link();
    if (!this.#box.parentNode) return;
    this.#box.classList.remove("is-starting");
    this.#shell.reveal();
    this.#shell.emit("toscope-ready", { errors, warnings });
  }

  async #link(): Promise<void> {
    const turn = ++this.#links;
    const { editor = null, src = null } = this.#settings ?? {};
    const link = await editorLink(
      editor,
      this.#title,
      this.snapshot(),
      this.#isEdited ? null : src,
      this.#omitted,
    );
    if (turn === this.#links && !this.#engine.hasCrashed) this.#viewer.linkToEditor(link);
  }
}
