// The size limits of files and archives. These are the limits of the core, in core/base/src/limits.rs.

/** Up to this size an archive is held in memory, where no change on disk can make it unreadable. */
export const IN_MEMORY_BYTES = 32_000_000;
export const FILE_BYTES = 20_000_000;
/** Of a CSAR that lies compressed in another zip. */
export const WRAPPED_BYTES = 1_000_000_000;
const VERIFIED_BYTES = 1_000_000_000;
const VERIFIED_RATIO = 50;
const ENTRIES = 20_000;
const UNPACKED_TAR_BYTES = 4_000_000_000;
const TEXT_BYTES = 200_000_000;

export function tooLarge(name: string): Error {
  return new Error(`\`${name}\` is over the limit of 20 MB.`);
}

/** `whole` names an archive or a folder. */
export function checkEntries(whole: string, count: number): void {
  if (count > ENTRIES) throw new Error(`\`${whole}\` has more entries than the limit of 20,000.`);
}

export function checkText(whole: string, sizes: number[]): void {
  if (sizes.reduce((sum, size) => sum + size, 0) > TEXT_BYTES)
    throw new Error(`\`${whole}\` holds more text than the limit of 200 MB.`);
}

export function checkUnpackedTar(name: string, size: number): void {
  if (size > UNPACKED_TAR_BYTES)
    throw new Error(`\`${name}\` unpacks to more than the limit of 4 GB. A zip has no such limit.`);
}

/** Whether so much is unpacked to verify a zip of this `size`. */
export function isVerifiable(unpacked: number, size: number): boolean {
  return unpacked <= VERIFIED_BYTES + size * VERIFIED_RATIO;
}
