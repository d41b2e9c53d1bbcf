// What the Rust side of an element asks of JavaScript. app/src/page/viewer.rs is its Rust side.

import type { Selected } from "../api/toscope.d.ts";
import type { Outcome } from "../generated/messages.ts";
import type { Display, OnChange, OnCursor, SessionHost } from "../host/host.ts";
import type { Project } from "../project/project.ts";
import type { Settings } from "./runtime-interface.ts";

export interface ViewerHost extends SessionHost<Display> {
  readonly source: Settings["source"];
  toggleFullScreen(): void;
  fetchImport(url: string): void;
  /** Asks for the file that an import means by `path`. Without one, the file keeps its name. */
  addImport(path: string | undefined): void;
  /** `undefined` while there is more to come. */
  onOutcome(outcome: Outcome | undefined): void;
  onSelect(selected: Selected | undefined): void;
}

export type CreateDisplay = (
  onChange: OnChange,
  onCursor: OnCursor,
  project: Project,
  root: ShadowRoot,
) => Display & { destroy?(): void };
