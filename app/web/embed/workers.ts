// Starts workers that share one compiled module, on any page and from any origin.

import type { SessionHost } from "../host/host.ts";
import { PART_ADDRESSES } from "../on-demand/addresses.ts";
import { SharedWorkerChannel, type WorkerSetup } from "./shared-worker.ts";

const ANALYSIS_SECONDS = 60;

type CreateWorker = () => Worker;

/** All channels share one worker for layouts, and one for the analyses of each kind. */
export function channelsOf(
  createForLayout: CreateWorker,
): (createAnalyzer: CreateWorker) => SessionHost["openChannel"] {
  const layout = new SharedWorkerChannel(createForLayout);
  return (createAnalyzer) => {
    const analysis = new SharedWorkerChannel(createAnalyzer, ANALYSIS_SECONDS);
    return (onResponse, onFailure, seconds) =>
      (seconds === undefined ? layout : analysis).open(onResponse, onFailure);
  };
}

export async function compile(url: URL): Promise<WebAssembly.Module> {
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

export function workerFactory(entry: URL, module: WebAssembly.Module): CreateWorker {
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
