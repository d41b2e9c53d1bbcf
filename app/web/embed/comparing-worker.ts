// The entry of the worker of those elements that compare. It runs the app's WebAssembly, which has
// the diff, so that a plain viewer need not load that.

import init, { RequestHandler } from "toscope:worker.js";
import { serveClients } from "./client-server.ts";

serveClients(
  init,
  (ask) => new RequestHandler(ask),
  (handler, request) => handler.handleForViewer(request),
);
