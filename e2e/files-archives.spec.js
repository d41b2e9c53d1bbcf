// CSARs: opened, edited and exported, and then put before the command line.

import { execFileSync, spawnSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { expect, test } from "./app.js";
import { service, TYPES, VERSION } from "./files-templates.js";
import { unzip, zip } from "./files-zip.js";

const CLI = fileURLToPath(new URL("../target/debug/toscope", import.meta.url));

const DESCRIPTOR = `${VERSION}imports:
  - vnfd_types.yaml
topology_template:
  node_templates:
    router:
      type: example.nodes.Vdu
      properties:
        cores: 2  # per instance
      artifacts:
        image:
          type: tosca.artifacts.Deployment.Image
          file: ../Files/Images/router.qcow2
`.replaceAll("\n", "\r\n");

const sha256 = (text) => createHash("sha256").update(text).digest("hex");

const PACKAGE = {
  "TOSCA-Metadata/": "",
  "TOSCA-Metadata/TOSCA.meta": `TOSCA-Meta-File-Version: 1.0
CSAR-Version: 1.1
Created-By: Example
Entry-Definitions: Definitions/vnfd.yaml
ETSI-Entry-Manifest: vnfd.mf
ETSI-Entry-Change-Log: Files/ChangeLog.txt
ETSI-Entry-Licenses: Files/Licenses
`,
  "Definitions/vnfd.yaml": `\ufeff${DESCRIPTOR}`,
  "Definitions/vnfd_types.yaml": Buffer.from(
    `${VERSION}# Café
node_types:
  example.nodes.Vdu:
    derived_from: tosca.nodes.Root
    properties:
      cores: { type: integer }
`,
    "latin1",
  ),
  "Files/ChangeLog.txt": "First release\n",
  "Files/Licenses/": "",
  "Scripts/größe.sh": "#!/bin/sh\n",
  "vnfd.mf": `Source: Definitions/vnfd.yaml\nAlgorithm: SHA-256\nHash: ${sha256(`\ufeff${DESCRIPTOR}`)}\n`,
};

/** What the command line finds in the archive that the Download button gives. */
async function exported(app) {
  const { name, path } = await app.downloaded(() => app.button("Download").click());
  const copy = test.info().outputPath(`exported-${name}`);
  await copyFile(path, copy);
  const { status, stdout } = spawnSync(CLI, ["validate", copy, "--format", "json"]);
  expect({ status, ...JSON.parse(stdout) }).toMatchObject({ status: 0, diagnostics: [] });
  return { name, entries: unzip(await readFile(copy)) };
}

test("an ETSI-style CSAR with a 200 MB image is edited, and all else stays as it was", async ({
  app,
}) => {
  test.slow();
  const archive = zip({ ...PACKAGE, "Files/Images/router.qcow2": randomBytes(200_000_000) });
  const path = test.info().outputPath("router.csar");
  await writeFile(path, archive);
  await app.pick(app.button("Open"), path);
  await expect(app.activeTab).toHaveText("vnfd.yaml");
  await expect(app.status).toHaveText("No problems");
  await expect(app.file("Files/Images/router.qcow2")).toContainText("200 MB");
  await app.select("router");
  await app.enter("cores", "16");

  const { name, entries } = await exported(app);
  const before = unzip(archive);
  expect(name).toBe("router.csar");
  expect(Object.keys(entries)).toEqual(Object.keys(before));
  const differs = ([name, { stored, mode, date }]) =>
    !stored.equals(before[name].stored) || mode !== before[name].mode || date !== before[name].date;
  expect(
    Object.entries(entries)
      .filter(differs)
      .map(([name]) => name),
  ).toEqual(["Definitions/vnfd.yaml", "vnfd.mf"]);
  expect(entries["Definitions/vnfd.yaml"].bytes.toString()).toBe(
    `\ufeff${DESCRIPTOR.replace("cores: 2", "cores: 16")}`,
  );
});

test("a tarball opens too, and its meta file and artifacts follow a rename", async ({
  app,
  page,
}) => {
  const [folder, tarball] = ["package", "router.tar.gz"].map((name) =>
    test.info().outputPath(name),
  );
  const image = randomBytes(1000);
  const longName = `Files/${"long-".repeat(30)}.txt`;
  const files = { ...PACKAGE, "Files/Images/router.qcow2": image, [longName]: "Long" };
  for (const [path, content] of Object.entries(files).filter(([path]) => !path.endsWith("/"))) {
    await mkdir(`${folder}/${path.replace(/[^/]*$/, "")}`, { recursive: true });
    await writeFile(`${folder}/${path}`, content);
  }
  execFileSync("tar", ["-czf", tarball, "-C", folder, "."]);
  await app.pick(app.button("Open"), tarball);
  for (const [from, to] of [
    ["Definitions/vnfd.yaml", "main.yaml"],
    ["Files/Images/router.qcow2", "router.qcow2"],
  ]) {
    await app.file(from).click();
    await app.button("Rename or move the file").click();
    await page.getByRole("textbox", { name: "Path" }).fill(to);
    await page.keyboard.press("Enter");
    await expect(app.file(to)).toBeFocused();
  }
  await app.file("Files/ChangeLog.txt").click();
  await app.button("Open as text").click();
  await app.line("First release").click();
  await page.keyboard.type(", renamed");

  const { entries } = await exported(app);
  expect(entries["TOSCA-Metadata/TOSCA.meta"].bytes.toString()).toContain(
    "Definitions: main.yaml\n",
  );
  expect(entries["router.qcow2"].bytes).toEqual(image);
  expect(entries["Files/ChangeLog.txt"].bytes.toString()).toBe("First release, renamed\n");
  expect(entries[longName].bytes.toString()).toBe("Long");
});

test("loose files become a CSAR, each in the encoding that it came in", async ({ app, page }) => {
  const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  const latin = (text) => Buffer.from(`${TYPES}# ${text}`, "latin1");
  await app.openFiles({ "main.yaml": utf16(service()), "lib/types.yaml": latin("Café") });
  await app.select("cache");
  await app.enter("slots", "8");
  await app.file("lib/types.yaml").click();
  await app.line("# Café").click();
  await page.keyboard.insertText(" crème");

  const { entries } = await exported(app);
  expect(entries["main.yaml"].bytes).toEqual(utf16(service().replace("slots: 4", "slots: 8")));
  expect(entries["lib/types.yaml"].bytes).toEqual(latin("Café crème"));

  await app.line("# Café").click();
  await page.keyboard.insertText(" 日本");
  expect((await app.downloadFile()).text).toBe(`${TYPES}# Café crème 日本`);
  await expect(app.notices).toContainText("written as UTF-8");
});

test("what cannot be opened is refused with its cause, and the work stays", async ({ app }) => {
  const sound = zip({ "main.yaml": VERSION });
  const nested = zip({ "inner.csar": sound });
  const claiming = (size, names) => {
    const archive = zip(Object.fromEntries(names.map((name) => [name, VERSION])));
    const header = Buffer.from("PK\x01\x02");
    for (let at = archive.indexOf(header); at >= 0; at = archive.indexOf(header, at + 1))
      archive.writeUInt32LE(size, at + 24);
    return archive;
  };
  const numbered = (count) => Array.from({ length: count }, (_, n) => `${n}.yaml`);
  for (const [name, content, cause] of [
    ["text.csar", VERSION, "text.csar is not a zip or tar archive"],
    ["short.csar", sound.subarray(0, 60), "short.csar is cut short or damaged"],
    ["nested.csar", nested.subarray(0, nested.indexOf(sound) + sound.length), "nested.csar is cut"],
    ["pictures.zip", zip({ "a.png": "x" }), "pictures.zip holds no YAML file"],
    ["false.zip", claiming(5, ["a.yaml"]), "a.yaml is damaged in the archive"],
    ["one.zip", claiming(21e6, ["a.yaml"]), "over the limit of 20 MB: a.yaml"],
    ["text.zip", claiming(19e6, numbered(11)), "more text than the limit of 200 MB"],
    [
      "many.zip",
      zip(Object.fromEntries(numbered(20_001).map((name) => [name, ""]))),
      "limit of 20,000",
    ],
  ]) {
    await app.openFile(name, content);
    await expect(app.notices).toContainText(cause);
  }
  await expect(app.node("shop")).toBeVisible();

  await app.openFile(
    "odd.csar",
    zip({ "../out.yaml": VERSION, "a.yaml": VERSION, "b.yaml": VERSION }),
  );
  await expect(app.notices).toContainText("lead out of the archive: ../out.yaml");
  await expect(app.problems).toHaveAttribute("data-problem", "invalid-archive");
  await app.file("b.yaml").click();
  await app.button("Make this the entry file").click();
  await expect(app.file("TOSCA-Metadata/TOSCA.meta")).toBeVisible();
  await expect(app.status).toHaveText("No problems");
});
