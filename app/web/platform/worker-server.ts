// A worker's end of its channel.

import type { WorkerMessage } from "./worker-channel.ts";

/** Answers each request, once `loaded` has settled. */
export function answerWith<Request>(
  loaded: Promise<(request: Request) => Uint8Array<ArrayBuffer>>,
): void {
  loaded.then(serve, (error) => post({ death: `it could not be loaded (${error})` }));
}

function serve<Request>(answerTo: (request: Request) => Uint8Array<ArrayBuffer>): void {
  self.onmessage = ({ data }: MessageEvent<Request>) => {
    try {
      const answer = answerTo(data);
      post({ answer }, [answer.buffer]);
    } catch (error) {
      // After a panic the engine's memory cannot be trusted, so the page replaces this worker.
      post({ death: `it crashed (${error})` });
    }
  };
  post("ready");
}

function post(message: WorkerMessage, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}
