// Opens what `?url=` names: an archive, or a template with the files that it imports by path.

import type { FileData, Opened, ProjectData } from "../files/data.ts";
import { nameOf } from "../files/paths.ts";
import type { TextFile } from "../generated/messages.ts";
import { formatNames, pluralize } from "../platform/message-format.ts";
import { openFiles } from "../transfer/open.ts";

const MAX_IMPORTS = 200;
const CONFIG = "toscope.toml";
const MAX_CONFIG_LEVELS = 4;
const MAX_MEGABYTES = 500;
const MAX_IMPORT_MEGABYTES = 20;
const IDLE_TIMEOUT_SECONDS = 30;

export type FindMissing = (files: TextFile[], entry: string) => Promise<string[]>;

/** The browser has refused to fetch `url`, and does not say why. */
export class UnreachableError extends Error {
  readonly url: URL;

  constructor(url: URL) {
    super(`\`${url}\` could not be fetched. ${causeOf(url)}`);
    this.url = url;
  }
}

/** Rejects with a message for the user. An import by URL is left for the user to ask for. */
export async function openUrl(address: string, findMissing: FindMissing): Promise<Opened> {
  const { opened, only, url } = await openWithoutImports(address);
  const source = `Opened \`${opened.title}\` from ${url.host}`;
  if (!only) return { ...opened, note: `${source}. ${opened.note ?? ""}` };

  const { data, failed } = await withImports(only, url, findMissing);
  const imports =
    data.files.length > 1 ? `, with ${pluralize(data.files.length - 1, "import")}` : "";
  const lacking = failed.length > 0 ? ` ${formatNames(failed)} could not be fetched.` : "";
  return { title: opened.title, data, note: `${source}${imports}.${lacking} ${opened.note ?? ""}` };
}

/** `only` is its text, unless it is an archive. `url` is where it came from. */
export async function openWithoutImports(
  address: string,
): Promise<{ opened: Opened; only: FileData | undefined; url: URL }> {
  const { file, url } = await download(parse(address), MAX_MEGABYTES);
  const opened = await openFiles([file]);
  return { opened, only: opened.data.archive ? undefined : opened.data.files[0], url };
}

/** `file` and all that it imports by path, as if it lay beside `url`; on request its config too. */
export async function withImports(
  file: FileData,
  url: URL,
  findMissing: FindMissing,
  withConfig = false,
): Promise<{ data: ProjectData; failed: string[] }> {
  // Paths start from the root of the host for now, so that an import can lead to any folder.
  const entry = [...foldersOf(url), file.path].join("/");
  const files: FileData[] = [{ ...file, path: entry }];
  if (withConfig) files.push(...(await nearestConfig(url)));
  const mayImport = file.text?.includes("imports");
  const failed = mayImport ? await fetchImports(files, entry, url, findMissing) : [];
  const shared = sharedFolder(files.map(({ path }) => path)).length;
  const relative = files.map((it) => ({ ...it, path: it.path.slice(shared) }));
  return { data: { files: relative, entry: entry.slice(shared) }, failed };
}

/** The first `toscope.toml` at or above `url`, if there is one. */
async function nearestConfig(url: URL): Promise<FileData[]> {
  const folders = foldersOf(url);
  for (let up = 0; up <= Math.min(folders.length, MAX_CONFIG_LEVELS); up++) {
    const file = await fetchText(new URL(`${"../".repeat(up)}${CONFIG}`, url)).catch(() => {});
    if (file)
      return [{ ...file, path: [...folders.slice(0, folders.length - up), CONFIG].join("/") }];
  }
  return [];
}

