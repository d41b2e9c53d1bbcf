// The heavy part of an element: follows its content and its settings with a mounted viewer.

import type { Opened } from "../files/data.ts";
import { openContent } from "./content.ts";
import { loadEngine } from "./engine.ts";
import { Mounted } from "./mounted-viewer.ts";
import { type Attended, attend } from "./registry.ts";
import type { Content, Live, Settings, Shell } from "./runtime-interface.ts";

export function start(shell: Shell): Live {
  return new Runtime(shell);
}

class Runtime implements Live, Attended {
  readonly #shell: Shell;
  /** Until it has been opened. */
  #content: Content | undefined;
  /** What is shown, or would be, with the `src` that it is from. */
  #opened: (Opened & { src: string | null }) | undefined;
  #mounted: Mounted | undefined;
  /** Counts the updates, so that a slow one gives way to the next. */
  #turn = 0;
  #leave: (() => void) | undefined;

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  update(settings: Settings, content: Content | undefined): void {
    this.#content = content ?? this.#content;
    this.#leave ??= attend(this);
    const turn = ++this.#turn;
    this.#update(settings, () => turn === this.#turn).catch((error) => {
      if (turn === this.#turn) this.fail(error);
    });
  }

  suspend(): void {
    this.#turn++;
    this.#leave?.();
    this.#leave = undefined;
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
    const [shell, content, loading] = [this.#shell, this.#content, loadEngine()];
    const playground = settings.source === "editable" ? import("./editor.ts") : undefined;
    const code = Promise.all([loading, playground]);
    // Its failure is met below, once the text is there to be shown with it.
    code.catch(() => {});
    const earlier = this.#opened?.src === content?.src ? this.#current() : undefined;
    const noteText = (text: string) => isCurrent() && shell.noteText(text);
    const opened = content && (await openContent(content, earlier, loading, noteText));
    const [engine, editor] = await code;
    if (!isCurrent()) return;

    const canStay = !opened || this.#mounted?.take(opened.data);
    if (!canStay || this.#mounted?.source !== settings.source) this.#unmount();
    if (opened) this.#opened = { ...opened, src: content.src };
    this.#content = undefined;
    if (!this.#opened) return;
    this.#mounted ??= new Mounted(engine, this.#opened, settings.source, editor?.createEditor, {
      ...shell,
      fail: (error) => this.fail(error),
    });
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
