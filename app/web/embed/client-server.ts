// The worker's side of a `SharedWorkerChannel`. Its first message is a `WorkerSetup`.

import { type Ask, Parts } from "../on-demand/parts.ts";
import { serveRequests } from "../platform/worker-server.ts";
import type { ClientRequest, WorkerSetup } from "./shared-worker.ts";

interface Handler {
  outdate(): void;
  free(): void;
}

/** Each client gets a handler of its own. */
export function serveClients<H extends Handler>(
  init: (options: { module_or_path: WebAssembly.Module }) => Promise<unknown>,
  create: (ask: Ask) => H,
  handle: (handler: H, request: Uint8Array) => Uint8Array,
): void {
  const handlers = new Map<number, H>();
  const answer = async (parts: Parts, { clientId, request }: ClientRequest) => {
    if (!request) {
      handlers.get(clientId)?.free();
      handlers.delete(clientId);
      return new Uint8Array();
    }
    const handler = handlers.get(clientId) ?? create(parts.ask);
    handlers.set(clientId, handler);
    return parts.run(handler, () => handle(handler, request), console.warn);
  };
  self.onmessage = ({ data }: MessageEvent<WorkerSetup>) => {
    const parts = new Parts((name) => new URL(data.parts[name]));
    const loaded = init({ module_or_path: data.module });
    serveRequests<ClientRequest>(loaded.then(() => (request) => answer(parts, request)));
  };
}
