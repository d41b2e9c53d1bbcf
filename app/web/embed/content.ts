// Makes a project of an element's text or `src`. Rejects with a message for the reader.

import type { FileData, Opened } from "../files/data.ts";
import { isLink, readLink } from "../sharing/link.ts";
import {
  type FindMissing,
  openWithoutImports,
  UnreachableError,
  withImports,
} from "../sharing/open-url.ts";
import type { Content } from "./runtime-interface.ts";
import type { ViewerModule } from "./viewer-module.ts";

const INLINE = "inline.yaml";

/** `earlier` is what the same `src` gave. `noteText` hears of a text as soon as it is fetched. */
export async function openContent(
  { src, text }: Content,
  earlier: Opened | undefined,
  viewerModule: Promise<ViewerModule>,
  noteText: (text: string) => void,
  withConfig = false,
): Promise<Opened> {
  const findMissing: FindMissing = async (files, entry) =>
    (await viewerModule).findMissing(files, entry);
  const beside = async (file: FileData, url: URL, title: string): Promise<Opened> => {
    const isServed = url.protocol.startsWith("http");
    const find = isServed ? findMissing : async () => [];
    return { title, data: (await withImports(file, url, find, withConfig && isServed)).data };
  };
  if (src === null)
    return beside({ path: INLINE, text: text ?? "" }, new URL(document.baseURI), document.title);

  const fragment = src.replace(/^[^#]*/, "");
  if (text !== undefined && earlier && (earlier.data.archive || isLink(fragment)))
    return withEntryText(earlier, text);
  if (isLink(fragment)) {
    const { title, omitted, ...data } = await readLink(fragment);
    return withEntryText({ title, data, omitted }, text);
  }
  const { opened, only, url } = await openWithoutImports(src).catch((error) => {
    throw error instanceof UnreachableError
      ? new Error(error.message, { cause: [error.url] })
      : error;
  });
  if (!only) return withEntryText(opened, text);
  const file = { ...only, text: text ?? only.text ?? "" };
  noteText(file.text);
  return beside(file, url, opened.title);
}

/** Which file of an archive is its entry is known only once it has been analysed. */
function withEntryText(opened: Opened, text: string | undefined): Opened {
  if (text === undefined) return opened;
  const { files, entry } = opened.data;
  if (entry === undefined) return { ...opened, data: { files: [{ path: INLINE, text }] } };
  const replaced = files.map((file) => (file.path === entry ? { ...file, text } : file));
  return { ...opened, data: { ...opened.data, files: replaced } };
}
