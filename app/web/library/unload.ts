// Saves when the page is hidden or closed, and has the browser ask first if that cannot be done.

import type { ActiveProject } from "./active-project.ts";

export function saveOnUnload(active: ActiveProject): void {
  const { projectList } = active;
  /** False if something may be lost. */
  const flushAll = () => {
    active.keepQueuedEdits();
    const areFlushed = projectList.cached.map((autosave) => autosave.flushForUnload());
    return areFlushed.every(Boolean);
  };
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) flushAll();
    // A tab that was frozen has missed what the others said.
    else projectList.refresh();
  });
  addEventListener("beforeunload", (event) => {
    commitField();
    if (!flushAll() || projectList.cached.some(({ mayLoseData }) => mayLoseData))
      event.preventDefault();
  });
  // A phone sends no `beforeunload`.
  addEventListener("pagehide", () => {
    commitField();
    flushAll();
  });
}

/** A field commits what was typed in it as it loses the focus. The user may yet stay. */
function commitField(): void {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  field.blur();
  field.focus();
}
