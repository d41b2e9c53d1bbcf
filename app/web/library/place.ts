// Where this tab is: what its address asks for, and what it showed before a reload.

import { isLink } from "./link.ts";

const KEY = "toscope.place";

/** A stored project, or an untouched example with the way that it is looked at. */
export interface Place {
  project?: string;
  example?: string;
  diagram?: unknown;
}

export function linkInAddress(): string | undefined {
  return isLink(location.hash) ? location.hash : undefined;
}

export function urlInAddress(): string | undefined {
  return new URLSearchParams(location.search).get("url") || undefined;
}

/** So that a reload shows the user's work, and not the link that it began as. */
export function clearAddress(): void {
  if (linkInAddress() || urlInAddress()) history.replaceState(null, "", location.pathname);
}

export function remember(place: Place): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(place));
  } catch {
    // A reload then shows the project that was used last.
  }
}

export function recall(): Place {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "{}") ?? {};
  } catch {
    return {};
  }
}
