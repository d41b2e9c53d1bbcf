// The worker's entry: passes each request to the engine in its WebAssembly.

import init, { Engine } from "toscope:worker.js";
import wasm from "toscope:worker_bg.wasm";
import { answerWith } from "./answering.ts";

answerWith<Uint8Array>(
  init({ module_or_path: new URL(wasm, import.meta.url) }).then(() => {
    const engine = new Engine();
    return (request: Uint8Array) => engine.answer(request);
  }),
);
