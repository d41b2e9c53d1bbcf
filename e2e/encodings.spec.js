// Files that are not UTF-8: the page reads them as the command line does, and loses none of them.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { expect, test } from "./embedding.js";
import { unzip, zip } from "./files-zip.js";
import { downloadBy, saved } from "./projects.js";
import { VALID } from "./templates.js";

const CLI = fileURLToPath(new URL("../target/debug/toscope", import.meta.url));
const CODEC = /codec-\w+\.wasm$/;

const latin = (text) => Buffer.from(text, "latin1");
const WESTERN = latin(`# Caf\xe9\n${VALID}`);
const CONTRADICTED = latin(`\xef\xbb\xbf# a\n# Caf\xe9\n${VALID}`);
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

test("each encoding is read, and is saved as the same bytes after a reload", async ({ app }) => {
  const wide = Buffer.from(`\ufeff# Café\r\n${VALID}`, "utf16le");
  for (const [encoding, bytes, line] of [
    ["UTF-16LE", wide, "# Café"],
    ["UTF-16BE", Buffer.from(wide).swap16(), "# Café"],
    ["Windows-1252", WESTERN, "# Café"],
  ]) {
    await app.openFile(`${encoding}.yaml`, bytes);
    await expect(app.notices).toContainText(`is in ${encoding}`);
    await expect(app.line(line)).toBeVisible();
    await saved(app);
    await app.page.reload();
    await app.settled();
    expect(await downloadBy(app, "Download")).toEqual(bytes);
  }
});

test("what cannot be decoded is refused in the words of the command line", async ({ app }) => {
  for (const bytes of [CONTRADICTED, Buffer.from(VALID, "utf16le")]) {
    const path = test.info().outputPath("odd.yaml");
    await writeFile(path, bytes);
    const { stdout } = spawnSync(CLI, ["validate", path, "--format", "json"]);
    const [{ message, hints }] = JSON.parse(stdout).diagnostics;
    await app.openFile("odd.yaml", bytes);
    await expect(app.notices).toContainText(`odd.yaml cannot be read: ${message}; ${hints[0]}.`);
  }
});

test("beside other files it is named, and is exported as it came", async ({ app }) => {
  await app.openFiles({ "main.yaml": VALID, "odd.yaml": CONTRADICTED });
  await expect(app.notices).toContainText("odd.yaml cannot be read: line 2");
  expect(unzip(await downloadBy(app, "Download"))["odd.yaml"].bytes).toEqual(CONTRADICTED);
});

test("digests are verified and renewed over the bytes of each file", async ({ app }) => {
  const metadata = "metadata: { template_name: a, template_version: 1.0 }\n";
  const main = Buffer.concat([WESTERN, latin(metadata)]);
  const manifest = (digest) => `Source: main.yaml\nAlgorithm: SHA-256\nHash: ${digest}\n`;
  const csar = (digest) => zip({ "main.yaml": main, "main.mf": manifest(digest) });
  await app.openFile("wrong.csar", csar(sha256(main.toString("latin1"))));
  await expect(app.problems).toHaveAttribute("data-problem", "digest-mismatch");
  await app.openFile("right.csar", csar(sha256(main)));
  await expect(app.status).toHaveText("No problems");
  await app.select("dbms");
  await app.enter("port", "1");
  const entries = unzip(await downloadBy(app, "Download"));
  expect(entries["main.yaml"].bytes).not.toEqual(main);
  expect(String(entries["main.mf"].bytes)).toBe(manifest(sha256(entries["main.yaml"].bytes)));
});

test("an element loads the codec only for a file that needs it", async ({ host, page }) => {
  Object.assign(host.files, { "docs/plain.yaml": `# Thé\n${VALID}`, "docs/old.yaml": WESTERN });
  await host.show('<tosca-topology src="plain.yaml" show-source></tosca-topology>');
  expect(host.loaded(CODEC)).toEqual([]);
  await host.set({ src: "old.yaml" });
  await expect(page.locator(".listing-code")).toContainText("# Café");
  expect(host.loaded(CODEC)).toHaveLength(1);
});

test("without WebAssembly, the crash screen still gives the text", async ({ app, context }) => {
  await app.openFile("old.yaml", WESTERN);
  await expect(app.line("# Café")).toBeVisible();
  await saved(app);
  app.allowed.push(/Failed to load resource/);
  await context.route(/\.wasm$/, (route) => route.abort());
  await app.page.reload();
  const { path } = await app.downloaded(() => app.button("Download").click());
  expect(await readFile(path, "utf8")).toBe(`# Café\n${VALID}`);
  await expect(app.status).toHaveText("Its files are downloaded as UTF-8.");
});
