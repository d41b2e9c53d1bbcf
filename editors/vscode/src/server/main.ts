// The entry of the worker that runs the language server, as cli/src/command/lsp.rs does natively.

import init, { LanguageServer } from "toscope:server.js";
import { type Ask, Parts } from "../../../../app/web/on-demand/parts.ts";
import type { ServerSetup } from "../protocol.ts";
import { RemoteHost } from "./remote-host.ts";

/** Work that nobody waits for starts once the client has been quiet for so long. */
const PAUSE_MS = 50;
/** After so much work, the messages that have come meanwhile are let in. */
const SLICE_MS = 10;

self.onmessage = async ({ data: { wasm, port } }: MessageEvent<ServerSetup>) => {
  const host = new RemoteHost(port);
  const parts = new Parts((name) => host.part(name));
  const ask: Ask = (name, question) => parts.ask(name, question) ?? host.lack();
  const started = init({ module_or_path: wasm }).then(() => new LanguageServer(host, ask));
  let [quietAt, isWorking] = [0, false];
  let timer: ReturnType<typeof setTimeout> | undefined;

  const work = async (server: LanguageServer) => {
    if (isWorking) return;
    isWorking = true;
    clearTimeout(timer);
    const isDue = () =>
      server.next() === "urgent" || (server.next() === "background" && performance.now() > quietAt);
    for (const end = performance.now() + SLICE_MS; isDue() && performance.now() < end; ) {
      // The server itself does again what it has done without a part.
      await parts.run({ outdate() {} }, () => host.attempt(() => server.work()), rethrow);
      await host.answered();
      flush(server);
    }
    flush(server);
    isWorking = false;
    if (server.next() === "nothing") host.release();
    else timer = setTimeout(() => tell(() => {}), isDue() ? 0 : quietAt - performance.now());
  };
  // After a panic the WebAssembly's memory cannot be trusted, so the client starts another worker.
  const tell = (what: (server: LanguageServer) => void): void => {
    started
      .then((server) => {
        what(server);
        return work(server);
      })
      .catch((error) => host.crash(error));
  };

  self.onmessage = ({ data }) => {
    quietAt = performance.now() + PAUSE_MS;
    tell((server) => server.receive(JSON.stringify(data)));
  };
  host.onChange = (uri) => tell((server) => host.forget(server.fileChanged(uri)));
};

function flush(server: LanguageServer): void {
  for (const message of server.takeMessages()) self.postMessage(JSON.parse(message));
}

function rethrow(cause: unknown): never {
  throw cause;
}
