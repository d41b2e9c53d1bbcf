// Which earlier states of a project are kept as versions, and how one differs from the present.

import type { Packed } from "./format.ts";

const PAUSE_SECONDS = 30;
const MAX_GAP_MINUTES = 5;
/** An edit that takes away this many characters may be an accident. */
const LARGE_LOSS = 200;
const MAX_VERSIONS = 50;
const ALWAYS_KEPT = 10;

/** A state at which the user paused is, and so is one now and then while they do not. */
export function isWorthKeeping(saved: number, newestVersion = 0): boolean {
  const now = Date.now();
  return now - saved > PAUSE_SECONDS * 1000 || now - newestVersion > MAX_GAP_MINUTES * 60_000;
}

/** Whether a file, or much of one, is gone. */
export function isLargeDeletion(before: Packed, after: Packed): boolean {
  const now = new Map(after.contents.files.map(({ path, text }) => [path, text]));
  return before.contents.files.some(({ path, text: key }) => {
    if (!now.has(path)) return true;
    if (!key || key === now.get(path)) return false;
    const text = before.texts.get(key) ?? "";
    const { from, to } = difference(text, after.texts.get(now.get(path) ?? "") ?? "");
    return to - from > Math.min(LARGE_LOSS, text.length / 2);
  });
}

/**
 * The range of `before` between what the two texts start and end with alike, and what replaces it.
 */
export function difference(before: string, after: string) {
  const shorter = Math.min(before.length, after.length);
  const start = commonLength(
    shorter,
    (from, to) => before.slice(from, to) === after.slice(from, to),
  );
  const tail = (text: string, from: number, to: number) =>
    text.slice(text.length - to, text.length - from);
  const end = commonLength(
    shorter - start,
    (from, to) => tail(before, from, to) === tail(after, from, to),
  );
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

/** How many units are alike, up to `most`. Ranges are compared far sooner than single units. */
function commonLength(most: number, areEqual: (from: number, to: number) => boolean): number {
  let length = 0;
  for (let step = 2 ** 16; step >= 1; step /= 16) {
    while (length + step <= most && areEqual(length, length + step)) length += step;
  }
  return length;
}

/**
 * The version to drop when there are too many: that which leaves the smallest gap for its age. So
 * versions thin out towards the past, and the first stays. They are given oldest first.
 */
export function leastUseful<Version extends { saved: number }>(versions: Version[], now: number) {
  if (versions.length <= MAX_VERSIONS) return undefined;
  const time = (index: number) => versions[index]?.saved ?? now;
  const gap = (index: number) => (time(index + 1) - time(index - 1)) / (now - time(index) + 1);
  let least = 1;
  for (let index = 2; index < versions.length - ALWAYS_KEPT; index++) {
    if (gap(index) < gap(least)) least = index;
  }
  return versions[least];
}

/** The lines that `then` has and `now` lacks, and the other way round, wherever they stand. */
export function lineDifference(then: string, now: string): { added: number; removed: number } {
  const surplus = new Map<string, number>();
  const count = (text: string, by: number) => {
    for (const line of text ? text.split("\n") : [])
      surplus.set(line, (surplus.get(line) ?? 0) + by);
  };
  count(then, 1);
  count(now, -1);
  const difference = { added: 0, removed: 0 };
  for (const lines of surplus.values())
    difference[lines > 0 ? "added" : "removed"] += Math.abs(lines);
  return difference;
}
