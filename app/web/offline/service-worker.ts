// The service worker: keeps one whole build of the site, and serves it without the network.
//
// It answers for the site's own files alone, and opens no cache but those of its own scope.

import { type Command, releaseName } from "./release.ts";

/**
 * Supplied by scripts/bundling/offline.mjs. A file that is named after its content has an
 * `integrity`.
 */
declare const RELEASE: { build: string; files: { name: string; integrity?: string }[] };

// TypeScript's types for workers cannot be loaded beside those for the DOM.
type Extendable = { waitUntil(work: Promise<unknown>): void };
interface Events {
  install: Extendable;
  activate: Extendable;
  message: Extendable & MessageEvent<Command>;
  fetch: { request: Request; respondWith(response: Promise<Response>): void };
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener<T extends keyof Events>(type: T, listener: (event: Events[T]) => void): void;
};

const PAGE = "index.html";
const CONTENT_HASH = /-[A-Z0-9]{8}(?=\.\w+$)/;

const { scope } = self.registration;
const ownCache = releaseName(scope, RELEASE.build);
const names = new Set(RELEASE.files.map(({ name }) => name));
const anyBuild = (name: string) => name.replace(CONTENT_HASH, "-*");
const namesInAnyBuild = new Set([...names].map(anyBuild));

self.addEventListener("install", (event) => event.waitUntil(install()));

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => {
  if (event.data === "build") event.ports[0]?.postMessage(RELEASE.build);
  if (event.data === "take over") event.waitUntil(self.skipWaiting());
  if (event.data === "tidy up") event.waitUntil(dropUnusedBuilds());
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.replace(/[?#].*/, "");
  if (request.method !== "GET" || !address.startsWith(scope)) return;
  const name = address.slice(scope.length) || PAGE;
  if (namesInAnyBuild.has(anyBuild(name))) event.respondWith(answer(name, request));
});

/** Fails, and leaves the running build in place, unless every file arrives and is of this build. */
async function install(): Promise<void> {
  const files = await Promise.all(
    RELEASE.files.map(async ({ name, integrity }) => ({
      name,
      response: await fetchWhole(name, integrity),
    })),
  );
  const cache = await caches.open(ownCache);
  await Promise.all(files.map(({ name, response }) => cache.put(scope + name, response)));
}

async function fetchWhole(name: string, integrity: string | undefined): Promise<Response> {
  const fresh = () => fetch(scope + name, { integrity, cache: "reload" });
  // The page has just loaded most of these, so the browser's cache spares a second download.
  const response = await (integrity ? fetch(scope + name, { integrity }).catch(fresh) : fresh());
  if (!response.ok) throw new Error(`${name} gave status ${response.status}`);
  const body = await response.blob();
  // Some hosts add to a page, so it has no checksum. It names its build instead.
  if (name === PAGE && !(await body.text()).includes(RELEASE.build))
    throw new Error(`${PAGE} is of another build`);
  // A new response, since one that was redirected may not answer a navigation.
  return new Response(body, { headers: response.headers });
}

async function answer(name: string, request: Request): Promise<Response> {
  // A page of an earlier build that is still open may start a worker at any time.
  for (const cacheName of names.has(name) ? [ownCache] : await cachesOfScope()) {
    const response = await caches.match(scope + name, { cacheName, ignoreVary: true });
    if (response) return response;
  }
  return fetch(request);
}

async function dropUnusedBuilds(): Promise<void> {
  const all = await cachesOfScope();
  // One of the caches may be that of the next build.
  if (self.registration.installing || self.registration.waiting) return;
  const { held = [] } = await navigator.locks.query();
  const inUse = new Set([ownCache, ...held.map(({ name }) => name)]);
  await Promise.all(all.filter((name) => !inUse.has(name)).map((name) => caches.delete(name)));
  // The user, or a neighbour on the origin, may have emptied the caches.
  if (!all.includes(ownCache)) await install().catch(() => {});
}

async function cachesOfScope(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(releaseName(scope, "")));
}
