// Makes the link to a project, and says what is in it and what is not.

import type { FileData, ProjectData } from "../project/data.ts";
import { type Linked, LONGEST_LINK, writeLink } from "./link.ts";
import { snippets } from "./snippets.ts";
import type { Shared } from "./ui.ts";
import { counted, named } from "./wording.ts";

/** Beyond this, chat and mail programs begin to cut a link. */
const SAFE_LENGTH = 4000;

export interface Choices {
  withInputs: boolean;
  withFetched: boolean;
}

export async function share(title: string, data: ProjectData, choices: Choices): Promise<Shared> {
  const texts = data.files.flatMap(({ path, text }) => (text === undefined ? [] : { path, text }));
  const own = texts.filter((file) => !isFetched(file));
  const fetched = texts.filter(isFetched);
  const binary = data.files.filter(({ text }) => text === undefined);
  const inputs = describeInputs(data.inputs);

  const holds = [`The title, and all the text of ${named(paths(own))}, with comments`];
  const omits: string[] = [];
  if (fetched.length > 0)
    (choices.withFetched ? holds : omits).push(counted(fetched.length, "fetched import"));
  if (inputs) (choices.withInputs ? holds : omits).push(inputs);
  if (binary.length > 0) omits.push(`What is not text: ${named(paths(binary))}`);

  const linked = {
    title,
    files: choices.withFetched ? texts : own,
    entry: data.entry,
    inputs: inputs && choices.withInputs ? data.inputs : undefined,
  };
  const fragment = await writeLink(linked);
  const link = fragment && `${location.origin}${location.pathname}${fragment}`;
  const fits = link !== undefined && link.length <= LONGEST_LINK;
  return {
    link: fits ? link : undefined,
    caution: fits ? cautionFor(link) : refusalOf(link),
    holds,
    omits,
    hasInputs: inputs !== undefined,
    hasFetched: fetched.length > 0,
    snippets: snippets(linked, fits ? fragment : undefined),
  };
}

/** What the one who opens a link is told of it. */
export function describeLink({ title, files, inputs }: Linked): string {
  const tried = describeInputs(inputs) ? ", with tried input values" : "";
  return `Opened “${title}” from a link: ${counted(files.length, "file")}${tried}.`;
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

function isFetched({ path }: FileData): boolean {
  return path.includes("://");
}

function paths(files: FileData[]): string[] {
  return files.map(({ path }) => path);
}
