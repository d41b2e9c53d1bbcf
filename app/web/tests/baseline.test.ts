// Which files count as changed, and what the worker is sent of them.

import { expect, test } from "vitest";
import { baselineOf, changesSince } from "../project/baseline.ts";
import { Updates } from "../project/updates.ts";

const A = { path: "a.yaml", text: "a" };
const B = { path: "b.yaml", text: "b" };
const IMAGE = { path: "disk.img", member: "disk.img" };
const baseline = baselineOf([A, B, IMAGE]);

test("an equal text and a fetched import are no change", () => {
  const fetched = { path: "https://example.org/c.yaml", text: "c" };
  expect(changesSince(baseline, [{ ...A }, B, IMAGE, fetched]).isNone).toBe(true);
});

test("edited and new files are changed, and a moved one is neither changed nor removed", () => {
  const files = [
    { ...A, text: "A" },
    { path: "c.yaml", text: "c" },
    { ...IMAGE, path: "x.img" },
  ];
  expect(changesSince(baseline, files)).toEqual({
    changed: ["a.yaml", "c.yaml"],
    removed: ["b.yaml"],
    isNone: false,
  });
});

test("the worker is sent everything once, and then only what has changed", () => {
  const updates = new Updates();
  const states = { changed: [], removed: [], encodings: [], redirects: [], digestResponses: [] };
  expect(updates.take([A, B], false, states)).toMatchObject({ isWhole: true, states });
  expect(updates.take([A, { ...B, text: "B" }], false, states)).toEqual({
    isWhole: false,
    texts: [{ name: "b.yaml", text: "B" }],
  });
  expect(updates.take([A], false, states)).toMatchObject({
    texts: [],
    listing: { texts: ["a.yaml"] },
  });
});