/** Adds to `files`, and gives the names of those that could not be had. */
async function fetchImports(files: FileData[], entry: string, base: URL, find: FindMissing) {
  const tried = new Set<string>();
  const fetchOne = async (path: string) => {
    tried.add(path);
    const parts = path.split("/").filter((part) => part !== "");
    const url = new URL(`/${parts.map(encodeURIComponent).join("/")}`, base);
    const isAllowed = tried.size <= MAX_IMPORTS && !parts.includes("..");
    const file = isAllowed ? await fetchText(url).catch(() => undefined) : undefined;
    if (file) files.push({ ...file, path });
  };
  for (;;) {
    const texts = files.map(({ path, text = "" }) => ({ name: path, text }));
    // An import with `%` is looked for under two names, and is missing only if it has neither.
    const had = new Set(files.map(({ path }) => path));
    const missing = [...new Set(await find(texts, entry))].filter((path) => !had.has(path));
    const untried = missing.filter((path) => !tried.has(path));
    if (untried.length === 0) return missing.map(nameOf);
    await Promise.all(untried.map(fetchOne));
  }
}

async function fetchText(url: URL): Promise<FileData | undefined> {
  const { file } = await download(url, MAX_IMPORT_MEGABYTES);
  const { files, archive } = (await openFiles([file])).data;
  return archive ? undefined : files.find(({ text }) => text !== undefined);
}

function parse(address: string): URL {
  const url = URL.canParse(address, document.baseURI) && new URL(address, document.baseURI);
  if (!url || !["http:", "https:"].includes(url.protocol))
    throw new Error(`\`${address}\` cannot be opened: it is not an http or https address.`);
  // The address that people copy from GitHub is that of a page about the file.
  const [, repository, file] =
    url.href.match(/^https:\/\/github\.com\/([^/]+\/[^/]+)\/blob\/([^?#]+)/) ?? [];
  return file ? new URL(`https://raw.githubusercontent.com/${repository}/${file}`) : url;
}

/** `url` is where the file came from, after any redirect. */
async function download(wanted: URL, megabytes: number): Promise<{ file: File; url: URL }> {
  const stop = new AbortController();
  const refuse = (reason: string) => stop.abort(new Error(`\`${wanted}\` ${reason}.`));
  let timer: ReturnType<typeof setTimeout> | undefined;
  const awaitMore = () => {
    clearTimeout(timer);
    timer = setTimeout(() => refuse("does not answer"), IDLE_TIMEOUT_SECONDS * 1000);
  };
  let size = 0;
  const watch = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      awaitMore();
      size += chunk.length;
      if (size > megabytes * 2 ** 20) refuse(`is over the limit of ${megabytes} MB`);
      output.enqueue(chunk);
    },
  });
  try {
    awaitMore();
    const response = await fetch(wanted, { signal: stop.signal });
    if (!response.ok) refuse(`could not be opened: the server answered ${response.status}`);
    else if (response.headers.get("content-type")?.startsWith("text/html"))
      refuse("is a web page. Use the address of the raw file");
    const body = await new Response(response.body?.pipeThrough(watch)).blob();
    stop.signal.throwIfAborted();
    const url = response.url ? new URL(response.url) : wanted;
    return { file: new File([body], segments(url).at(-1) || "service.yaml"), url };
  } catch {
    throw stop.signal.reason ?? new UnreachableError(wanted);
  } finally {
    clearTimeout(timer);
  }
}

/** The browser does not tell a page why, so this is the likeliest cause. */
function causeOf(url: URL): string {
  if (!navigator.onLine) return "You are offline. Reload when you are back online.";
  return location.protocol === "https:" && url.protocol === "http:"
    ? "A page on https may not read from http."
    : "The server is out of reach, or does not let other sites read it (CORS).";
}

function foldersOf(url: URL): string[] {
  return segments(url).slice(0, -1).filter(Boolean);
}

function segments(url: URL): string[] {
  return url.pathname.split("/").map((part) => {
    try {
      const name = decodeURIComponent(part);
      return /[/\\]/.test(name) ? part : name;
    } catch {
      return part;
    }
  });
}

/** With a slash at its end, unless it is empty. */
function sharedFolder(paths: string[]): string {
  let folder = (paths[0] ?? "").replace(/[^/]*$/, "");
  while (!paths.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  return folder;
}
