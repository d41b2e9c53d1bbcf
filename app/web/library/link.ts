// A project in the fragment of a link. docs/formats.md describes the format.
//
// Every later release must read these links, and anyone may have made one.

import type { ProjectData } from "../project/data.ts";

const PREFIX = "#project=";
const VERSION = 1;
/** Every current browser opens a link of this many characters. */
export const LONGEST_LINK = 64_000;
const MOST_MEGABYTES = 20;
const MOST_FILES = 5000;
const LONGEST_TITLE = 200;

export interface Linked {
  title: string;
  files: { path: string; text: string }[];
  entry?: string;
  inputs?: ProjectData["inputs"];
}

export function isLink(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

/** Gives nothing for a project that `readLink` would refuse as too large. */
export async function writeLink(project: Linked): Promise<string | undefined> {
  const json = new Blob([JSON.stringify(project)]);
  if (json.size > MOST_MEGABYTES * 2 ** 20 || project.files.length > MOST_FILES) return undefined;
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const data = toBase64Url(new Uint8Array(await packed.arrayBuffer()));
  return `${PREFIX}${VERSION}.${data.length}.${data}`;
}

/** Rejects with a message for the user. */
export async function readLink(fragment: string): Promise<Linked> {
  const [, version, length, rest] = fragment.match(/^#project=(\d+)(?:\.(\d+)\.(.*))?/s) ?? [];
  if (Number(version) > VERSION)
    throw new Error("This link was made by a newer toscope. Update this one to open it.");
  if (length === undefined || rest === undefined) throw cutShort("");
  if (rest.length < Number(length))
    throw cutShort(`: it has ${rest.length} of its ${length} characters of data`);
  // A full stop or a bracket after a link is easily copied with it.
  const json = await inflate(rest.slice(0, Number(length)));
  const project = json && parse(json);
  if (!project) throw new Error("This link is damaged. Ask for it again, or for the files.");
  return project;
}

function cutShort(detail: string): Error {
  return new Error(`This link was cut short${detail}. Copy the whole link, or ask for the files.`);
}

/** Stops as soon as there is too much, since a short link can unpack to gigabytes. */
async function inflate(data: string): Promise<string | undefined> {
  let size = 0;
  const tooLarge = new Error(
    `This link unpacks to over ${MOST_MEGABYTES} MB, so it is not opened.`,
  );
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_MEGABYTES * 2 ** 20) throw tooLarge;
      output.enqueue(chunk);
    },
  });
  try {
    const bytes = inSmallPieces(fromBase64Url(data));
    const unpacked = bytes.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    return await new Response(unpacked).text();
  } catch {
    if (size > MOST_MEGABYTES * 2 ** 20) throw tooLarge;
    return undefined;
  }
}

/** A browser unpacks all of a piece before it hands any of it on. */
function inSmallPieces(bytes: Uint8Array<ArrayBuffer>): ReadableStream<BufferSource> {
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
function parse(json: string): Linked | undefined {
  try {
    const { title, files, entry, inputs } = JSON.parse(json);
    const project: Linked = {
      title: string(title).slice(0, LONGEST_TITLE),
      files: list(files).map(({ path, text }) => ({ path: safePath(path), text: string(text) })),
      entry: entry === undefined ? undefined : string(entry),
      inputs: inputs ? givenInputs(inputs) : undefined,
    };
    const paths = new Set(project.files.map(({ path }) => path));
    const isSound = paths.size > 0 && paths.size === project.files.length;
    return isSound ? project : undefined;
  } catch {
    return undefined;
  }
}

function givenInputs({ values, file }: { values: unknown; file?: Record<string, unknown> }) {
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
  if (!Array.isArray(value) || value.length > MOST_FILES) throw new TypeError("not a list");
  return value;
}

/** The project may be saved as an archive, from which no file may lead out. */
function safePath(value: unknown): string {
  const path = string(value);
  const leadsOut = path.split(/[/\\]/).some((part) => ["", ".", ".."].includes(part));
  if (leadsOut && !/^https?:\/\//i.test(path)) throw new TypeError("not a path in the project");
  return path;
}

function toBase64Url(bytes: Uint8Array): string {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}
