// Chooses what of a project goes into its link: its texts, and as many of its scripts as fit.

import type { Member } from "../archive/zip-reader.ts";
import type { FileData, Omitted, ProjectData } from "../files/data.ts";
import { type Decoded, decodeIfText } from "../files/encoding.ts";
import { isFetched } from "../files/paths.ts";
import type { ShareOptions } from "../generated/messages.ts";
import { isLinkable, type LinkedProject, MAX_OMITTED, writeLink } from "./link.ts";
import { linkedArrangements } from "./link-arrangements.ts";

/** No more text than this fits in a link, however well it packs. */
export const MAX_PACKED = 2_000_000;
/** How much is read of the opaque files, to find those that are text. */
const MAX_READ = 8_000_000;

export type Reason = "unchosen" | "binary" | "private" | "large" | "unreadable" | "misnamed";

export interface LinkContents {
  linked: LinkedProject;
  /** It may be longer than was asked for. Nothing, if no link can hold the project. */
  fragment: string | undefined;
  /** The paths of the opaque files that are text, whether they are in the link or not. */
  scripts: string[];
  leftOut: { path: string; reason: Reason }[];
}

const decodedFiles = new WeakMap<FileData, Decoded | Reason>();

/**
 * `maxLength` is how long the fragment may be. `earlier` is what the project's own link left out.
 */
export async function linkContents(
  title: string,
  data: ProjectData,
  choices: ShareOptions,
  maxLength: number,
  earlier?: Omitted,
): Promise<LinkContents> {
  const leftOut: LinkContents["leftOut"] = [];
  const [texts, extras]: [LinkedProject["files"], LinkedProject["files"]] = [[], []];
  const scripts: string[] = [];
  await decodeOpaqueFiles(data);
  for (const file of data.files) {
    const { path, text, encoding, redirectedTo } = file;
    const content = text === undefined ? (decodedFiles.get(file) ?? "large") : { text, encoding };
    const isScript = text === undefined && typeof content !== "string";
    if (isScript) scripts.push(path);
    const isChosen = isScript ? choices.withScripts : choices.withFetched || !isFetched(path);
    if (typeof content === "string") leftOut.push({ path, reason: content });
    else if (!isChosen) leftOut.push({ path, reason: "unchosen" });
    else if (!isLinkable(path)) leftOut.push({ path, reason: "misnamed" });
    else
      (isScript ? extras : texts).push({ path, ...content, ...(redirectedTo && { redirectedTo }) });
  }
  extras.sort((a, b) => a.text.length - b.text.length);

  let arrangements = linkedArrangements(data, texts);
  const withExtras = async (count: number): Promise<LinkContents> => {
    const large = extras.slice(count).map(({ path }) => ({ path, reason: "large" as const }));
    const all = [...large, ...leftOut];
    const linked = {
      title,
      files: [...texts, ...extras.slice(0, count)],
      entry: data.entry,
      inputs: choices.withInputs ? data.inputs : undefined,
      arrangements,
      omitted: omitted(all, earlier),
    };
    return { linked, fragment: await writeLink(linked), scripts, leftOut: all };
  };
  const fits = ({ fragment }: LinkContents) =>
    fragment !== undefined && fragment.length <= maxLength;
  // Any file matters more than where the boxes stand.
  const arranged = await withExtras(extras.length);
  if (fits(arranged)) return arranged;
  const hadArrangements = arrangements !== undefined;
  arrangements = undefined;
  const whole = hadArrangements ? await withExtras(extras.length) : arranged;
  if (fits(whole) || extras.length === 0) return whole;
  let best = await withExtras(0);
  for (let [least, most] = [1, extras.length - 1]; fits(best) && least <= most; ) {
    const count = (least + most) >> 1;
    const tried = await withExtras(count);
    if (fits(tried)) [best, least] = [tried, count + 1];
    else most = count - 1;
  }
  return best;
}

function omitted(leftOut: LinkContents["leftOut"], earlier?: Omitted): Omitted | undefined {
  const count = leftOut.length + (earlier?.count ?? 0);
  const paths = [...leftOut.map(({ path }) => path), ...(earlier?.paths ?? [])];
  return count > 0 ? { count, paths: paths.slice(0, MAX_OMITTED) } : undefined;
}

/** Puts in `decodedFiles` what it finds, starting with the smallest. */
async function decodeOpaqueFiles({ files, archive }: ProjectData): Promise<void> {
  const sizeOf = ({ size, blob }: FileData) => size ?? blob?.size ?? 0;
  const opaque = files.filter(({ text }) => text === undefined);
  let members: Promise<Map<string, Member>> | undefined;
  const bytesOf = async ({ blob, member = "" }: FileData) => {
    if (blob) return new Uint8Array(await blob.arrayBuffer());
    const zip = await import("../archive/zip-reader.ts");
    members ??= archive && zip.list(archive, "the archive");
    const found = (await members)?.get(member);
    if (!found) throw new Error("not in the archive");
    return zip.bytesOf(found);
  };
  let total = 0;
  for (const file of opaque.sort((a, b) => sizeOf(a) - sizeOf(b))) {
    // Nobody has looked at these files, and a folder's hidden ones often hold passwords.
    if (/(^|\/)\.[^./]/.test(file.path)) decodedFiles.set(file, "private");
    else total += sizeOf(file);
    if (decodedFiles.has(file) || total > MAX_READ || sizeOf(file) > MAX_PACKED) continue;
    decodedFiles.set(
      file,
      await bytesOf(file)
        .then((bytes) => asText(file.path, bytes))
        .catch(() => "unreadable" as const),
    );
  }
}

async function asText(path: string, bytes: Uint8Array): Promise<Decoded | Reason> {
  const decoded = await decodeIfText(path, bytes);
  // Any bytes with no zero among them can be read in some encoding.
  if (!decoded || (decoded.encoding && /[^\t-\r\P{Cc}]/u.test(decoded.text))) return "binary";
  return /-----BEGIN [A-Z ]*PRIVATE KEY|^PuTTY-User-Key-File/.test(decoded.text)
    ? "private"
    : decoded;
}
