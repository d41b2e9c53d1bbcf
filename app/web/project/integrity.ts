// Streams opaque files, for the digests that the worker wants and for the CRCs of an archive, and
// remembers what came of it.

import { contentMissing, contentOf } from "../archive/unpack.ts";
import type { FileData, ProjectData } from "../files/data.ts";
import { decodeIfText, encode } from "../files/encoding.ts";
import { normalize } from "../files/paths.ts";
import { FILE_BYTES } from "../generated/limits.ts";
import type { DigestRequest, FileStates } from "../generated/messages.ts";
import { withYields } from "../platform/yielding.ts";
import type { Changes } from "./baseline.ts";

/** How many members are checked at once. */
const BATCH = 16;

/** What is known of the content of one file. */
interface ScanResult {
  /** By algorithm. Reading it has failed where there is none, and as text under `undefined`. */
  digests: Map<string | undefined, string | undefined>;
  /** Of a member that has been read to its end. */
  isDamaged?: boolean;
}

/** By a text's data, by a blob, or by an archive and a name in it. None of them ever changes. */
const scanResults = new WeakMap<Blob | FileData, Map<string | undefined, ScanResult>>();
/** Of each archive that has been read through. `duplicates` are names of members. */
const checked = new WeakMap<Blob, { duplicates: Set<string>; isPastLimit: boolean }>();

export function fileStates(
  { files, archive }: Pick<ProjectData, "files" | "archive">,
  { changed, removed }: Changes,
): FileStates {
  const opaque = files.filter(({ text }) => text === undefined);
  const paths = (some: readonly FileData[]) => some.map(({ path }) => path);
  const whole = archive && checked.get(archive);
  return {
    changed,
    removed,
    encodings: files.flatMap(({ path, encoding }) => (encoding ? [[path, encoding]] : [])),
    redirects: files.flatMap(({ path, redirectedTo }) =>
      redirectedTo ? [[path, redirectedTo]] : [],
    ),
    digestResponses: files.filter(isReadHere).flatMap((file) =>
      [...scanResultOf(file, archive).digests].map(([algorithm, digest]) => ({
        request: { path: file.path, algorithm },
        digest,
      })),
    ),
    entryProblems: whole && {
      duplicates: paths(files.filter(({ member }) => whole.duplicates.has(member ?? ""))),
      damaged: paths(opaque.filter((file) => scanResultOf(file, archive).isDamaged)),
      isPastLimit: whole.isPastLimit,
    },
  };
}

/**
 * Never rejects: a failure is recorded as a result. Gives the files whose text was wanted, as they
 * were and as they now are.
 */
export async function readRequested(
  { files, archive }: Pick<ProjectData, "files" | "archive">,
  requests: readonly DigestRequest[],
  signal?: AbortSignal,
): Promise<Map<FileData, FileData>> {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const unpacked = new Map<FileData, FileData>();
  for (const { path, algorithm } of requests) {
    const [file, key] = [byPath.get(path), algorithm];
    if (!file || !isReadHere(file) || scanResultOf(file, archive).digests.has(key)) continue;
    const found = await (key ? digest(file, archive, key, signal) : asText(file, archive)).catch(
      () => undefined,
    );
    if (signal?.aborted) break;
    if (typeof found === "object") unpacked.set(file, found);
    else scanResultOf(file, archive).digests.set(key, found);
  }
  return unpacked;
}

/** Reads the members that nothing has read yet. */
export async function checkArchive(
  { files, archive }: Pick<ProjectData, "files" | "archive">,
  signal: AbortSignal,
): Promise<void> {
  if (!archive || checked.has(archive)) return;
  const { isFolder, read } = await import("../archive/zip-reader.ts");
  const { entries = [], isPastLimit = false } =
    (await read(archive, "the archive").catch(() => undefined)) ?? {};
  const members = isPastLimit ? [] : files.filter(({ text, blob }) => text === undefined && !blob);
  const unread = members.filter((file) => scanResultOf(file, archive).isDamaged === undefined);
  const check = (file: FileData) => stream(file, archive, () => {}, signal).catch(() => {});
  for (let at = 0; at < unread.length && !signal.aborted; at += BATCH)
    await Promise.all(unread.slice(at, at + BATCH).map(check));
  if (signal.aborted) return;
  const names = entries.filter((entry) => !isFolder(entry)).map(({ filename }) => filename);
  const groups = [...Map.groupBy(names, (name) => normalize(name)).values()];
  const duplicates = new Set(groups.filter((names) => names.length > 1).flat());
  checked.set(archive, { duplicates, isPastLimit });
}

async function asText(file: FileData, archive: Blob | undefined): Promise<FileData | undefined> {
  if ((file.size ?? 0) > FILE_BYTES) return undefined;
  const decoded = await decodeIfText(
    file.path,
    new Uint8Array(await (await contentOf(file, archive)).arrayBuffer()),
  );
  return decoded && { path: file.path, member: file.member, ...decoded };
}

async function digest(
  file: FileData,
  archive: Blob | undefined,
  algorithm: string,
  signal: AbortSignal | undefined,
): Promise<string | undefined> {
  const { digestOf } = await import("./hash.ts");
  return digestOf(algorithm, (take) => stream(file, archive, take, signal));
}

async function stream(
  file: FileData,
  archive: Blob | undefined,
  take: (piece: Uint8Array) => void,
  signal: AbortSignal | undefined,
): Promise<void> {
  const sink = new WritableStream({ write: withYields(take) });
  const blob = file.text === undefined ? file.blob : new Blob([await encode(file)]);
  if (blob) return blob.stream().pipeTo(sink, { signal });
  const { DamagedEntryError, pipe, read } = await import("../archive/zip-reader.ts");
  const zip = archive && (await read(archive, "the archive"));
  const member = zip?.members.get(file.member ?? "");
  if (!member || zip?.isPastLimit) throw contentMissing(file);
  const own = scanResultOf(file, archive);
  await pipe(member, sink, signal).catch((error) => {
    if (error instanceof DamagedEntryError && !signal?.aborted) own.isDamaged = true;
    throw error;
  });
  own.isDamaged = false;
}

/** The worker has the bytes of UTF-8 texts alone. */
function isReadHere({ text, encoding }: FileData): boolean {
  return text === undefined || encoding !== undefined;
}

function scanResultOf(file: FileData, archive: Blob | undefined): ScanResult {
  const holder = file.text === undefined ? file.blob : file;
  const [source, key] = holder ? [holder, undefined] : [archive, file.member];
  const all = (source && scanResults.get(source)) ?? new Map<string | undefined, ScanResult>();
  const own = all.get(key) ?? { digests: new Map() };
  if (source) scanResults.set(source, all.set(key, own));
  return own;
}
