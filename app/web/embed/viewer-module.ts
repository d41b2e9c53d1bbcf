// Loads the WebAssembly that all elements share, and starts their two workers.

import init, { findMissing, reportPanics, Viewer } from "toscope:viewer.js";
import type { FindMissing } from "../sharing/open-url.ts";
import type { ViewerHost } from "./host.ts";
import { failAll } from "./registry.ts";
import { channelsOf, compile, workerFactory } from "./workers.ts";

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
  const channelsFor = channelsOf(create);
  const openChannel = channelsFor(create);
  let comparer: Promise<ViewerModule["openChannel"]> | undefined;
  const loaded = {
    openChannel,
    loadComparer: () => {
      comparer ??= compile(COMPARER).then(
        (compiled) => channelsFor(workerFactory(COMPARING_WORKER, compiled)),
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
