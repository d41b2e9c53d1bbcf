// The worker's entry: passes each request to the handler in its WebAssembly.

import init, { CheckHandler, RequestHandler } from "toscope:worker.js";
import wasm from "toscope:worker_bg.wasm";
import { ENGINE_ADDRESSES } from "./engines/addresses.ts";
import { Engines } from "./engines/engines.ts";
import type { Codec } from "./files/codec.ts";
import { loadCodec } from "./files/encoding.ts";
import type { ProjectUpdate, Renewal } from "./generated/messages.ts";
import { serveRequests } from "./platform/worker-server.ts";
import type { CheckRequest, CheckResponse } from "./project/project-check.ts";

const engines = new Engines((name) => ENGINE_ADDRESSES[name]);
let codec: Codec | undefined;

serveRequests<Uint8Array | CheckRequest | ProjectUpdate>(
  init({ module_or_path: new URL(wasm, import.meta.url) }).then(() => {
    const handler = new RequestHandler(engines.ask);
    const checker = new CheckHandler();
    return (request) => {
      if (request instanceof Uint8Array)
        return engines.run(handler, () => handler.handle(request), console.warn);
      return "check" in request ? check(checker, request) : renew(handler, request);
    };
  }),
);

async function check(checker: CheckHandler, request: CheckRequest): Promise<CheckResponse> {
  const progress = await engines.run(checker, () => checker.step(request.check), console.warn);
  return { progress, isDone: checker.isDone() };
}

async function renew(handler: RequestHandler, update: ProjectUpdate): Promise<Renewal> {
  if (update.states?.encodings.length) codec ??= await loadCodec();
  return handler.renew(update, (text, encoding) => codec?.encode(text, encoding));
}
