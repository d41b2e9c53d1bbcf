// Gets text in and out of the page: files, the clipboard, and drafts that outlive a reload.

import type { Draft } from "./host.ts";

const MAX_MEGABYTES = 20;
const BYTE_ORDER_MARKS: Record<string, string> = { "255,254": "UTF-16LE", "254,255": "UTF-16BE" };
const DRAFTS = "toscope.drafts";

/** The file's text, with its byte order mark. Rejects with a message for the user. */
export async function readText(file: File): Promise<{ text: string; encoding: string }> {
  const refuse = (reason: string) => new Error(`\`${file.name}\` ${reason}.`);
  if (file.size > MAX_MEGABYTES * 1024 * 1024)
    throw refuse(`is over the limit of ${MAX_MEGABYTES} MB`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw refuse("could not be read. If it is a folder, open a YAML file from it");
  });
  const marked = BYTE_ORDER_MARKS[new Uint8Array(bytes).slice(0, 2).join()];
  for (const encoding of marked ? [marked] : ["UTF-8", "Windows-1252"]) {
    const text = decode(bytes, encoding);
    if (text !== undefined && !text.includes("\0")) return { text, encoding };
  }
  throw refuse("is not a text file. If it is an archive, open a YAML file from it");
}

function decode(bytes: ArrayBuffer, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Safari reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** Session storage belongs to one tab, so two tabs cannot overwrite each other's drafts. */
export function keepDrafts(current: () => Draft[]): Draft[] {
  const keep = (): boolean => {
    const drafts = current();
    try {
      sessionStorage.setItem(DRAFTS, JSON.stringify(drafts));
      return true;
    } catch {
      return drafts.length === 0;
    }
  };
  document.addEventListener("visibilitychange", keep);
  // With storage full or blocked, the browser asks before it leaves.
  addEventListener("beforeunload", (event) => keep() || event.preventDefault());
  try {
    return JSON.parse(sessionStorage.getItem(DRAFTS) ?? "[]");
  } catch {
    return [];
  }
}
