// The address behind "Open in editor".

import { LONGEST_LINK, writeLink } from "../library/link.ts";
import type { ProjectData } from "../project/data.ts";

/** No more text than this fits in a link, however well it packs. */
const MOST_PACKED = 2_000_000;

/**
 * `editor` is the attribute. `src` is where the project can be had as it is, should it be too long
 * for a link. Nothing, where there is no editor or no way to hand it the project.
 */
export async function editorLink(
  editor: string | null,
  title: string,
  { files, entry, inputs }: ProjectData,
  src: string | null,
): Promise<string | undefined> {
  const beside = HAS_EDITOR ? import.meta.url.replace(/[^/]*\/[^/]*$/, "") : "";
  const app = webAddress(editor ?? beside);
  if (!app) return undefined;
  const texts = files.flatMap(({ path, text }) => (text === undefined ? [] : { path, text }));
  const isShort = texts.reduce((sum, { text }) => sum + text.length, 0) <= MOST_PACKED;
  const fragment = isShort ? await writeLink({ title, files: texts, entry, inputs }) : undefined;
  const published = webAddress(src ?? "");
  if (fragment && app.href.length + fragment.length <= LONGEST_LINK)
    return new URL(fragment, app).href;
  if (!published) return undefined;
  app.searchParams.set("url", published.href);
  return app.href;
}

function webAddress(address: string): URL | undefined {
  if (!address || !URL.canParse(address, document.baseURI)) return undefined;
  const url = new URL(address, document.baseURI);
  return url.protocol.startsWith("http") ? url : undefined;
}
