// Bytes to text and back. Text that was not edited gives the very bytes that it came from.
//
// The core does it. Only UTF-8, which can be read in one way alone, does not wait for its code.

import { errorMessage } from "../platform/message-format.ts";
import type { Codec } from "./codec.ts";
import type { FileData } from "./data.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Decoded {
  /** With its byte order mark. */
  text: string;
  /** Unless it is UTF-8. */
  encoding?: string;
}

/** Without a `reason`, the file is plainly binary. */
export class NotTextError extends Error {
  readonly reason: string | undefined;

  constructor(name: string, reason?: string) {
    super(reason ? `\`${name}\` cannot be read: ${reason}.` : `\`${name}\` is not a text file.`);
    this.reason = reason;
  }
}

export async function loadCodec(): Promise<Codec> {
  return (await import("./codec.ts")).load();
}

/** Rejects with a `NotTextError`, or because the codec cannot be loaded. */
export async function decode(name: string, bytes: Uint8Array): Promise<Decoded> {
  const utf8 = asUtf8(bytes);
  if (utf8 !== undefined && !utf8.includes("\0")) return { text: utf8 };
  const decoded = (await loadCodec()).decode(bytes);
  const { text, encoding, error } = decoded;
  decoded.free();
  if (error || text.includes("\0")) throw new NotTextError(name, error);
  return { text, encoding };
}

/** `undefined` for what is not text. Where that may surprise the user, `notes` is told why. */
export function decodeIfText(
  name: string,
  bytes: Uint8Array,
  notes: string[] = [],
): Promise<Decoded | undefined> {
  return decode(name, bytes).catch((error) => {
    if (!(error instanceof NotTextError)) throw error;
    if (error.reason) notes.push(error.message);
    return undefined;
  });
}

/** In UTF-8 where the file's own encoding lacks a character of the text. */
export async function encode(file: FileData): Promise<Bytes> {
  return (await inOwnEncoding(file)) ?? new TextEncoder().encode(file.text);
}

/** What to tell the user of files that cannot be saved in their own encoding. */
export async function encodingNote(files: readonly FileData[]): Promise<string | undefined> {
  for (const file of files) {
    if (file.encoding && !(await inOwnEncoding(file)))
      return `\`${file.path}\` is written as UTF-8: ${file.encoding} lacks a character in it.`;
  }
  return undefined;
}

async function inOwnEncoding({ text = "", encoding }: FileData): Promise<Bytes | undefined> {
  return encoding ? ((await loadCodec()).encode(text, encoding) as Bytes | undefined) : undefined;
}

function asUtf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Rejects with a message for the user, as a string. */
export function decodeForUser(name: string, bytes: Uint8Array): Promise<string> {
  return decode(name, bytes).then(
    ({ text }) => text,
    (error) => Promise.reject(errorMessage(error)),
  );
}
