// Bytes to text and back. Text that was not edited gives the very bytes that it came from.

import type { Encoding, FileData } from "./data.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Decoded {
  text: string;
  encoding?: Encoding;
}

/** `undefined` for what is not text. A byte order mark stays in the text. */
export function decode(bytes: Uint8Array): Decoded | undefined {
  const utf16 = utf16Order(bytes);
  for (const encoding of utf16 ? [utf16] : ([undefined, "Windows-1252"] as const)) {
    try {
      const text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
      if (!text.includes("\0")) return encoding ? { text, encoding } : { text };
    } catch {
      // It is not in this encoding.
    }
  }
  return undefined;
}

/** In UTF-8 where the file's own encoding lacks a character of the text. */
export function encode({ text = "", encoding }: FileData): Bytes {
  if (encoding === "UTF-16LE" || encoding === "UTF-16BE") return utf16(text, encoding);
  return (encoding && windows1252(text)) ?? new TextEncoder().encode(text);
}

/** What to tell the user of files that cannot be saved in their own encoding. */
export function encodingNote(files: readonly FileData[]): string | undefined {
  const outgrown = files.find(
    ({ text = "", encoding }) => encoding === "Windows-1252" && !windows1252(text),
  );
  return (
    outgrown && `\`${outgrown.path}\` is written as UTF-8: Windows-1252 lacks a character in it.`
  );
}

function utf16Order(bytes: Uint8Array): Encoding | undefined {
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "UTF-16BE";
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "UTF-16LE";
  // YAML in any language is rich in ASCII, whose high byte is zero.
  const sample = bytes.subarray(0, 4096);
  const zeros = (parity: number) => sample.filter((byte, at) => !byte && at % 2 === parity).length;
  const [even, odd] = [zeros(0), zeros(1)];
  const [most, fewest] = [Math.max(even, odd), Math.min(even, odd)];
  if (most * 8 <= sample.length || most <= 4 * fewest) return undefined;
  return even > odd ? "UTF-16BE" : "UTF-16LE";
}

function utf16(text: string, encoding: Encoding): Bytes {
  const units = new DataView(new ArrayBuffer(text.length * 2));
  for (let at = 0; at < text.length; at++)
    units.setUint16(at * 2, text.charCodeAt(at), encoding === "UTF-16LE");
  return new Uint8Array(units.buffer);
}

function windows1252(text: string): Bytes | undefined {
  const all = new TextDecoder("Windows-1252").decode(Uint8Array.from({ length: 256 }, (_, n) => n));
  const table = new Map([...all].map((character, byte) => [character, byte]));
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) {
    const byte = table.get(text.charAt(at));
    if (byte === undefined) return undefined;
    bytes[at] = byte;
  }
  return bytes;
}
