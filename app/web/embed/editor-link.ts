// The address behind "Open in editor".

import type { Omitted, ProjectData } from "../files/data.ts";
import { isLink, MAX_LINK_LENGTH } from "../sharing/link.ts";
import { linkContents, MAX_PACKED } from "../sharing/link-contents.ts";

const EVERYTHING = { withInputs: true, withFetched: true, withScripts: true };

/**
 * `editor` is the attribute. `src` is where the project can be had as it is, should it be too long
 * for a link. `omitted` is what the link that it came in has left out. Nothing, where there is no
 * editor or no way to hand it the project.
 */
export async function editorLink(
  editor: string | null,
  title: string,
  data: ProjectData,
  src: string | null,
  omitted?: Omitted,
): Promise<string | undefined> {
  const beside = HAS_EDITOR ? import.meta.url.replace(/[^/]*\/[^/]*$/, "") : "";
  const app = webAddress(editor ?? beside);
  if (!app) return undefined;
  const isShort = data.files.reduce((sum, { text = "" }) => sum + text.length, 0) <= MAX_PACKED;
  const maxLength = MAX_LINK_LENGTH - app.href.length;
  const { fragment } = isShort
    ? await linkContents(title, data, EVERYTHING, maxLength, omitted)
    : {};
  if (fragment && fragment.length <= maxLength) return new URL(fragment, app).href;
  const published = webAddress(src ?? "");
  if (!published) return undefined;
  if (isLink(published.hash)) return new URL(published.hash, app).href;
  app.searchParams.set("url", published.href);
  return app.href;
}

function webAddress(address: string): URL | undefined {
  if (!address || !URL.canParse(address, document.baseURI)) return undefined;
  const url = new URL(address, document.baseURI);
  return url.protocol.startsWith("http") ? url : undefined;
}
