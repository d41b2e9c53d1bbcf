// The entry of the elements' workers.

import init, { RequestHandler } from "toscope:viewer.js";
import { serveClients } from "./client-server.ts";

serveClients(
  init,
  (ask) => new RequestHandler(ask),
  (handler, request) => handler.handle(request),
);
