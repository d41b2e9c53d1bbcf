// The entry of the elements' workers. Their first message is a `WorkerSetup`.

import init, { RequestHandler } from "toscope:viewer.js";
import { Engines } from "../engines/engines.ts";
import { serveRequests } from "../platform/worker-server.ts";
import type { ClientRequest, WorkerSetup } from "./shared-worker.ts";

const handlers = new Map<number, RequestHandler>();

self.onmessage = ({ data }: MessageEvent<WorkerSetup>) => {
  const engines = new Engines((name) => new URL(data.engines[name]));
  const loaded = init({ module_or_path: data.module });
  serveRequests<ClientRequest>(loaded.then(() => (request) => answer(engines, request)));
};

async function answer(engines: Engines, { clientId, request }: ClientRequest): Promise<Uint8Array> {
  if (!request) {
    handlers.get(clientId)?.free();
    handlers.delete(clientId);
    return new Uint8Array();
  }
  const handler = handlers.get(clientId) ?? new RequestHandler(engines.ask);
  handlers.set(clientId, handler);
  return engines.run(handler, () => handler.handle(request), console.warn);
}
