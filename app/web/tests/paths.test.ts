// Paths in archives and folders.

import { expect, test } from "vitest";
import { formatPaths, hasTextExtension, isOsJunk, normalize } from "../files/paths.ts";

test.each([
  ["a/b.yaml", "a/b.yaml"],
  ["./a//b/", "a/b"],
  ["a\\b\\..\\c", "a/c"],
  ["a/..", ""],
  ["..a/b..", "..a/b.."],
])("%s is normalized to %j", (name, path) => expect(normalize(name)).toBe(path));

test.each(["../a", "a/../../b", "/etc/passwd", "\\a", "C:\\a", "c:a"])(
  "%s leads out of the root",
  (name) => expect(normalize(name)).toBeUndefined(),
);

test("the files that desktops add are known by a whole name", () => {
  const junk = ["__MACOSX/a.yaml", "a/.DS_Store", "a/._b.yaml", "Thumbs.db", "desktop.ini"];
  const others = ["a._b.yaml", "my-desktop.ini", "Thumbs.db.yaml", ".hidden"];
  expect([...junk, ...others].filter(isOsJunk)).toEqual(junk);
});

test("definitions, meta files, manifests and configs are read as text", () => {
  const texts = ["a.yaml", "A.YML", "a.tosca", "TOSCA.meta", "a.mf", "a.json", "a/toscope.toml"];
  expect([...texts, "a.toml", "yaml", "a.yaml.bak"].filter(hasTextExtension)).toEqual(texts);
});

test("a message names three paths and counts the rest", () => {
  expect(formatPaths(["a", "b"])).toBe("`a` and `b`");
  expect(formatPaths([..."abcde"])).toBe("`a`, `b`, `c` and 2 more");
});
