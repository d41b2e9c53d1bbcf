// Projects in links: what is written is read back, and what anyone else made is checked.

import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { type LinkedProject, readLink, writeLink } from "../sharing/link.ts";
import { linkedArrangements } from "../sharing/link-arrangements.ts";

const FILE = { path: "service.yaml", text: "\ufeffa: é🙂\r\n" };
const PROJECT: LinkedProject = { title: "Shop", files: [FILE] };

function linkOf(json: unknown): string {
  const data = deflateSync(JSON.stringify(json)).toString("base64url");
  return `#project=2.${data.length}.${data}`;
}

test("a project comes back whole", async () => {
  const project: LinkedProject = {
    title: "Shop",
    files: [
      FILE,
      { path: "../run.bat", text: "é", encoding: "Windows-1252" },
      { ...FILE, path: "https://example.org/a", redirectedTo: "https://example.org/b/c" },
    ],
    entry: FILE.path,
    inputs: { values: [{ name: "n", text: "1", isYaml: true }], file: { name: "in", text: "" } },
    arrangements: [{ path: FILE.path, views: [{ places: [] }] }],
    omitted: { count: 2, paths: ["logo.png"] },
  };
  expect(await readLink((await writeLink(project)) ?? "")).toEqual(project);
});

test.each<[string, Partial<LinkedProject>, number]>([
  ["plain files", {}, 1],
  ["a fetched import", { files: [{ ...FILE, path: "https://example.org/a" }] }, 1],
  ["an encoding", { files: [{ ...FILE, encoding: "UTF-16LE" }] }, 2],
  ["a redirect", { files: [{ ...FILE, redirectedTo: "https://example.org/b" }] }, 2],
  ["a path above the folder", { files: [{ ...FILE, path: "../a" }] }, 2],
  ["omitted files", { omitted: { count: 1, paths: [] } }, 2],
])("a link with %s has the lowest version that can hold it", async (_, change, version) => {
  expect(await writeLink({ ...PROJECT, ...change })).toMatch(`#project=${version}.`);
});

test("punctuation that was copied with a link is ignored", async () => {
  expect(await readLink(`${linkOf(PROJECT)}).`)).toEqual(PROJECT);
});

test("unknown fields are dropped", async () => {
  const link = linkOf({ ...PROJECT, disk: {}, files: [{ ...FILE, member: "a", encoding: "<b>" }] });
  expect(await readLink(link)).toEqual(PROJECT);
});

test.each([
  ["a cut link", linkOf(PROJECT).slice(0, -5), /cut short: it has \d+ of its \d+ characters/],
  ["a bare prefix", "#project=", /cut short\./],
  ["a newer version", "#project=3.1.a", /newer toscope/],
  ["data that is not deflated", "#project=1.4.AAAA", /damaged/],
  ["no files", linkOf({ ...PROJECT, files: [] }), /damaged/],
  ["one path twice", linkOf({ ...PROJECT, files: [FILE, FILE] }), /damaged/],
  ["a text that is none", linkOf({ ...PROJECT, files: [{ ...FILE, text: 1 }] }), /damaged/],
  ["a path that climbs", linkOf({ ...PROJECT, files: [{ ...FILE, path: "a/../.." }] }), /damaged/],
  ["too much data", linkOf("a".repeat(21 * 2 ** 20)), /unpacks to over 20 MB/],
])("%s is refused with its cause", async (_, link, message) => {
  await expect(readLink(link)).rejects.toThrow(message);
});

test("no link is written that would be refused", async () => {
  expect(await writeLink({ ...PROJECT, files: [{ ...FILE, path: "a//b" }] })).toBeUndefined();
});

test("an arrangement does not give away the names of deleted nodes", () => {
  const files = [{ path: "a.yaml", text: "web: {}" }];
  const views = [{ of: { view: "topology" }, places: [{ node: "web" }, { node: "secret" }] }];
  const arrangements = ["a.yaml", "unshared.yaml"].map((path) => ({ path, views }));
  expect(linkedArrangements({ files, arrangements }, files)).toEqual([
    { path: "a.yaml", views: [{ ...views[0], places: [{ node: "web" }], offsets: [] }] },
  ]);
});
