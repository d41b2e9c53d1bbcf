// Saves when the page is hidden or closed, and has the browser ask first if that cannot be done.

import type { Desk } from "./active-project.ts";

export function guardLeaving(desk: Desk): void {
  const { shelf } = desk;
  /** False if something may be lost. */
  const secureAll = () => {
    desk.keepQueuedEdits();
    const areSecured = shelf.held.map((keeper) => keeper.secure());
    return areSecured.every(Boolean);
  };
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) secureAll();
    // A tab that was frozen has missed what the others said.
    else shelf.refresh();
  });
  addEventListener("beforeunload", (event) => {
    commitField();
    if (!secureAll() || shelf.held.some(({ isAtRisk }) => isAtRisk)) event.preventDefault();
  });
  // A phone sends no `beforeunload`.
  addEventListener("pagehide", () => {
    commitField();
    secureAll();
  });
}

/** A field hands over what was typed in it as it loses the focus. The user may yet stay. */
function commitField(): void {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  field.blur();
  field.focus();
}
