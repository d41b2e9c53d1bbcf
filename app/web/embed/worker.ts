// The entry of the elements' workers. Their first message is their WebAssembly, compiled.

import init, { RequestHandler } from "toscope:viewer.js";
import { serveRequests } from "../platform/worker-server.ts";
import type { ClientRequest } from "./shared-worker.ts";

const handlers = new Map<number, RequestHandler>();

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module>) =>
  serveRequests<ClientRequest>(init({ module_or_path: data }).then(() => answer));

function answer({ clientId, request }: ClientRequest): Uint8Array {
  if (!request) {
    handlers.get(clientId)?.free();
    handlers.delete(clientId);
    return new Uint8Array();
  }
  const handler = handlers.get(clientId) ?? new RequestHandler();
  handlers.set(clientId, handler);
  return handler.handle(request);
}
