// The worker's entry: passes each request to its WebAssembly.

import init, { RequestHandler } from "toscope:worker.js";
import wasm from "toscope:worker_bg.wasm";
import type { ProjectUpdate } from "./generated/messages.ts";
import { serveRequests } from "./platform/worker-server.ts";

serveRequests<Uint8Array | ProjectUpdate>(
  init({ module_or_path: new URL(wasm, import.meta.url) }).then(() => {
    const handler = new RequestHandler();
    return (request) =>
      request instanceof Uint8Array ? handler.handle(request) : handler.renew(request);
  }),
);
