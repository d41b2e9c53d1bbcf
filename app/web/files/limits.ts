// Checks files and archives against the size limits, most of which are the core's.

import * as core from "../generated/limits.ts";

/** Up to this size an archive is held in memory, where no change on disk can make it unreadable. */
export const IN_MEMORY_BYTES = 32_000_000;
const UNPACKED_TAR_BYTES = 4_000_000_000;

export function formatLimit(bytes: number): string {
  return `the limit of ${bytes < 1e9 ? `${bytes / 1e6} MB` : `${bytes / 1e9} GB`}`;
}

export function tooLarge(name: string): Error {
  return new Error(`\`${name}\` is over ${formatLimit(core.FILE_BYTES)}.`);
}

/** `whole` names an archive or a folder. */
export function checkEntries(whole: string, count: number): void {
  if (count <= core.ARCHIVE_ENTRIES) return;
  const limit = core.ARCHIVE_ENTRIES.toLocaleString("en");
  throw new Error(`\`${whole}\` has more entries than the limit of ${limit}.`);
}

export function checkText(whole: string, sizes: number[]): void {
  if (sizes.reduce((sum, size) => sum + size, 0) > core.ARCHIVE_TEXT_BYTES)
    throw new Error(`\`${whole}\` holds more text than ${formatLimit(core.ARCHIVE_TEXT_BYTES)}.`);
}

export function checkUnpackedTar(name: string, size: number): void {
  if (size <= UNPACKED_TAR_BYTES) return;
  const limit = formatLimit(UNPACKED_TAR_BYTES);
  throw new Error(`\`${name}\` unpacks to more than ${limit}. A zip has no such limit.`);
}

/** Whether so much is unpacked to verify a zip of this `size`. */
export function isVerifiable(unpacked: number, size: number): boolean {
  return unpacked <= core.VERIFIED_BYTES + size * core.VERIFIED_RATIO;
}
