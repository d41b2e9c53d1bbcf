// The worker's entry: passes each request to the engine in its WebAssembly.

import init, { Engine } from "toscope:worker.js";
import wasm from "toscope:worker_bg.wasm";
import { serveRequests } from "./platform/worker-server.ts";
import type { ProjectUpdate } from "./project/updates.ts";

serveRequests<Uint8Array | ProjectUpdate>(
  init({ module_or_path: new URL(wasm, import.meta.url) }).then(() => {
    const engine = new Engine();
    return (request) =>
      request instanceof Uint8Array ? engine.answer(request) : engine.renew(request);
  }),
);
