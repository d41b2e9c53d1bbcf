// The entry of the diagram's workers.

import init, { RequestHandler } from "toscope:worker.js";
import { serveClients } from "../../../../app/web/embed/client-server.ts";

serveClients(
  init,
  (ask) => new RequestHandler(ask),
  (handler, request) => handler.handle(request),
);
