// The hash functions that the worker may ask for, by its names for them. It is loaded on demand.

import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha224, sha256, sha384, sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex, type CHash } from "@noble/hashes/utils.js";

const FUNCTIONS: Record<string, CHash> = {
  MD5: md5,
  "SHA-1": sha1,
  "SHA-224": sha224,
  "SHA-256": sha256,
  "SHA-384": sha384,
  "SHA-512": sha512,
};

/** The digest of all that `fill` gives. The browser's own functions take no stream. */
export async function digestOf(
  algorithm: string,
  fill: (take: (piece: Uint8Array) => void) => Promise<void>,
): Promise<string | undefined> {
  const hasher = FUNCTIONS[algorithm]?.create();
  if (!hasher) return undefined;
  await fill((piece) => hasher.update(piece));
  return bytesToHex(hasher.digest());
}
