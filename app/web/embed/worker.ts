// The entry of the elements' workers. Their first message is their WebAssembly, compiled.

import init, { RequestHandler } from "toscope:viewer.js";
import { serveRequests } from "../platform/worker-server.ts";
import type { EngineRequest } from "./shared-worker.ts";

const handlers = new Map<number, RequestHandler>();

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module>) =>
  serveRequests<EngineRequest>(init({ module_or_path: data }).then(() => answer));

function answer({ engine, request }: EngineRequest): Uint8Array {
  if (!request) {
    handlers.get(engine)?.free();
    handlers.delete(engine);
    return new Uint8Array();
  }
  const handler = handlers.get(engine) ?? new RequestHandler();
  handlers.set(engine, handler);
  return handler.handle(request);
}
