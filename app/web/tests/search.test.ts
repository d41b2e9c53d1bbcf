// The searches by path and by text.

import { expect, test } from "vitest";
import { findFiles } from "../search/file-names.ts";
import { findText } from "../search/file-texts.ts";

test("the parts of a path alternate between what does not match and what does", () => {
  const { hits } = findFiles(["lib/🙂/types.yaml", "main.yaml"], "libtyp");
  expect(hits.map(({ parts }) => parts)).toEqual([["", "lib", "/🙂/", "typ", "es.yaml"]]);
});

test("a place counts a line end as one unit, and a byte order mark as none", () => {
  const { hits } = findText([{ path: "a", text: "\ufeff🙂\r\nb\r  c: [D]\n" }], "[d]", false);
  expect(hits).toMatchObject([
    { parts: ["c: ", "[D]", ""], place: { range: { from: 10 }, position: { line: 3 } } },
  ]);
});

test("hits are bounded in number and in length", () => {
  const text = `${"🙂".repeat(500)}ax${"🙂".repeat(500)}\n`.repeat(301);
  const { hits, hasMore } = findText([{ path: "a", text }], "x", true);
  expect([hits.length, hasMore]).toEqual([300, true]);
  expect(hits[0]?.parts.join("").length).toBeLessThan(160);
  expect(hits[0]?.parts.every((part) => part.isWellFormed())).toBe(true);
});
