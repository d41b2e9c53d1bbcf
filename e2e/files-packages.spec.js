// Packages with digests and signatures, and the odd archives of real tools. The command line is
// the second opinion on each.

import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { gzipSync, inflateSync } from "node:zlib";
import { upload } from "./app.js";
import { expect, test } from "./embedding.js";
import { diskOf } from "./files-disk.js";
import { VERSION } from "./files-templates.js";
import { unzip, zip } from "./files-zip.js";
import { seedDatabase } from "./projects.js";

const CLI = fileURLToPath(new URL("../target/debug/toscope", import.meta.url));
const META = "TOSCA-Metadata/TOSCA.meta";
const SIGNATURE = "-----BEGIN CMS-----\nMIAG\n-----END CMS-----\n";

const hash = (algorithm, content) => createHash(algorithm).update(content).digest("hex");
const block = (path, content) =>
  `Source: ${path}\nAlgorithm: SHA-256\nHash: ${hash("sha256", content).toUpperCase()}\n\n`;

/** The script's digest is in the template, the template's in `TOSCA.meta`, and all in the manifest. */
function packageOf({ port = 80, script = "echo one\n", at = "run.sh", more = {}, end = "" } = {}) {
  const main = `${VERSION}topology_template:
  node_templates:
    db:
      type: tosca.nodes.DBMS
      properties:
        port: ${port}
      requirements:
        - host: vm
      artifacts:
        run: { type: File, file: ${at}, checksum: ${hash("md5", script)}, checksum_algorithm: MD5 }
    vm:
      type: tosca.nodes.Compute
`;
  const meta = `TOSCA-Meta-File-Version: 1.1
CSAR-Version: 1.1
Created-By: Example
Entry-Definitions: main.yaml
ETSI-Entry-Manifest: manifest.txt

${block("main.yaml", main)}`;
  const files = { [META]: meta, "main.yaml": main, [at]: script, ...more };
  const blocks = Object.entries(files).map(([path, content]) => block(path, content));
  return { ...files, "manifest.txt": blocks.join("") + end };
}

const texts = (entries) =>
  Object.fromEntries(Object.entries(entries).map(([name, { bytes }]) => [name, `${bytes}`]));

async function downloaded(app, start = () => app.button("Download").click()) {
  return readFile((await app.downloaded(start)).path);
}

async function openPackage(app, name, content) {
  await app.openFile(name, content);
  await expect(app.page.getByRole("banner")).toContainText(name.split(".")[0]);
  await expect(app.status).not.toHaveText("Checking…");
}

async function setPort(app, port) {
  await app.select("db");
  await app.enter("port", `${port}`);
  await expect(app.line(`port: ${port}`)).toBeVisible();
  await app.settled();
}

async function replace(app, path, content) {
  await app.file(path).click();
  await app.pick(app.page.getByRole("button", { name: /^Add files/ }), upload(path, content));
  await expect(app.notices).toContainText(`Replaced ${path}`);
}

