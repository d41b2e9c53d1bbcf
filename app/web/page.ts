// The page's entry: loads the UI and the editor side by side, and starts the one with the other.

import init, { start } from "toscope:page.js";
import wasm from "toscope:page_bg.wasm";
import type { AppHost } from "./app-host.ts";
import { Comparisons } from "./comparison/comparisons.ts";
import { mountEditorStylesIn } from "./editor/csp-styles.ts";
import { decodeForUser } from "./files/encoding.ts";
import { crashScreen } from "./library/crash-screen.ts";
import { Library } from "./library/library.ts";
import { registerServiceWorker } from "./offline/registration.ts";
import { markBidiControls } from "./platform/bidi-controls.ts";
import { copy, copyWithHtml, download } from "./platform/download.ts";
import { picturesSavedBy } from "./platform/picture-export.ts";
import { ignoreRepeatedClicks } from "./platform/repeated-clicks.ts";
import { WorkerChannel } from "./platform/worker-channel.ts";
import { Project } from "./project/project.ts";
import { ProjectCheck } from "./project/project-check.ts";
import { Search } from "./search/search.ts";
import { KeptLibraries } from "./storage/kept-libraries.ts";
import { openHandles } from "./transfer/open.ts";
import { Transfers } from "./transfer/transfers.ts";

declare const launchQueue:
  | { setConsumer(consume: (launch: { files: FileSystemFileHandle[] }) => void): void }
  | undefined;

const root = document.getElementById("app") ?? document.body;
const project = new Project();
const library = new Library(project);
const prepared = library.prepare();
let hasFailed = false;
markBidiControls(root);

load()
  .then(handleLaunchFiles, async (error) => {
    await prepared;
    const advice = "It needs a current browser that allows WebAssembly.";
    fail("toscope could not start", `${advice} The cause: ${error}`);
  })
  .then(enableOffline);

async function load(): Promise<void> {
  const [{ YamlEditor }] = await Promise.all([
    import("./editor/index.ts"),
    init({ module_or_path: new URL(wasm, import.meta.url) }),
    prepared,
  ]);
  const [sheet] = document.styleSheets;
  if (sheet) mountEditorStylesIn(sheet);
  const worker = () => new Worker(new URL(WORKER_FILE, import.meta.url), { type: "module" });
  root.replaceChildren();
  ignoreRepeatedClicks(root);
  const host: AppHost = {
    library,
    comparisons: new Comparisons(project, library),
    keptLibraries: new KeptLibraries(project),
    projectCheck: new ProjectCheck(project),
    search: new Search(project),
    transfers: new Transfers(project),
    createEditor: (onChange, onCursor) => new YamlEditor(onChange, onCursor, project),
    openChannel: (onResponse, onFailure, seconds) =>
      new WorkerChannel(worker, onResponse, onFailure, seconds),
    decodeText: decodeForUser,
    copy: (text, onDone) => copy(text).then(onDone),
    copyTable: (text, html, onDone) => copyWithHtml(text, html).then(onDone),
    pictures: picturesSavedBy(download),
  };
  // Running out of memory is a trap with no panic before it.
  const crashIfTrap = (error: unknown) => error instanceof WebAssembly.RuntimeError && crash(error);
  addEventListener("error", ({ error }) => crashIfTrap(error));
  addEventListener("unhandledrejection", ({ reason }) => crashIfTrap(reason));
  start(root, host, crash);
}

/** Opens the files that the system hands to the installed app. */
function handleLaunchFiles(): void {
  if (typeof launchQueue === "undefined") return;
  launchQueue.setConsumer(({ files }) => {
    if (files.length > 0) library.openNew(openHandles(files));
  });
}

/** Last, so that it does not hold up the start. The app works without it. */
function enableOffline(): void {
  registerServiceWorker((update) => library.offerUpdate(update)).catch(() => {});
}

function crash(cause: unknown): void {
  fail("toscope has crashed, but your text is here", `This is a fault in toscope: ${cause}`);
}

function fail(heading: string, cause: string): void {
  if (hasFailed) return;
  hasFailed = true;
  const autosaves = library.detachUi();
  // What is left of the UI must hear of no more keys, nor be in the middle of drawing.
  addEventListener("keydown", (event) => event.stopImmediatePropagation(), { capture: true });
  queueMicrotask(() => root.replaceChildren(crashScreen(heading, cause, autosaves)));
}
