// Which URLs are read for `?url=` and for an element's `src`, against a server of the test's own.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll, beforeEach, expect, test } from "vitest";
import { openUrl } from "../sharing/open-url.ts";

const FILES: Record<string, string> = {
  "/repo/app/main.yaml": "imports: []",
  "/repo/types/a%20b.yaml": "node_types: {}",
};

let requests: string[] = [];
const server = createServer(({ url = "" }, response) => {
  requests.push(url);
  if (url === "/moved") response.writeHead(302, { location: "/repo/app/main.yaml" });
  else if (url === "/page") response.writeHead(200, { "content-type": "text/html" });
  else response.writeHead(url in FILES ? 200 : 404);
  response.end(FILES[url]);
});
await once(server.listen(0, "127.0.0.1"), "listening");
const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;

/** `imports` are the paths that the worker would find missing. */
const open = (path: string, ...imports: string[]) =>
  openUrl(`http://${host}${path}`, async () => imports);

beforeEach(() => {
  requests = [];
});

afterAll(() => server.close().closeAllConnections());

test("imports are fetched from beside where a redirect has led", async () => {
  const { data, note } = await open("/moved", "repo/types/a b.yaml", "repo/gone.yaml");
  expect(data.entry).toBe("app/main.yaml");
  expect(data.files.map(({ path }) => path)).toEqual(["app/main.yaml", "types/a b.yaml"]);
  expect(note).toMatch("with 1 import. `gone.yaml` could not be fetched.");
});

test("an import that is found under one of its two names has not failed", async () => {
  const names = ["repo/types/a b.yaml", "repo/types/a%20b.yaml"];
  const { note } = await openUrl(`http://${host}/repo/app/main.yaml`, async (files) =>
    files.some(({ name }) => names.includes(name)) ? [] : names,
  );
  expect(note).toMatch("with 1 import.");
  expect(note).not.toMatch("could not be fetched");
});

test("an import is only ever a path on the template's own host", async () => {
  await open("/repo/app/main.yaml", `//${host}/a`, `http://${host}/b`, "c?d#e", "../above.yaml");
  const escaped = encodeURIComponent(host);
  expect(requests.slice(1).sort()).toEqual([
    `/${escaped}/a`,
    "/c%3Fd%23e",
    `/http%3A/${escaped}/b`,
  ]);
});

test("no more than 200 imports are fetched", async () => {
  await open("/repo/app/main.yaml", ...Array.from({ length: 210 }, (_, n) => `${n}.yaml`));
  expect(requests.slice(1)).toHaveLength(200);
});

test.each(["data:text/plain,a", "javascript:void 0", "file:///service.yaml", "http://"])(
  "%s is not read",
  (url) => expect(openUrl(url, async () => [])).rejects.toThrow("not an http or https address"),
);

test.each([
  ["/page", "is a web page. Use the address of the raw file"],
  ["/gone.yaml", "the server answered 404"],
])("%s is refused with its cause", (path, cause) => expect(open(path)).rejects.toThrow(cause));
