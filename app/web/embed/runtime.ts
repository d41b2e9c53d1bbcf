// The runtime of an element: keeps a mounted viewer in step with its content and its settings.

import type { Opened } from "../files/data.ts";
import { openContent } from "./content.ts";
import { MountedViewer } from "./mounted-viewer.ts";
import { type RegisteredElement, register } from "./registry.ts";
import type { Content, ElementRuntime, ElementShell, Settings } from "./runtime-interface.ts";
import { loadViewerModule } from "./viewer-module.ts";

export function start(shell: ElementShell): ElementRuntime {
  return new Runtime(shell);
}

class Runtime implements ElementRuntime, RegisteredElement {
  readonly #shell: ElementShell;
  /** Until it has been opened. */
  #content: Content | undefined;
  /** What is shown, or would be, with the `src` that it is from. */
  #opened: (Opened & { src: string | null }) | undefined;
  #mounted: MountedViewer | undefined;
  /** Counts the updates, so that a slow one gives way to the next. */
  #generation = 0;
  #unregister: (() => void) | undefined;

  constructor(shell: ElementShell) {
    this.#shell = shell;
  }

  update(settings: Settings, content: Content | undefined): void {
    this.#content = content ?? this.#content;
    this.#unregister ??= register(this);
    const generation = ++this.#generation;
    this.#update(settings, () => generation === this.#generation).catch((error) => {
      if (generation === this.#generation) this.fail(error);
    });
  }

  suspend(): void {
    this.#generation++;
    this.#unregister?.();
    this.#unregister = undefined;
    this.#unmount();
  }

  print(isPrinting: boolean): void {
    this.#mounted?.print(isPrinting);
  }

  fail(error: unknown): void {
    this.suspend();
    this.#shell.fail(error);
  }

  async #update(settings: Settings, isCurrent: () => boolean): Promise<void> {
    const [shell, content, loading] = [this.#shell, this.#content, loadViewerModule()];
    const editorModule = settings.source === "editable" ? import("./editor.ts") : undefined;
    const code = Promise.all([loading, editorModule]);
    // Its failure is met below, once the text is there to be shown with it.
    code.catch(() => {});
    const earlier = this.#opened?.src === content?.src ? this.#current() : undefined;
    const noteText = (text: string) => isCurrent() && shell.noteText(text);
    const opened = content && (await openContent(content, earlier, loading, noteText));
    const [viewerModule, editor] = await code;
    if (!isCurrent()) return;

    const canStay = !opened || this.#mounted?.updateTexts(opened.data);
    if (!canStay || this.#mounted?.source !== settings.source) this.#unmount();
    if (opened) this.#opened = { ...opened, src: content.src };
    this.#content = undefined;
    if (!this.#opened) return;
    this.#mounted ??= new MountedViewer(
      viewerModule,
      this.#opened,
      settings.source,
      editor?.createEditor,
      {
        ...shell,
        fail: (error) => this.fail(error),
      },
    );
    this.#mounted.apply(settings);
  }

  /** With the reader's edits. */
  #current(): Opened | undefined {
    if (this.#opened && this.#mounted) this.#opened.data = this.#mounted.snapshot();
    return this.#opened;
  }

  #unmount(): void {
    this.#current();
    this.#mounted?.dispose();
    this.#mounted = undefined;
  }
}
