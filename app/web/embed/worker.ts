// The entry of the elements' workers. Their first message is their WebAssembly, compiled.

import init, { Reader } from "toscope:viewer.js";
import { answerWith } from "../platform/worker-server.ts";
import type { Order } from "./shared-worker.ts";

const readers = new Map<number, Reader>();

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module>) =>
  answerWith<Order>(init({ module_or_path: data }).then(() => answer));

function answer({ engine, request }: Order): Uint8Array<ArrayBuffer> {
  if (!request) {
    readers.get(engine)?.free();
    readers.delete(engine);
    return new Uint8Array();
  }
  const reader = readers.get(engine) ?? new Reader();
  readers.set(engine, reader);
  return reader.answer(request);
}
