// Serves dist/ on loopback. As a program: static-server.mjs [PORT].

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const SITE = fileURLToPath(new URL("../dist/", import.meta.url));
/** Lets a page of another origin load the element. */
const OPEN = { "access-control-allow-origin": "*" };
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
  ".yaml": "application/yaml",
  ".webmanifest": "application/manifest+json",
};

/** Port 0 takes any free one. `base` is the path of the site, with a slash at each end. */
export async function serve({ port = 0, base = "/", folder = SITE, headers = OPEN } = {}) {
  const server = createServer(async (request, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    const path = request.url.split("?")[0];
    const name = path.replace(/\/$/, "/index.html").slice(base.length);
    // No part of a name starts with a dot, so none leads out of the site.
    const isOurs = path.startsWith(base) && /^\w[\w.-]*(\/\w[\w.-]*)*$/.test(name);
    const body = isOurs && (await readFile(join(folder, name)).catch(() => false));
    if (!body) return response.writeHead(404).end("Not found\n");
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, "cache-control": "no-cache" }).end(body);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${base}`,
    close: () => server.close().closeAllConnections(),
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const port = Number(process.argv[2] ?? 8080);
  const { url } = await serve({ port }).catch((error) => {
    console.error(`Port ${port} cannot be used (${error.code}); taking a free one.`);
    return serve();
  });
  console.log(`\ntoscope is at ${url}\nCtrl+C stops it.`);
}
