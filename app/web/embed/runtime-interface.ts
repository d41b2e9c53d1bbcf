// The interface between the element and the runtime that it loads on demand.

import type { ToscopeEvents } from "../api/toscope.d.ts";

/** With a `text`, `src` says only where its imports are. */
export interface Content {
  src: string | null;
  text: string | undefined;
}

export interface Settings {
  src: string | null;
  compare: string | null;
  view: string | null;
  topology: string | null;
  direction: string | null;
  focus: string | null;
  layers: string | null;
  hidesProblems: boolean;
  theme: string | null;
  select: string | null;
  editor: string | null;
  source: "hidden" | "shown" | "editable";
}

export interface ElementShell {
  readonly root: ShadowRoot;
  /** The entry file's text has arrived, or was edited. */
  noteText(text: string): void;
  emit<T extends keyof ToscopeEvents>(type: T, detail: ToscopeEvents[T]["detail"]): void;
  /** The picture takes the place of the placeholder. */
  reveal(): void;
  /** An error's `cause` may list the addresses that the page's policy could have blocked. */
  fail(error: unknown): void;
}

export interface ElementRuntime {
  /** `content` is given when it is new. */
  update(settings: Settings, content: Content | undefined): void;
  /** Frees all but the files, until the next update. */
  suspend(): void;
}
