// What the page and its service worker agree on.

/** What the page may post to a service worker. `build` is answered on the message's port. */
export type Command = "build" | "take over" | "tidy up";

/**
 * Names both the cache of a build and the lock that its open pages hold. The scope is part of it,
 * since another copy of toscope may share the origin.
 */
export function releaseName(scope: string, build: string): string {
  return `toscope ${scope} ${build}`;
}
