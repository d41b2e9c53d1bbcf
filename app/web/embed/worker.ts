// The entry of the elements' workers. Their first message is a `WorkerSetup`.

import init, { RequestHandler } from "toscope:viewer.js";
import { Parts } from "../on-demand/parts.ts";
import { serveRequests } from "../platform/worker-server.ts";
import type { ClientRequest, WorkerSetup } from "./shared-worker.ts";

const handlers = new Map<number, RequestHandler>();

self.onmessage = ({ data }: MessageEvent<WorkerSetup>) => {
  const parts = new Parts((name) => new URL(data.parts[name]));
  const loaded = init({ module_or_path: data.module });
  serveRequests<ClientRequest>(loaded.then(() => (request) => answer(parts, request)));
};

async function answer(parts: Parts, { clientId, request }: ClientRequest): Promise<Uint8Array> {
  if (!request) {
    handlers.get(clientId)?.free();
    handlers.delete(clientId);
    return new Uint8Array();
  }
  const handler = handlers.get(clientId) ?? new RequestHandler(parts.ask);
  handlers.set(clientId, handler);
  return parts.run(handler, () => handler.handle(request), console.warn);
}
