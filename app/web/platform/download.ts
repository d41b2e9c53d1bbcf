// Downloads a file, and copies a text to the clipboard.

import { decode } from "../files/encoding.ts";
import { FILE_BYTES, tooLarge } from "../files/limits.ts";

/** The file's text, with its byte order mark. Rejects with a message for the user. */
export async function readText(file: File): Promise<{ text: string; encoding: string }> {
  if (file.size > FILE_BYTES) throw tooLarge(file.name);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`\`${file.name}\` could not be read.`);
  });
  const decoded = decode(new Uint8Array(bytes));
  if (!decoded) throw new Error(`\`${file.name}\` is not a text file.`);
  return { text: decoded.text, encoding: decoded.encoding ?? "UTF-8" };
}

export function download(name: string, content: Blob | string): void {
  const blob =
    content instanceof Blob ? content : new Blob([content], { type: "application/yaml" });
  const href = URL.createObjectURL(blob);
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
