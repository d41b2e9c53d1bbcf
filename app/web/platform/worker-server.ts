// The worker's side of a `WorkerChannel`.

import type { WorkerMessage } from "./worker-channel.ts";

/** Answers each request, once `loaded` has settled. */
export function serveRequests<Request>(loaded: Promise<(request: Request) => unknown>): void {
  loaded.then(serve, (error) => post({ failure: `it could not be loaded (${error})` }));
}

function serve<Request>(respond: (request: Request) => unknown): void {
  self.onmessage = async ({ data }: MessageEvent<Request>) => {
    try {
      const response = await respond(data);
      post({ response }, response instanceof Uint8Array ? [response.buffer] : []);
    } catch (error) {
      // After a panic the WebAssembly's memory cannot be trusted, so the page replaces this worker.
      post({ failure: `it crashed (${error})` });
    }
  };
  post("ready");
}

function post(message: WorkerMessage<unknown>, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}
