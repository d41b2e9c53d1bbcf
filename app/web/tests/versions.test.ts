// Which versions are kept, and the difference of two texts.

import { expect, test } from "vitest";
import { difference, leastUseful, lineDifference } from "../storage/versions.ts";

test("versions thin out towards the past, and the first and the newest stay", () => {
  let kept: { hours: number; saved: number }[] = [];
  for (let hours = 500; hours > 0; hours--) {
    const saved = -hours * 3_600_000;
    kept.push({ hours, saved });
    const spare = leastUseful(kept, saved);
    kept = kept.filter((version) => version !== spare);
  }
  const ages = kept.map(({ hours }) => hours);
  const between = (from: number, to: number) =>
    ages.filter((hours) => hours > from && hours <= to).length;
  expect([ages.length, ages[0], between(0, 10)]).toEqual([50, 500, 10]);
  expect(between(10, 110)).toBeGreaterThan(between(110, 210));
  expect(between(210, 499)).toBeGreaterThan(2);
});

test.each([
  ["abc", "abc", { from: 3, to: 3, insert: "" }],
  ["abc", "aXc", { from: 1, to: 2, insert: "X" }],
  ["aa", "aaa", { from: 2, to: 2, insert: "a" }],
  ["abc", "", { from: 0, to: 3, insert: "" }],
])("from %j to %j is one splice", (before, after, splice) => {
  expect(difference(before, after)).toEqual(splice);
});

test("a change in a long text is found exactly", () => {
  const half = "a".repeat(70_001);
  expect(difference(`${half}b${half}`, `${half}cd${half}`)).toEqual({
    from: 70_001,
    to: 70_002,
    insert: "cd",
  });
});

test("lines that only moved are no difference", () => {
  expect(lineDifference("a\nb\nb\nc", "c\nb\na\nd\ne")).toEqual({ added: 1, removed: 2 });
});
