// The worker's entry: passes each request to the handler in its WebAssembly.

import init, { RequestHandler } from "toscope:worker.js";
import wasm from "toscope:worker_bg.wasm";
import { ENGINE_ADDRESSES } from "./engines/addresses.ts";
import { Engines } from "./engines/engines.ts";
import type { Codec } from "./files/codec.ts";
import { loadCodec } from "./files/encoding.ts";
import type { ProjectUpdate, Renewal } from "./generated/messages.ts";
import { serveRequests } from "./platform/worker-server.ts";

const engines = new Engines((name) => ENGINE_ADDRESSES[name]);
let codec: Codec | undefined;

serveRequests<Uint8Array | ProjectUpdate>(
  init({ module_or_path: new URL(wasm, import.meta.url) }).then(() => {
    const handler = new RequestHandler(engines.ask);
    return (request) =>
      request instanceof Uint8Array
        ? engines.run(handler, () => handler.handle(request), console.warn)
        : renew(handler, request);
  }),
);

async function renew(handler: RequestHandler, update: ProjectUpdate): Promise<Renewal> {
  if (update.states?.encodings.length) codec ??= await loadCodec();
  return handler.renew(update, (text, encoding) => codec?.encode(text, encoding));
}
