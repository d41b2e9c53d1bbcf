// Where this tab is: what its address asks for, and what it showed before a reload.

import { isLink } from "../sharing/link.ts";

const KEY = "toscope.place";

/** A stored project, or an untouched example with the way that it is looked at. */
export interface Place {
  project?: string;
  example?: string;
  diagram?: unknown;
  /** The address that the project was opened from, before it was edited. */
  origin?: string;
}

export function linkInAddress(): string | undefined {
  return isLink(location.hash) ? location.hash : undefined;
}

export function urlInAddress(): string | undefined {
  return new URLSearchParams(location.search).get("url") || undefined;
}

/** So that a reload shows the user's work, and not the link that it began as. Gives what it was. */
export function clearAddress(): string | undefined {
  if (!linkInAddress() && !urlInAddress()) return undefined;
  const { href } = location;
  history.replaceState(null, "", location.pathname);
  return href;
}

/** A reload that had begun before the first edit still asks for the address as it was. */
export function clearOutdatedAddress(): void {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (navigation?.type === "reload" && recall().origin === location.href) clearAddress();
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
