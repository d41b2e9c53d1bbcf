// Hands a template and its imports to the core, in a browser or in Node.js.

import init, { Job } from "toscope:package.js";
import type { Options, Source } from "../api/toscope.d.ts";
import { PART_ADDRESSES } from "../on-demand/addresses.ts";
import { Parts } from "../on-demand/parts.ts";

/** Asked for in this way, Node's file system is of no concern to a bundler. */
declare const process: {
  getBuiltinModule(name: "node:fs/promises"): {
    readFile(url: URL): Promise<Uint8Array<ArrayBuffer>>;
  };
};

const parts = new Parts((name) => read(PART_ADDRESSES[name]).then(({ bytes }) => bytes));
let loaded: Promise<unknown> | undefined;

export function run(source: Source, options: Options, answer: (job: Job) => string) {
  return withJob(source, options, false, (job) => withParts([job], () => answer(job)));
}

export function compare(before: [Source, Options], after: [Source, Options], format: string) {
  return withJob(...before, true, (old) =>
    withJob(...after, true, (job) => withParts([old, job], () => old.diff(job, format))),
  );
}

async function withJob(
  source: Source,
  { name, files = {}, inputs = {} }: Options,
  isCompared: boolean,
  work: (job: Job) => Promise<string>,
): Promise<string> {
  loaded ??= read(new URL(PACKAGE_WASM, import.meta.url)).then(({ bytes }) =>
    init({ module_or_path: bytes }),
  );
  await loaded.catch((error) => {
    loaded = undefined;
    throw error;
  });
  const url = source instanceof URL ? source : undefined;
  const entry = name ?? decodeURIComponent(url?.pathname.split("/").at(-1) || "service.yaml");
  const file = url && (await read(url));
  const job = new Job(entry, file?.bytes ?? bytesOf(source), isCompared, parts.ask);
  try {
    for (const [path, content] of Object.entries(files)) job.addFile(path, bytesOf(content));
    for (const [input, value] of Object.entries(inputs))
      job.giveInput(input, JSON.stringify(value));
    if (file) await addImports(job, entry, file.url);
    return await work(job);
  } finally {
    job.free();
  }
}

/** A graph or a picture has no place for an error, so the call fails if a part does not load. */
function withParts<T>(jobs: Job[], work: () => T): Promise<T> {
  const outdate = () => {
    for (const job of jobs) job.outdate();
  };
  return parts.run({ outdate }, work, (cause) => {
    throw new Error(
      `the code for patterns or schemas, or the built-in types, could not be loaded: ${cause}`,
      { cause },
    );
  });
}

/** A file that cannot be read stays missing, and is reported at its import. */
async function addImports(job: Job, entry: string, url: URL): Promise<void> {
  const root = new URL("../".repeat(entry.split("/").length - 1) || ".", url);
  const tried = new Set<string>();
  const add = async (path: string) => {
    tried.add(path);
    const address = new URL(path.split("/").map(encodeURIComponent).join("/"), root);
    const file = address.host === url.host && (await read(address).catch(() => undefined));
    if (file) job.addFile(path, file.bytes);
  };
  for (;;) {
    const wanted = await withParts([job], () => job.missing());
    const missing = wanted.filter((path) => !tried.has(path) && !path.includes("://"));
    if (missing.length === 0) return;
    await Promise.all(missing.map(add));
  }
}

/** The `url` that it gives is the one after any redirect. */
async function read(url: URL): Promise<{ bytes: Uint8Array<ArrayBuffer>; url: URL }> {
  if (url.protocol === "file:" && typeof process === "object")
    return { bytes: await process.getBuiltinModule("node:fs/promises").readFile(url), url };
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${url}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  return { bytes, url: response.redirected ? new URL(response.url) : url };
}

function bytesOf(content: unknown): Uint8Array {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content))
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  throw new TypeError("a template must be a string, a Uint8Array or a URL");
}
