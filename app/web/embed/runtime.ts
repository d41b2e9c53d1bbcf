// The runtime of an element: keeps a mounted viewer in step with its content and its settings.

import type { Opened } from "../files/data.ts";
import { isNamedView } from "./attributes.ts";
import { type Compared, loadCompared } from "./compare.ts";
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
  /** What that was opened from, if its config was not looked for. */
  #withoutConfig: Content | undefined;
  #compared: Promise<Compared> | undefined;
  #comparedSrc: string | null = null;
  #mounted: MountedViewer | undefined;
  /** Counts the updates, so that a slow one gives way to the next. */
  #generation = 0;
  #unregister: (() => void) | undefined;

  constructor(shell: ElementShell) {
    this.#shell = shell;
  }

  update(settings: Settings, content: Content | undefined): void {
    this.#content = content ?? this.#content;
    if (isNamedView(settings.view)) this.#content ??= this.#withoutConfig;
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
    if (settings.compare !== this.#comparedSrc) {
      this.#comparedSrc = settings.compare;
      this.#compared = settings.compare ? loadCompared(settings.compare, loading) : undefined;
    }
    const withConfig = isNamedView(settings.view);
    const opened = content && (await openContent(content, earlier, loading, noteText, withConfig));
    const [viewerModule, editor] = await code;
    const compared = await this.#compared;
    if (!isCurrent()) return;

    const canStay = !opened || this.#mounted?.updateTexts(opened.data);
    const openChannel = compared?.openChannel ?? viewerModule.openChannel;
    const { source, openChannel: opens } = this.#mounted ?? {};
    if (!canStay || source !== settings.source || opens !== openChannel) this.#unmount();
    if (opened) this.#opened = { ...opened, src: content.src };
    if (content) this.#withoutConfig = withConfig ? undefined : content;
    this.#content = undefined;
    if (!this.#opened) return;
    this.#mounted ??= new MountedViewer(
      viewerModule,
      openChannel,
      this.#opened,
      settings.source,
      editor?.createEditor,
      {
        ...shell,
        fail: (error) => this.fail(error),
      },
    );
    this.#mounted.compare(compared);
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
