// Tells the format of an archive from its first bytes.

export const HEAD_BYTES = 512;

export function isZip(head: Uint8Array): boolean {
  return hasAt(head, 0, "PK\x03\x04") || hasAt(head, 0, "PK\x05\x06");
}

export function isGzip(head: Uint8Array): boolean {
  return hasAt(head, 0, "\x1f\x8b");
}

export function isTar(head: Uint8Array): boolean {
  return hasAt(head, 257, "ustar\0") || isGnuTar(head);
}

/** Of any header in a tar file: it starts a file whose holes `tar --sparse` has left out. */
export function isSparseEntry(header: Uint8Array): boolean {
  return hasAt(header, 156, "S") && isGnuTar(header);
}

function isGnuTar(header: Uint8Array): boolean {
  return hasAt(header, 257, "ustar  \0");
}

function hasAt(bytes: Uint8Array, offset: number, magic: string): boolean {
  for (let at = 0; at < magic.length; at++)
    if (bytes[offset + at] !== magic.charCodeAt(at)) return false;
  return true;
}
