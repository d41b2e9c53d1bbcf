// Loads the WebAssembly that all elements share, and starts their two workers.

import init, { findMissing, reportPanics, Viewer } from "toscope:viewer.js";
import { PART_ADDRESSES } from "../on-demand/addresses.ts";
import type { FindMissing } from "../sharing/open-url.ts";
import type { ViewerHost } from "./host.ts";
import { failAll } from "./registry.ts";
import type { WorkerSetup } from "./shared-worker.ts";
import { SharedWorkerChannel } from "./shared-worker.ts";

const ANALYSIS_SECONDS = 60;

// Written out like this, an address is followed by Vite and webpack.
const WORKER = new URL(VIEWER_WORKER, import.meta.url);
const VIEWER = new URL(VIEWER_WASM, import.meta.url);
const COMPARING_WORKER = new URL(COMPARER_WORKER, import.meta.url);
const COMPARER = new URL(COMPARER_WASM, import.meta.url);

/** What the page's policy may have blocked, if a worker does not start. */
export const WORKER_SOURCES = ["blob", WORKER];

export interface ViewerModule {
  openChannel: ViewerHost["openChannel"];
  /** Gives the same for an element that compares, whose analyses need a worker of another kind. */
  loadComparer(): Promise<ViewerHost["openChannel"]>;
  findMissing: FindMissing;
  mount(root: HTMLElement, host: ViewerHost): Viewer;
  /** After a crash, no viewer may be called again. */
  readonly hasCrashed: boolean;
}

let viewerModule: Promise<ViewerModule> | undefined;

export function loadViewerModule(): Promise<ViewerModule> {
  viewerModule ??= load().catch((error) => {
    viewerModule = undefined;
    throw error;
  });
  return viewerModule;
}

async function load(): Promise<ViewerModule> {
  const module = await compile(VIEWER);
  await init({ module_or_path: module });
  const create = workerFactory(WORKER, module);
  const layout = new SharedWorkerChannel(create);
  const channelsOf = (createAnalyzer: () => Worker): ViewerModule["openChannel"] => {
    const analysis = new SharedWorkerChannel(createAnalyzer, ANALYSIS_SECONDS);
    return (onResponse, onFailure, seconds) =>
      (seconds === undefined ? layout : analysis).open(onResponse, onFailure);
  };
  const openChannel = channelsOf(create);
  let comparer: Promise<ViewerModule["openChannel"]> | undefined;
  const loaded = {
    openChannel,
    loadComparer: () => {
      comparer ??= compile(COMPARER).then(
        (compiled) => channelsOf(workerFactory(COMPARING_WORKER, compiled)),
        (error) => {
          comparer = undefined;
          throw error;
        },
      );
      return comparer;
    },
    findMissing: (...[files, entry]: Parameters<FindMissing>) =>
      new Promise<string[]>((resolve) => findMissing({ openChannel }, files, entry, resolve)),
    mount: (root: HTMLElement, host: ViewerHost) => new Viewer(root, host),
    hasCrashed: false,
  };
  reportPanics((message) => {
    const error = new Error(`toscope has crashed, through a fault of its own: ${message}`);
    loaded.hasCrashed = true;
    viewerModule = Promise.reject(error);
    viewerModule.catch(() => failAll(error));
  });
  return loaded;
}

async function compile(url: URL): Promise<WebAssembly.Module> {
  if (typeof WebAssembly !== "object")
    throw new Error("This browser has WebAssembly switched off, or lacks it.");
  const response = await fetch(url).catch(() => {
    const cause = "its server is out of reach, or does not let other sites read it (CORS)";
    throw new Error(`\`${url}\` could not be fetched: ${cause}.`, { cause: [url] });
  });
  if (!response.ok) throw new Error(`The server answered ${response.status} for \`${url}\`.`);
  const compiled =
    response.headers.get("content-type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer());
  return compiled.catch((error) => {
    throw new Error(`Its WebAssembly could not be started: ${error}`, { cause: ["wasm-eval"] });
  });
}

function workerFactory(entry: URL, module: WebAssembly.Module): () => Worker {
  // A worker's script must be of the page's origin, but may import one of another.
  // It is no module, since a sandboxed frame cannot start one.
  const relay = new Blob([`importScripts(${JSON.stringify(entry)})`], { type: "text/javascript" });
  const script = entry.origin === self.origin ? entry : URL.createObjectURL(relay);
  const addresses = Object.entries(PART_ADDRESSES).map(([name, { href }]) => [name, href]);
  const setup: WorkerSetup = { module, parts: Object.fromEntries(addresses) };
  return () => {
    const worker = new Worker(script);
    worker.postMessage(setup);
    return worker;
  };
}
