// Saves when the page is hidden or closed, and has the browser ask first if that cannot be done.

import type { Shelf } from "./shelf.ts";

export function guardLeaving(shelf: Shelf): void {
  const saveAll = () => {
    for (const keeper of shelf.held) keeper.save();
  };
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) saveAll();
    // A tab that was frozen has missed what the others said.
    else shelf.refresh();
  });
  addEventListener("beforeunload", (event) => {
    if (
      shelf.held.some(
        ({ isAtRisk, hasUnsavedEdits }) => isAtRisk || (hasUnsavedEdits && shelf.failure),
      )
    )
      event.preventDefault();
    saveAll();
  });
  addEventListener("pagehide", () => {
    for (const keeper of shelf.held) keeper.leaveUnsavedBehind();
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) for (const keeper of shelf.held) keeper.takeUnsavedBack();
  });
}
