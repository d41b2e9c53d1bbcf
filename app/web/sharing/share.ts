// Makes the link to a project, and says what is in it and what is not.

import type { Omitted, ProjectData } from "../files/data.ts";
import { isFetched } from "../files/paths.ts";
import type { ShareLink, ShareOptions } from "../generated/messages.ts";
import { formatNames, pluralize } from "../platform/message-format.ts";
import { type LinkedProject, MAX_LINK_LENGTH } from "./link.ts";
import { linkedArrangements } from "./link-arrangements.ts";
import { linkContents, type Reason } from "./link-contents.ts";
import { snippets } from "./snippets.ts";

/** Beyond this, chat and mail programs begin to cut a link. */
const SAFE_LENGTH = 4000;
const MAX_SCRIPTS_NAMED = 20;
const MAX_OMITTED_NAMED = 6;

const REASONS: [Reason, string][] = [
  ["binary", "What is not text"],
  ["private", "Hidden files and private keys, unless you open them as text"],
  ["large", "What does not fit"],
  ["unreadable", "What cannot be read"],
  ["misnamed", "What has a name that a link cannot hold"],
];

export async function share(
  title: string,
  data: ProjectData,
  choices: ShareOptions,
): Promise<ShareLink> {
  const site = `${location.origin}${location.pathname}`;
  const inputs = describeInputs(data.inputs);
  const withInputs = choices.withInputs && inputs !== undefined;
  const maxLength = MAX_LINK_LENGTH - site.length;
  const contents = await linkContents(title, data, { ...choices, withInputs }, maxLength);
  const { linked, fragment, leftOut } = contents;

  const scripts = new Set(contents.scripts);
  const held = linked.files.map(({ path }) => path);
  const own = held.filter((path) => !isFetched(path) && !scripts.has(path));
  const fetched = data.files.filter(({ path }) => isFetched(path));
  const listedScripts = choices.withScripts
    ? held.filter((path) => scripts.has(path))
    : [...scripts];

  const included = [`The title, and all the text of ${formatNames(own)}, with comments`];
  const excluded: string[] = [];
  // Each is named, since the user may never have looked at it.
  if (listedScripts.length > 0)
    (choices.withScripts ? included : excluded).push(
      `Scripts and other text files: ${formatNames(listedScripts, MAX_SCRIPTS_NAMED)}`,
    );
  if (fetched.length > 0)
    (choices.withFetched ? included : excluded).push(pluralize(fetched.length, "fetched import"));
  if (inputs) (withInputs ? included : excluded).push(inputs);
  if (linked.arrangements) included.push("The arrangement of the diagram");
  else if (linkedArrangements(data, linked.files))
    excluded.push("The arrangement of the diagram, which does not fit");
  for (const [reason, words] of REASONS) {
    const paths = leftOut.filter((it) => it.reason === reason).map(({ path }) => path);
    if (paths.length > 0) excluded.push(`${words}: ${formatNames(paths)}`);
  }

  const link = fragment && site + fragment;
  const fits = link !== undefined && link.length <= MAX_LINK_LENGTH;
  return {
    link: fits ? link : undefined,
    warning: fits ? lengthWarning(link) : tooLongMessage(link),
    included,
    excluded,
    hasInputs: inputs !== undefined,
    hasFetched: fetched.length > 0,
    hasScripts: scripts.size > 0,
    snippets: snippets(linked, fits ? fragment : undefined),
  };
}

/** What the one who opens a link is told of it. */
export function describeLink({ title, files, inputs, omitted }: LinkedProject): string {
  const tried = describeInputs(inputs) ? ", with tried input values" : "";
  const opened = `Opened “${title}” from a link: ${pluralize(files.length, "file")}${tried}.`;
  return omitted ? `${opened} ${describeOmitted(omitted)}` : opened;
}

function describeOmitted({ count, paths }: Omitted): string {
  const first = paths.slice(0, MAX_OMITTED_NAMED);
  const among = first.length < count ? ", among them" : ":";
  const names = first.length > 0 ? `${among} ${formatNames(first, first.length)}` : "";
  return `It leaves out ${pluralize(count, "file")} of the sender's${names}.`;
}

function lengthWarning({ length }: string): string | undefined {
  if (length <= SAFE_LENGTH) return undefined;
  return `The link has ${pluralize(length, "character")}, and some chat and mail programs cut one so long. If it arrives cut short, send the files.`;
}

function tooLongMessage(link: string | undefined): string {
  const need = link
    ? `: it needs ${pluralize(link.length, "character")}, and a link holds ${MAX_LINK_LENGTH.toLocaleString("en")}`
    : "";
  return `This project is too long for a link${need}. Download it and send the file.`;
}

function describeInputs(inputs: ProjectData["inputs"]): string | undefined {
  const values = inputs?.values.map(({ name }) => name) ?? [];
  const parts = [
    values.length > 0 ? `for ${formatNames(values)}` : [],
    inputs?.file ? `from ${formatNames([inputs.file.name])}` : [],
  ].flat();
  return parts.length > 0 ? `The values that you tried ${parts.join(", and ")}` : undefined;
}
