// Damages share links at random, and reads them: node fuzz/link.mjs SECONDS [SEED]
//
// Any link gives a sound project, or one of the messages for the user.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { transformSync } from "esbuild";
import { root } from "../bench/measure.mjs";

const source = readFileSync(join(root, "app/web/sharing/link.ts"), "utf8");
const { code } = transformSync(source, { loader: "ts", format: "esm" });
const { readLink, writeLink } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

const PROJECT = {
  title: "Shop 🙂",
  files: [
    { path: "main.yaml", text: "imports: [a/b.yaml]\r\n" },
    { path: "a/b.yaml", text: "" },
    { path: "../d.sh", text: "é", encoding: "Windows-1252" },
    { path: "https://example.org/c.yaml", text: "é" },
  ],
  entry: "main.yaml",
  inputs: { values: [{ name: "n", text: "1", isYaml: true }], file: { name: "in", text: "n: 2" } },
  omitted: { count: 2, paths: ["logo.png"] },
};
const PATHS = [
  "",
  "..",
  "../a",
  "../a/../..",
  "a\\..\\b",
  "/a",
  "a//b",
  "a/",
  "__proto__",
  "main.yaml",
];
const VALUES = [null, true, false, 0, -1, 1e308, [], [null], [[]], {}, "\ud800", "\0", ...PATHS];
const PIECES = [...'.-_=%#"\\{}[],:0 \n', "9".repeat(30), "🙂", "null", '"__proto__":', "../"];

const [seconds, firstSeed = 1] = process.argv.slice(2).map(Number);
let seed = firstSeed;
function below(limit) {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
}
const pick = (items) => items[below(items.length)];

function damagedText(text) {
  const at = below(4) === 0 ? below(20) : below(text.length + 1);
  const piece = pick([pick(PIECES), "", text.substr(below(text.length + 1), below(30))]);
  return text.slice(0, at) + piece + text.slice(at + pick([0, 1, 1, below(30), text.length]));
}

function damagedValue(value) {
  const keys = value && typeof value === "object" ? Object.keys(value) : [];
  if (keys.length === 0 || below(8) === 0) return pick([...VALUES, undefined, [value, value]]);
  const key = pick(keys);
  const copy = Array.isArray(value) ? [...value] : { ...value };
  return Object.assign(copy, { [key]: damagedValue(value[key]) });
}

function linkOf(bytes) {
  const data = bytes.toString("base64url");
  return `#project=2.${data.length}.${data}`;
}

/** At one of its layers: the fragment, the packed bytes, the JSON text or the values in it. */
function damagedLink() {
  const often = (damage, start) => Array.from({ length: 1 + below(3) }).reduce(damage, start);
  const json = JSON.stringify(PROJECT);
  const packed = deflateSync(json);
  switch (below(5)) {
    case 0:
      return often(damagedText, linkOf(packed));
    case 1:
      return linkOf(Buffer.from(often(damagedText, packed.toString("latin1")), "latin1"));
    case 2:
      return linkOf(deflateSync(often(damagedText, json)));
    default:
      return linkOf(deflateSync(JSON.stringify(often(damagedValue, PROJECT)) ?? ""));
  }
}

async function checkProject(project) {
  const { title, files, entry = "", inputs = { values: [] } } = project;
  const given = [...inputs.values, ...(inputs.file === undefined ? [] : [inputs.file])];
  const texts = [
    ...[title, entry],
    ...files.flatMap((it) => [it.path, it.text]),
    ...given.flatMap((it) => [it.name, it.text]),
    ...(project.omitted?.paths ?? []),
  ];
  assert(texts.every((it) => typeof it === "string"));
  assert(files.length > 0 && new Set(files.map((it) => it.path)).size === files.length);
  for (const { path } of files.filter((it) => !it.path.includes("://")))
    assert.doesNotMatch(path.replace(/^(\/|(\.\.\/)+)/, ""), /^[/\\]|(^|[/\\])\.\.([/\\]|$)/);
  assert.deepEqual(await readLink(await writeLink(project)), project);
}

let [tried, opened] = [0, 0];
for (const end = Date.now() + seconds * 1000; Date.now() < end; tried++) {
  const link = damagedLink();
  try {
    const project = await readLink(link).catch((it) => assert.match(it.message, /^This link /));
    if (project) await checkProject(project).then(() => opened++);
  } catch (error) {
    console.error(link);
    throw error;
  }
}
console.log(`${tried} links were read, and ${opened} of them opened`);
