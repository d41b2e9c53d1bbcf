// The worker's entry: passes each request to the engine in its WebAssembly.

import init, { Engine } from "toscope:worker.js";
import wasm from "toscope:worker_bg.wasm";
import type { WorkerMessage } from "./channel.ts";

function post(message: WorkerMessage, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}

function serve(): void {
  const engine = new Engine();
  self.onmessage = ({ data }: MessageEvent<Uint8Array>) => {
    try {
      const answer = engine.answer(data);
      post({ answer }, [answer.buffer]);
    } catch (error) {
      // After a panic the engine's memory cannot be trusted, so the page replaces this worker.
      post({ death: `it crashed (${error})` });
    }
  };
  post("ready");
}

init({ module_or_path: new URL(wasm, import.meta.url) }).then(serve, (error) =>
  post({ death: `it could not be loaded (${error})` }),
);
