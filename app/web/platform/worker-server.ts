// The worker's side of a `WorkerChannel`.

import type { WorkerMessage } from "./worker-channel.ts";

/** Answers each request, once `loaded` has settled. */
export function serveRequests<Request>(
  loaded: Promise<(request: Request) => Uint8Array<ArrayBuffer>>,
): void {
  loaded.then(serve, (error) => post({ failure: `it could not be loaded (${error})` }));
}

function serve<Request>(respond: (request: Request) => Uint8Array<ArrayBuffer>): void {
  self.onmessage = ({ data }: MessageEvent<Request>) => {
    try {
      const response = respond(data);
      post({ response }, [response.buffer]);
    } catch (error) {
      // After a panic the engine's memory cannot be trusted, so the page replaces this worker.
      post({ failure: `it crashed (${error})` });
    }
  };
  post("ready");
}

function post(message: WorkerMessage, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}
