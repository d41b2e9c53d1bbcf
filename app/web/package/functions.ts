// Hands a template and its imports to the core, in a browser or in Node.js.

import init, { Job } from "toscope:package.js";
import type { Options, Source } from "../api/toscope.d.ts";

/** Asked for in this way, Node's file system is of no concern to a bundler. */
declare const process: {
  getBuiltinModule(name: "node:fs/promises"): {
    readFile(url: URL): Promise<Uint8Array<ArrayBuffer>>;
  };
};

let loaded: Promise<unknown> | undefined;

export async function run(
  source: Source,
  { name, files = {}, inputs = {} }: Options,
  answer: (job: Job) => string,
): Promise<string> {
  loaded ??= read(new URL(PACKAGE_WASM, import.meta.url)).then((bytes) =>
    init({ module_or_path: bytes }),
  );
  await loaded.catch((error) => {
    loaded = undefined;
    throw error;
  });
  const url = source instanceof URL ? source : undefined;
  const entry = name ?? decodeURIComponent(url?.pathname.split("/").at(-1) || "service.yaml");
  const job = new Job(entry, url ? await read(url) : bytesOf(source));
  try {
    for (const [path, content] of Object.entries(files)) job.addFile(path, bytesOf(content));
    for (const [input, value] of Object.entries(inputs))
      job.giveInput(input, JSON.stringify(value));
    if (url) await addImports(job, entry, url);
    return answer(job);
  } finally {
    job.free();
  }
}

/** A file that cannot be read stays missing, and is reported at its import. */
async function addImports(job: Job, entry: string, url: URL): Promise<void> {
  const root = new URL("../".repeat(entry.split("/").length - 1) || ".", url);
  const tried = new Set<string>();
  const add = async (path: string) => {
    tried.add(path);
    const address = new URL(path.split("/").map(encodeURIComponent).join("/"), root);
    const bytes = address.host === url.host && (await read(address).catch(() => undefined));
    if (bytes) job.addFile(path, bytes);
  };
  for (;;) {
    const missing = job.missing().filter((path) => !tried.has(path) && !path.includes("://"));
    if (missing.length === 0) return;
    await Promise.all(missing.map(add));
  }
}

async function read(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  if (url.protocol === "file:" && typeof process === "object")
    return process.getBuiltinModule("node:fs/promises").readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${url}`);
  return new Uint8Array(await response.arrayBuffer());
}

function bytesOf(content: unknown): Uint8Array {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content))
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  throw new TypeError("a template must be a string, a Uint8Array or a URL");
}
