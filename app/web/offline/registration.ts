// The page's end of the service worker: registers it, and offers a new release when one is whole.

import { type Command, releaseName } from "./release.ts";

const CHECK_MINUTES = 60;

/** `offer` is given the function that moves this tab to the new release, by a reload. */
export async function registerServiceWorker(offer: (update: () => void) => void): Promise<void> {
  const build = document.querySelector<HTMLMetaElement>("meta[name=toscope-build]")?.content;
  // A development server names no build, and a page on plain HTTP has no service workers.
  if (!build || !navigator.serviceWorker) return;
  const scope = new URL(".", location.href).href;
  // For as long as this page lives, the files of its build are kept.
  navigator.locks.request(
    releaseName(scope, build),
    { mode: "shared" },
    () => new Promise(() => {}),
  );

  const registration = await navigator.serviceWorker.register("service-worker.js", {
    updateViaCache: "none",
  });
  const offerIfNew = async (worker: ServiceWorker | null) => {
    if (!worker) return;
    if ((await buildOf(worker)) !== build) offer(() => moveTo(registration));
    // A forced reload has brought the page ahead of its service worker.
    else if (worker === registration.waiting) post(worker, "take over");
  };
  const watch = (worker: ServiceWorker | null) =>
    worker?.addEventListener("statechange", () => {
      if (worker.state === "installed") offerIfNew(worker);
    });
  offerIfNew(registration.waiting);
  watch(registration.installing);
  registration.addEventListener("updatefound", () => watch(registration.installing));
  post(registration.active, "tidy up");

  // An installed app stays open for weeks, and the browser only looks when a page is loaded.
  const check = () => registration.update().catch(() => {});
  setInterval(check, CHECK_MINUTES * 60_000);
  addEventListener("online", check);
}

function moveTo({ waiting }: ServiceWorkerRegistration): void {
  // With none waiting, another tab has let it take over already.
  if (!waiting) {
    location.reload();
    return;
  }
  waiting.addEventListener("statechange", () => {
    if (waiting.state === "activated") location.reload();
  });
  post(waiting, "take over");
}

function buildOf(worker: ServiceWorker): Promise<string> {
  const { port1, port2 } = new MessageChannel();
  post(worker, "build", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

function post(worker: ServiceWorker | null, what: Command, ports: MessagePort[] = []): void {
  worker?.postMessage(what, ports);
}