test("the page finds in an archive what the command line finds", async ({ app }) => {
  const sound = packageOf();
  const { "manifest.txt": _, ...withoutManifest } = sound;
  const swapped = (archive, from, to) =>
    Buffer.from(archive.toString("latin1").replaceAll(from, to), "latin1");
  const folder = test.info().outputPath("package");
  await mkdir(`${folder}/TOSCA-Metadata`, { recursive: true });
  for (const [path, text] of Object.entries(sound)) await writeFile(`${folder}/${path}`, text);
  const tar = (...names) =>
    execFileSync("tar", ["-cf", "-", "--hard-dereference", "-C", folder, ...names]);
  const members = [tar(".").subarray(0, 700), tar(".").subarray(700)].map((it) => gzipSync(it));
  const named = `${VERSION}metadata: { template_name: a, template_version: "1.0" }\n`;
  const importing = (name) => `${named}imports: [${name}]\n`;

  for (const [name, content, codes] of [
    ["wrong.csar", zip({ ...sound, "run.sh": "" }), ["digest-mismatch", "digest-mismatch"]],
    ["absent.csar", zip(withoutManifest), ["invalid-tosca-meta"]],
    [
      "crc.csar",
      swapped(zip({ ...sound, a: Buffer.from("sound") }), "sound", "wrong"),
      ["invalid-archive"],
    ],
    [
      "twice.csar",
      swapped(zip({ "a.yaml": named, "b.yaml": named }), "b.yaml", "a.yaml"),
      ["invalid-archive"],
    ],
    ["again.tar", tar(".", "run.sh"), ["invalid-archive"]],
    ["members.tgz", Buffer.concat([...members, Buffer.alloc(900)]), []],
    ["outer.zip", zip({ "vnf.csar": zip(sound), "vnf.cms": SIGNATURE }), []],
    ["nfd.csar", zip({ "a.yaml": importing("t/\u00f6.yaml"), "t/o\u0308.yaml": VERSION }), []],
    ["thumbs.csar", zip({ "shop/a.yaml": named, "Thumbs.db": "x" }), []],
    [
      "case.csar",
      zip({ "a.yaml": importing("t/B.yaml"), "t/b.yaml": VERSION }),
      ["missing-import"],
    ],
  ]) {
    await writeFile(test.info().outputPath(name), content);
    const run = spawnSync(CLI, ["validate", test.info().outputPath(name), "--format", "json"]);
    const { diagnostics } = JSON.parse(run.stdout);
    expect(
      diagnostics.map(({ code }) => code),
      name,
    ).toEqual(codes);
    await openPackage(app, name, content);
    if (codes.length === 0) await expect(app.status, name).toHaveText("No problems");
    await expect(app.problems, name).toContainText(
      diagnostics.map((it) => it.message.replaceAll("`", "")),
    );
  }
  await expect(app.problems).toContainText("differs only in case");
});

test("a file that is read in many pieces has the digest of all of them", async ({ app }) => {
  const image = Array.from({ length: 1_000_000 }, (_, n) => n).join();
  const files = packageOf({ more: { "deflated.img": "", "stored.img": "" } });
  const images = { "deflated.img": image, "stored.img": Buffer.from(image) };
  await openPackage(app, "vnf.csar", zip({ ...files, ...images }));
  const digest = new RegExp(hash("sha256", image), "i");
  await expect(app.problems).toHaveText([digest, digest]);
});

test("a download renews the digests of what changed, and no other", async ({ app, page }) => {
  const more = { "notes.txt": "As listed", "old.txt": "To be deleted" };
  const tampered = { "notes.txt": "Not as listed" };
  await openPackage(app, "vnf.csar", zip({ ...packageOf({ more }), ...tampered }, "Release 7"));
  await expect(app.problems).toHaveText([/notes.txt does not have this SHA-256 digest/]);
  await setPort(app, 81);
  await replace(app, "run.sh", "echo two\n");
  await app.file("run.sh").click();
  await app.button("Rename or move the file").click();
  await page.getByRole("textbox", { name: "Path" }).fill("bin/go.sh");
  await page.keyboard.press("Enter");
  await expect(app.file("bin/go.sh")).toBeFocused();
  await app.file("old.txt").click();
  await page.keyboard.press("Delete");
  await expect(app.file("old.txt")).toBeHidden();
  await page.reload();
  await expect(app.problems).toHaveText([/notes.txt does not have/]);

  const archive = await downloaded(app);
  const after = {
    port: 81,
    script: "echo two\n",
    at: "bin/go.sh",
    more: { "notes.txt": "As listed" },
  };
  expect(texts(unzip(archive))).toEqual({ ...packageOf(after), ...tampered });
  expect(unzip(archive)["bin/go.sh"].mode).toBe(0o755);
  expect(`${archive.subarray(-9)}`).toBe("Release 7");
});

