// Makes the link to a project, and says what is in it and what is not.

import type { Omitted, ProjectData } from "../files/data.ts";
import type { Shared } from "../host/library-ui.ts";
import { counted, named } from "../platform/message-format.ts";
import { isFetched } from "../project/file.ts";
import { type Linked, LONGEST_LINK } from "./link.ts";
import { linkedArrangements } from "./link-arrangements.ts";
import { type Choices, linkContents, type Reason } from "./link-contents.ts";
import { snippets } from "./snippets.ts";

/** Beyond this, chat and mail programs begin to cut a link. */
const SAFE_LENGTH = 4000;
const MOST_SCRIPTS_NAMED = 20;
const MOST_OMITTED_NAMED = 6;

const REASONS: [Reason, string][] = [
  ["binary", "What is not text"],
  ["private", "Hidden files and private keys, unless you open them as text"],
  ["large", "What does not fit"],
  ["unreadable", "What cannot be read"],
  ["misnamed", "What has a name that a link cannot hold"],
];

export async function share(title: string, data: ProjectData, choices: Choices): Promise<Shared> {
  const site = `${location.origin}${location.pathname}`;
  const inputs = describeInputs(data.inputs);
  const withInputs = choices.withInputs && inputs !== undefined;
  const room = LONGEST_LINK - site.length;
  const contents = await linkContents(title, data, { ...choices, withInputs }, room);
  const { linked, fragment, leftOut } = contents;

  const scripts = new Set(contents.scripts);
  const held = linked.files.map(({ path }) => path);
  const own = held.filter((path) => !isFetched(path) && !scripts.has(path));
  const fetched = data.files.filter(({ path }) => isFetched(path));
  const listedScripts = choices.withScripts
    ? held.filter((path) => scripts.has(path))
    : [...scripts];

  const holds = [`The title, and all the text of ${named(own)}, with comments`];
  const omits: string[] = [];
  // Each is named, since the user may never have looked at it.
  if (listedScripts.length > 0)
    (choices.withScripts ? holds : omits).push(
      `Scripts and other text files: ${named(listedScripts, MOST_SCRIPTS_NAMED)}`,
    );
  if (fetched.length > 0)
    (choices.withFetched ? holds : omits).push(counted(fetched.length, "fetched import"));
  if (inputs) (withInputs ? holds : omits).push(inputs);
  if (linked.arrangements) holds.push("The arrangement of the diagram");
  else if (linkedArrangements(data, linked.files))
    omits.push("The arrangement of the diagram, which does not fit");
  for (const [reason, words] of REASONS) {
    const paths = leftOut.filter((it) => it.reason === reason).map(({ path }) => path);
    if (paths.length > 0) omits.push(`${words}: ${named(paths)}`);
  }

  const link = fragment && site + fragment;
  const fits = link !== undefined && link.length <= LONGEST_LINK;
  return {
    link: fits ? link : undefined,
    caution: fits ? cautionFor(link) : refusalOf(link),
    holds,
    omits,
    hasInputs: inputs !== undefined,
    hasFetched: fetched.length > 0,
    hasScripts: scripts.size > 0,
    snippets: snippets(linked, fits ? fragment : undefined),
  };
}

/** What the one who opens a link is told of it. */
export function describeLink({ title, files, inputs, omitted }: Linked): string {
  const tried = describeInputs(inputs) ? ", with tried input values" : "";
  const opened = `Opened “${title}” from a link: ${counted(files.length, "file")}${tried}.`;
  return omitted ? `${opened} ${describeOmitted(omitted)}` : opened;
}

function describeOmitted({ count, paths }: Omitted): string {
  const first = paths.slice(0, MOST_OMITTED_NAMED);
  const among = first.length < count ? ", among them" : ":";
  const names = first.length > 0 ? `${among} ${named(first, first.length)}` : "";
  return `It leaves out ${counted(count, "file")} of the sender's${names}.`;
}

function cautionFor({ length }: string): string | undefined {
  if (length <= SAFE_LENGTH) return undefined;
  return `The link has ${counted(length, "character")}, and some chat and mail programs cut one so long. If it arrives cut short, send the files.`;
}

function refusalOf(link: string | undefined): string {
  const need = link
    ? `: it needs ${counted(link.length, "character")}, and a link holds ${LONGEST_LINK.toLocaleString("en")}`
    : "";
  return `This project is too long for a link${need}. Download it and send the file.`;
}

function describeInputs(inputs: ProjectData["inputs"]): string | undefined {
  const values = inputs?.values.map(({ name }) => name) ?? [];
  const parts = [
    values.length > 0 ? `for ${named(values)}` : [],
    inputs?.file ? `from ${named([inputs.file.name])}` : [],
  ].flat();
  return parts.length > 0 ? `The values that you tried ${parts.join(", and ")}` : undefined;
}
