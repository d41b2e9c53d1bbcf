// The worker's entry: passes each request to the handler in its WebAssembly.

import init, { CheckHandler, RequestHandler } from "toscope:worker.js";
import wasm from "toscope:worker_bg.wasm";
import type { Codec } from "./files/codec.ts";
import { loadCodec } from "./files/encoding.ts";
import type { ProjectUpdate, Renewal } from "./generated/messages.ts";
import { PART_ADDRESSES } from "./on-demand/addresses.ts";
import { Parts } from "./on-demand/parts.ts";
import { serveRequests } from "./platform/worker-server.ts";
import type { CheckRequest, CheckResponse } from "./project/project-check.ts";

const parts = new Parts((name) => PART_ADDRESSES[name]);
let codec: Codec | undefined;

serveRequests<Uint8Array | CheckRequest | ProjectUpdate>(
  init({ module_or_path: new URL(wasm, import.meta.url) }).then(() => {
    const handler = new RequestHandler(parts.ask);
    const checker = new CheckHandler();
    return (request) => {
      if (request instanceof Uint8Array)
        return parts.run(handler, () => handler.handle(request), console.warn);
      return "check" in request ? check(checker, request) : renew(handler, request);
    };
  }),
);

async function check(checker: CheckHandler, request: CheckRequest): Promise<CheckResponse> {
  const progress = await parts.run(checker, () => checker.step(request.check), console.warn);
  return { progress, isDone: checker.isDone() };
}

async function renew(handler: RequestHandler, update: ProjectUpdate): Promise<Renewal> {
  if (update.states?.encodings.length) codec ??= await loadCodec();
  return handler.renew(update, (text, encoding) => codec?.encode(text, encoding));
}
