// A project in the fragment of a link. docs/formats.md describes the format.
//
// Every later release must read these links, and anyone may have made one.

import type { Omitted, ProjectData } from "../files/data.ts";

const PREFIX = "#project=";
const VERSION = 2;
/** Every current browser opens a link of this many characters. */
export const MAX_LINK_LENGTH = 64_000;
const MAX_MEGABYTES = 20;
const MAX_FILES = 5000;
const MAX_TITLE_LENGTH = 200;
export const MAX_OMITTED = 20;
const WEB_URL = /^https?:\/\//i;
const ENCODING_LABEL = /^[\w-]{1,20}$/;

export interface LinkedProject {
  title: string;
  files: { path: string; text: string; encoding?: string; redirectedTo?: string }[];
  entry?: string;
  inputs?: ProjectData["inputs"];
  arrangements?: ProjectData["arrangements"];
  omitted?: Omitted;
}

export function isLink(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

/**
 * An import may lead above the project's folder, or to the root. The project may be saved as an
 * archive, which gives those a place inside it, and from which no other path may lead out.
 */
export function isLinkable(path: string): boolean {
  return /^[a-z\d+]{2,}:\/\//i.test(path) || isInside(path.replace(/^(\/|(\.\.\/)+)/, ""));
}

/** Gives nothing for a project that `readLink` would refuse. */
export async function writeLink(project: LinkedProject): Promise<string | undefined> {
  const text = JSON.stringify(project);
  const json = new Blob([text]);
  if (json.size > MAX_MEGABYTES * 2 ** 20 || !parse(text)) return undefined;
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const data = toBase64Url(new Uint8Array(await packed.arrayBuffer()));
  return `${PREFIX}${versionFor(project)}.${data.length}.${data}`;
}

/** The lowest that can say it, since the one who opens it may have an earlier release. */
function versionFor({ files, omitted }: LinkedProject): number {
  const isPlain = ({ path, encoding, redirectedTo }: LinkedProject["files"][number]) =>
    !encoding && !redirectedTo && (isInside(path) || WEB_URL.test(path));
  return !omitted && files.every(isPlain) ? 1 : VERSION;
}

/** Rejects with a message for the user. */
export async function readLink(fragment: string): Promise<LinkedProject> {
  const [, version, length, rest] = fragment.match(/^#project=(\d+)(?:\.(\d+)\.(.*))?/s) ?? [];
  if (Number(version) > VERSION)
    throw new Error("This link was made by a newer toscope. Update this one to open it.");
  if (length === undefined || rest === undefined) throw truncatedError("");
  if (rest.length < Number(length))
    throw truncatedError(`: it has ${rest.length} of its ${length} characters of data`);
  // A full stop or a bracket after a link is easily copied with it.
  const json = await inflate(rest.slice(0, Number(length)));
  const project = json && parse(json);
  if (!project) throw new Error("This link is damaged. Ask for it again, or for the files.");
  return project;
}

function truncatedError(detail: string): Error {
  return new Error(`This link was cut short${detail}. Copy the whole link, or ask for the files.`);
}

/** Stops as soon as there is too much, since a short link can unpack to gigabytes. */
async function inflate(data: string): Promise<string | undefined> {
  let size = 0;
  const tooLarge = new Error(`This link unpacks to over ${MAX_MEGABYTES} MB, so it is not opened.`);
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_MEGABYTES * 2 ** 20) throw tooLarge;
      output.enqueue(chunk);
    },
  });
  try {
    const bytes = inSmallChunks(fromBase64Url(data));
    const unpacked = bytes.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    return await new Response(unpacked).text();
  } catch {
    if (size > MAX_MEGABYTES * 2 ** 20) throw tooLarge;
    return undefined;
  }
}

/** A browser unpacks all of a piece before it hands any of it on. */
function inSmallChunks(bytes: Uint8Array<ArrayBuffer>): ReadableStream<BufferSource> {
  let at = 0;
  return new ReadableStream({
    pull(output) {
      if (at >= bytes.length) return output.close();
      output.enqueue(bytes.slice(at, at + 1024));
      at += 1024;
    },
  });
}

/** Takes the known fields alone, and only if each is what it should be. */
function parse(json: string): LinkedProject | undefined {
  try {
    const { title, files, entry, inputs, arrangements, omitted } = JSON.parse(json);
    const project: LinkedProject = {
      title: string(title).slice(0, MAX_TITLE_LENGTH),
      files: list(files).map(parseFile),
      entry: entry === undefined ? undefined : string(entry),
      inputs: inputs ? parseInputs(inputs) : undefined,
      arrangements: arrangements ? list(arrangements).map(parseArrangements) : undefined,
      omitted: omitted ? parseOmitted(omitted) : undefined,
    };
    const paths = new Set(project.files.map(({ path }) => path));
    const isValid = paths.size > 0 && paths.size === project.files.length;
    return isValid ? project : undefined;
  } catch {
    return undefined;
  }
}

function parseFile({ path, text, encoding, redirectedTo }: Record<string, unknown>) {
  if (!isLinkable(string(path))) throw new TypeError("not a path in the project");
  const isLabel = typeof encoding === "string" && ENCODING_LABEL.test(encoding);
  const isUrl = typeof redirectedTo === "string" && WEB_URL.test(redirectedTo);
  return {
    path: string(path),
    text: string(text),
    ...(isLabel && { encoding }),
    ...(isUrl && { redirectedTo }),
  };
}

/** The diagram ignores views that it does not understand. */
function parseArrangements({ path, views }: Record<string, unknown>) {
  return { path: string(path), views: list(views) };
}

function parseOmitted({ count, paths }: Record<string, unknown>): Omitted {
  const formatNames = list(paths).slice(0, MAX_OMITTED).map(string);
  if (!Number.isSafeInteger(count) || Number(count) < Math.max(formatNames.length, 1))
    throw new TypeError("not a count");
  return { count: Number(count), paths: formatNames };
}

function parseInputs({ values, file }: { values: unknown; file?: Record<string, unknown> }) {
  return {
    values: list(values).map(({ name, text, isYaml }) => ({
      name: string(name),
      text: string(text),
      isYaml: isYaml === true,
    })),
    file: file ? { name: string(file.name), text: string(file.text) } : undefined,
  };
}

function string(value: unknown): string {
  if (typeof value !== "string") throw new TypeError("not a string");
  return value;
}

function list(value: unknown): Record<string, unknown>[] {
  if (!Array.isArray(value) || value.length > MAX_FILES) throw new TypeError("not a list");
  return value;
}

function isInside(path: string): boolean {
  return !path.split(/[/\\]/).some((part) => ["", ".", ".."].includes(part));
}

function toBase64Url(bytes: Uint8Array): string {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}
