// Reads one picked file as text.

import { decode } from "./encoding.ts";
import { FILE_BYTES, tooLarge } from "./limits.ts";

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
