// Every link that is made opens, and each file is either in it, byte for byte, or is said to be not.
// The app's own modules run in Node here, on the projects in the folder that TOSCOPE_SHARED names.

import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "@playwright/test";
import { zip } from "./files-zip.js";
import { loadGlue } from "./glue.js";
import { VALID } from "./templates.js";

let glue;
test.beforeAll(async () => {
  glue = await loadGlue([
    "archive/unpack.ts",
    "files/encoding.ts",
    "sharing/link.ts",
    "sharing/link-contents.ts",
    "transfer/open.ts",
  ]);
});

const shared = process.env.TOSCOPE_SHARED;
const EVERYTHING = { withInputs: true, withFetched: true, withScripts: true };
const openFile = (file) => glue.open({ found: [{ path: file.name, file }] });

/** Gives why each file was left out, or nothing for a project that is too long for a link. */
async function checkLink(title, data) {
  const { fragment, leftOut } = await glue.linkContents(
    title,
    data,
    EVERYTHING,
    glue.MAX_LINK_LENGTH,
  );
  if (!fragment || fragment.length > glue.MAX_LINK_LENGTH) return undefined;
  const { files, entry, omitted } = await glue.readLink(fragment);
  const received = new Map(files.map((file) => [file.path, file]));
  const missing = data.files.filter(({ path }) => !received.has(path));
  const changed = [];
  for (const file of data.files.filter(({ path }) => received.has(path))) {
    const opaque = file.text === undefined && (await glue.contentOf(file, data.archive));
    const bytes = Buffer.from(opaque ? await opaque.arrayBuffer() : await glue.encode(file));
    if (!bytes.equals(await glue.encode(received.get(file.path)))) changed.push(file.path);
  }
  expect({
    title,
    entry,
    changed,
    lostTexts: missing.filter(({ text }) => text !== undefined),
    told: omitted?.count ?? 0,
  }).toEqual({ title, entry: data.entry, changed: [], lostTexts: [], told: missing.length });
  return Object.fromEntries(leftOut.map(({ path, reason }) => [path, reason]));
}

/** As if the file at `entry` had been opened alone, and all others added for its imports. */
function seenFrom(entry, data) {
  const move = (path) => posix.relative(`/${posix.dirname(entry)}`, `/${path}`);
  const files = data.files.map((file) => ({ ...file, path: move(file.path) }));
  return { ...data, files, entry: move(entry) };
}

test("a link holds the scripts of an archive, and leaves out what it must", async () => {
  const archive = zip({
    "Definitions/main.yaml": VALID,
    "Scripts/run.sh": "#!/bin/sh\r\necho é\n",
    "Scripts/old.bat": Buffer.from("echo \xe9", "latin1"),
    "Scripts/wide.ps1": Buffer.from("\ufeffecho é", "utf16le"),
    "Scripts/empty": "",
    "Files/long.txt": randomBytes(60_000).toString("base64"),
    "Files/logo.png": Buffer.from([0x89, 0x50, 0x1a, 0xff]),
    "Files/id": "-----BEGIN OPENSSH PRIVATE KEY-----\n",
    ".env": "PASSWORD=1\n",
  });
  const { data } = await openFile(new File([archive], "a.csar"));
  expect(await checkLink("a", data)).toEqual({
    "Files/long.txt": "large",
    "Files/logo.png": "binary",
    "Files/id": "private",
    ".env": "private",
  });
});

test("a link holds every path that an import can lead to", async () => {
  const paths = ["../x", "../../a/x", "/etc/x", "C:/x", "ftp://h/x", "https://h/../x", "a b/é"];
  const files = paths.map((path) => ({ path: `${path}.yaml`, text: VALID }));
  expect(await checkLink("a", { files })).toEqual({});
});

test("the links of the projects of the corpus open whole", async () => {
  test.skip(!shared, "TOSCOPE_SHARED is not set");
  test.slow();
  const paths = ["corpus", "field"].flatMap((set) =>
    readdirSync(join(shared, set), { recursive: true, withFileTypes: true })
      .filter((it) => it.isFile())
      .map((it) => join(it.parentPath, it.name)),
  );
  const files = new Map(paths.map((it) => [it, new File([readFileSync(it)], posix.basename(it))]));
  const counts = { folders: 0, archives: 0, fromInside: 0 };
  const check = async (kind, title, data) => {
    if (await checkLink(title, data)) counts[kind]++;
  };
  const checkOpened = async (kind, opening) => {
    // The corpus has files that are meant to be refused.
    const { title, data } = (await opening.catch(() => undefined)) ?? {};
    if (!data) return;
    await check(kind, title, data);
    const inner = data.files.findLast(({ path, text }) => text && path.includes("/"));
    if (inner) await check("fromInside", title, seenFrom(inner.path, data));
  };

  for (const path of paths.filter((it) => /\.(csar|zip)$/.test(it)))
    await checkOpened("archives", openFile(files.get(path)));
  // A file is in the project of its folder, and in that of the folder above.
  const folders = new Map();
  for (const [path, file] of files) {
    for (const name of [posix.dirname(path), posix.dirname(posix.dirname(path))]) {
      if (!folders.has(name)) folders.set(name, []);
      folders.get(name).push({ path: path.slice(name.length + 1), file });
    }
  }
  const isTaken = (_, at) => process.env.TOSCOPE_EXHAUSTIVE || at % 5 === 0;
  for (const [name, found] of [...folders].filter(isTaken)) {
    if (found.length > 1) await checkOpened("folders", glue.open({ found, folder: { name } }));
  }
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(20);
});
