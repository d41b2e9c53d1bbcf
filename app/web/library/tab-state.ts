// The state of this browser tab: what its URL asks for, and what it showed before a reload.

import { isLink } from "../sharing/link.ts";

const KEY = "toscope.place";

/** A stored project, or an untouched example with its view state. */
export interface TabState {
  project?: string;
  example?: string;
  diagram?: unknown;
  /** The address that the project was opened from, before it was edited. */
  origin?: string;
}

export function linkInLocation(): string | undefined {
  return isLink(location.hash) ? location.hash : undefined;
}

export function urlInLocation(): string | undefined {
  return new URLSearchParams(location.search).get("url") || undefined;
}

/** So that a reload shows the user's work, and not the link that it began as. Gives what it was. */
export function clearLocation(): string | undefined {
  if (!linkInLocation() && !urlInLocation()) return undefined;
  const { href } = location;
  history.replaceState(null, "", location.pathname);
  return href;
}

/** A reload that had begun before the first edit still asks for the address as it was. */
export function clearOutdatedLocation(): void {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (navigation?.type === "reload" && loadTabState().origin === location.href) clearLocation();
}

export function saveTabState(tabState: TabState): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(tabState));
  } catch {
    // A reload then shows the project that was used last.
  }
}

export function loadTabState(): TabState {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "{}") ?? {};
  } catch {
    return {};
  }
}