test("replacing an opaque file is undone and redone, and backslashes become slashes", async ({
  app,
}) => {
  const windows = Object.entries(packageOf()).map(([path, it]) => [path.replace("/", "\\"), it]);
  await openPackage(app, "vnf.csar", zip(Object.fromEntries(windows)));
  const script = Buffer.from([0x7f, 0, 0, 0, 1]);
  await replace(app, "run.sh", script);
  await app.button("Undo").click();
  expect(texts(unzip(await downloaded(app)))).toEqual(packageOf());
  await app.button("Redo").click();
  const entries = unzip(await downloaded(app));
  expect(texts(entries)).toEqual({ ...packageOf({ script }), "run.sh": `${script}` });
  expect(entries["run.sh"].mode).toBe(0o755);
  await expect(app.status).toHaveText("No problems");
});

test("the page asks before it breaks a signature", async ({ app, page }) => {
  const question = page.getByRole("dialog", { name: "This package is signed" });
  const agree = async () => {
    await app.button("Download").click();
    await question.getByRole("button", { name: "Break the signature" }).click();
  };
  await openPackage(app, "vnf.csar", zip(packageOf({ end: SIGNATURE })));
  await setPort(app, 81);
  const downloads = [];
  page.on("download", (download) => downloads.push(download));
  await app.button("Download").click();
  await expect(question).toContainText("manifest.txt");
  await page.keyboard.press("Escape");
  expect(texts(unzip(await downloaded(app, agree)))).toEqual(
    packageOf({ port: 81, end: SIGNATURE }),
  );
  expect(downloads).toHaveLength(1);

  const outer = zip({ "vnf.csar": zip(packageOf()), "vnf.cms": SIGNATURE });
  await openPackage(app, "outer.zip", outer);
  expect(await downloaded(app)).toEqual(outer);
  await setPort(app, 82);
  const entries = unzip(await downloaded(app, agree));
  expect(Object.keys(entries)).toEqual(["vnf.csar", "vnf.cms"]);
  expect(texts(unzip(entries["vnf.csar"].bytes))).toEqual(packageOf({ port: 82 }));
});

test("Save renews the digests in a folder, and again after an undo", async ({ app, page }) => {
  const disk = await diskOf(page);
  for (const [path, text] of Object.entries(packageOf())) await disk.write(path, text);
  await app.button("Files or a folder").click();
  await page.getByRole("menuitem", { name: "A folder" }).click();
  const saved = async (port) => {
    await app.button("Save").click();
    await expect.poll(() => disk.text("manifest.txt")).toBe(packageOf({ port })["manifest.txt"]);
    await expect(page.locator(".activity")).toBeEmpty();
    expect(await disk.text(META)).toBe(packageOf({ port })[META]);
    await expect(app.status).toHaveText("No problems");
  };
  await setPort(app, 81);
  await saved(81);
  await app.button("Undo").click();
  await saved(80);
});

test("one file of an edited package, and a link to it, have the new digests", async ({
  app,
  page,
}) => {
  await openPackage(app, "vnf.csar", zip(packageOf()));
  await setPort(app, 81);
  await app.file(META).click();
  expect((await app.downloadFile()).text).toBe(packageOf({ port: 81 })[META]);
  await app.button("Share").click();
  const link = page.getByRole("dialog").getByRole("textbox").first();
  await expect(link).toHaveValue(/#project=/);
  const data = (await link.inputValue()).split(".").at(-1);
  const { files } = JSON.parse(inflateSync(Buffer.from(data, "base64url")));
  expect(files).toContainEqual({ path: META, text: packageOf({ port: 81 })[META] });
});

test("an element is ready only when it has verified its CSAR", async ({ host }) => {
  host.files["docs/vnf.csar"] = zip({ ...packageOf(), "run.sh": "" });
  await host.show('<tosca-topology src="vnf.csar"></tosca-topology>');
  expect(await host.received("ready")).toEqual([{ errors: 2, warnings: 0 }]);
});

test("stored format 2 remembers which files have changed", async ({ closedApp: app }) => {
  const fixture = new URL("fixtures/stored-2-package.json", import.meta.url);
  await seedDatabase(app, JSON.parse(await readFile(fixture)));
  await app.open();
  await expect(app.problems).toHaveText([/kept.yaml does not have this MD5 digest/]);
});
