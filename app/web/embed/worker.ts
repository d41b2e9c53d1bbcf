// The entry of the elements' workers. Their first message is their WebAssembly, compiled.

import init, { Reader } from "toscope:viewer.js";
import { serveRequests } from "../platform/worker-server.ts";
import type { EngineRequest } from "./shared-worker.ts";

const readers = new Map<number, Reader>();

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module>) =>
  serveRequests<EngineRequest>(init({ module_or_path: data }).then(() => answer));

function answer({ engine, request }: EngineRequest): Uint8Array<ArrayBuffer> {
  if (!request) {
    readers.get(engine)?.free();
    readers.delete(engine);
    return new Uint8Array();
  }
  const reader = readers.get(engine) ?? new Reader();
  readers.set(engine, reader);
  return reader.answer(request);
}
