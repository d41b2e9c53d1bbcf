// Ctrl+S with the File System Access API. The browser's private file system stands in for the disk,
// so the handles are real ones, and only the pickers are replaced.

import { readFile, writeFile } from "node:fs/promises";
import { expect, test } from "./app.js";
import { diskOf } from "./files-disk.js";
import { service, TYPES } from "./files-templates.js";
import { unzip, zip } from "./files-zip.js";
import { append, limitStorage } from "./projects.js";

const withSlots = (slots, imported) => service(imported).replace("slots: 4", `slots: ${slots}`);

async function openFolder(app, files) {
  const disk = await diskOf(app.page);
  for (const [path, content] of Object.entries(files)) await disk.write(path, content);
  await app.button("Files or a folder").click();
  await app.page.getByRole("menuitem", { name: "A folder" }).click();
  await app.select("cache");
  return disk;
}

/** A page under test never loses the focus, so only the event can be had. */
const comeBack = (page) => page.evaluate(() => dispatchEvent(new FocusEvent("focus")));

async function downloadedCsar(app, start = () => app.chooseDownload("Download a CSAR")) {
  return unzip(await readFile((await app.downloaded(start)).path));
}

const FOLDER = { "main.yaml": service(), "lib/types.yaml": TYPES, "run.sh": "echo old\n" };

test("a folder is written back, and what changed on disk is noticed", async ({ app, page }) => {
  const files = { "main.yaml": service(), "lib/types.yaml": TYPES, "logo.png": [0, 1, 2] };
  const disk = await openFolder(app, files);

  // A change on disk alone is reloaded, and never written over.
  await disk.write("lib/types.yaml", `${TYPES}# Theirs\n`);
  await app.enter("slots", "5");
  await page.keyboard.press("ControlOrMeta+S");
  await expect(app.notices).toContainText("Saved main.yaml. Loaded lib/types.yaml");
  expect(await disk.text("main.yaml")).toBe(withSlots(5));

  await disk.write("main.yaml", withSlots(6));
  await app.enter("slots", "7");
  await page.keyboard.press("ControlOrMeta+S");
  await expect(page.getByRole("dialog")).toContainText("changed main.yaml");
  expect(await app.violations()).toEqual([]);
  await app.button("Load from disk").click();
  await expect(app.control("slots")).toHaveValue("6");
  await app.button("Undo").click();
  await expect(app.control("slots")).toHaveValue("7");

  for (const [from, to] of [
    ["lib/types.yaml", "types.yaml"],
    ["logo.png", "art/logo.png"],
  ]) {
    await app.file(from).click();
    await page.keyboard.press("F2");
    await page.getByRole("textbox", { name: "Path" }).fill(to);
    await page.keyboard.press("Enter");
    await expect(app.file(to)).toBeFocused();
  }
  await app.button("Save").click();
  await expect(app.notices).toContainText("Removed");
  const paths = ["main.yaml", "types.yaml", "art/logo.png", "lib/types.yaml", "logo.png"];
  const expected = [
    withSlots(7, "types.yaml"),
    `${TYPES}# Theirs\n`,
    "\0\x01\x02",
    undefined,
    undefined,
  ];
  expect(await Promise.all(paths.map(disk.text))).toEqual(expected);
  await app.button("Save").click();
  await expect(app.notices).toContainText("nothing new to save");
});

test("a file and a CSAR are written back, over a change on disk only by consent", async ({
  app,
  page,
}) => {
  const disk = await diskOf(page);
  const alone = (slots) => withSlots(slots).replace(/imports:\n.*\n/, TYPES.replace(/.*\n/, ""));
  const packed = (slots) => zip({ "main.yaml": alone(slots), "logo.png": Buffer.from([0, 1, 2]) });
  const unpacked = (archive) => Object.values(unzip(archive)).map(({ bytes }) => bytes.toString());
  for (const [name, content, meaning] of [
    ["one.yaml", alone, String],
    ["one.csar", packed, unpacked],
  ]) {
    const expectOnDisk = async (slots) =>
      expect(meaning(await disk.bytes(name))).toEqual(meaning(content(slots)));
    await disk.write(name, content(4));
    await disk.choose(name);
    await app.button("Open").click();
    await expect(page.getByRole("banner")).toContainText(name);
    await app.settled();
    await app.select("cache");
    await app.enter("slots", "5");
    await page.keyboard.press("ControlOrMeta+S");
    await expect(app.notices).toContainText(`Saved ${name}`);
    await expectOnDisk(5);

    await disk.write(name, content(66));
    await app.enter("slots", "7");
    await app.button("Save").click();
    await app.button("Cancel").click();
    await app.settled();
    await expectOnDisk(66);
    await app.button("Save").click();
    await app.button("Overwrite").click();
    await app.settled();
    await expectOnDisk(7);
  }
});

test("a save settles files that were deleted or added on disk, once", async ({ app, page }) => {
  const disk = await openFolder(app, { ...FOLDER, "old.yaml": "# Old\n" });
  await disk.remove("old.yaml");
  await disk.write("new/more.yaml", "# New\n");
  await app.button("Save").click();
  await expect(page.getByRole("dialog")).toContainText("has deleted old.yaml");
  await app.button("Load from disk").click();
  await expect(app.file("new/more.yaml")).toBeVisible();
  await expect(app.file("old.yaml")).toBeHidden();
  await app.button("Save").click();
  await expect(app.notices).toContainText("nothing new to save");

  await app.button("Undo").click();
  await disk.remove("run.sh");
  await app.button("Save").click();
  await app.button("Overwrite").click();
  await expect(app.notices).toContainText("Saved run.sh and old.yaml");
  expect([await disk.text("old.yaml"), await disk.text("run.sh")]).toEqual([
    "# Old\n",
    "echo old\n",
  ]);

  await page.evaluate(async () => (await showDirectoryPicker()).remove({ recursive: true }));
  const rescued = await downloadedCsar(app, () => app.button("Save").click());
  expect(String(rescued["run.sh"].bytes)).toBe("echo old\n");
  await expect(app.notices).toContainText("no longer on disk");
});

test("the window's focus takes in what changed on disk, and nothing that changed here", async ({
  app,
  page,
}) => {
  const disk = await openFolder(app, { ...FOLDER, "old.yaml": "# Old\n" });
  await app.file("run.sh").click();
  await app.button("Open as text").click();
  await expect(app.line("echo old")).toBeVisible();
  await disk.write("run.sh", "echo new\n");
  await disk.write("main.yaml", withSlots(66));
  await disk.write("more.yaml", "# New\n");
  await disk.remove("old.yaml");
  await comeBack(page);
  await expect(app.line("echo new")).toBeVisible();
  await expect(app.control("slots")).toHaveValue("66");
  await expect(app.file("more.yaml")).toBeVisible();
  await expect(app.file("old.yaml")).toBeHidden();

  await app.enter("slots", "7");
  await disk.write("main.yaml", withSlots(888));
  await comeBack(page);
  await expect(app.notices).toContainText("main.yaml changed both on disk and here");
  await expect(app.control("slots")).toHaveValue("7");
  expect(await disk.text("main.yaml")).toBe(withSlots(888));
});

test("a lone file and a CSAR follow the disk, and the last text is never deleted", async ({
  app,
  page,
}) => {
  const disk = await diskOf(page);
  const open = async (name, content) => {
    await disk.write(name, content);
    await disk.choose(name);
    await app.button("Open").click();
    await expect(page.getByRole("banner")).toContainText(name);
    await app.settled();
  };
  await open("one.csar", zip(FOLDER));
  await disk.write(
    "one.csar",
    zip({ ...FOLDER, "main.yaml": withSlots(66), "run.sh": "echo new" }),
  );
  await comeBack(page);
  await expect(app.line("slots: 66")).toBeVisible();
  expect(String((await downloadedCsar(app))["run.sh"].bytes)).toBe("echo new");
  await append(app, "# mine");
  await disk.write("one.csar", zip(FOLDER));
  await comeBack(page);
  await expect(app.notices).toContainText("one.csar changed both on disk and here");
  await expect(app.line("# mine")).toBeVisible();

  await open("one.yaml", TYPES);
  await disk.write("one.yaml", `${TYPES}# Theirs\n`);
  await comeBack(page);
  await expect(app.line("# Theirs")).toBeVisible();
  await disk.remove("one.yaml");
  await comeBack(page);
  expect((await app.downloadFile()).text).toBe(`${TYPES}# Theirs\n`);
});

test("a folder is downloaded after a script has changed on disk", async ({ app }) => {
  const disk = await openFolder(app, FOLDER);
  await disk.write("run.sh", "echo newer\n");
  expect(String((await downloadedCsar(app))["run.sh"].bytes)).toBe("echo newer\n");
});

test("without handles a download holds a script as it was opened, or names what is spoilt", async ({
  app,
  page,
}, info) => {
  await page.evaluate(() => delete window.showDirectoryPicker);
  await app.openFiles({ ...FOLDER, "disk.img": Buffer.alloc(33_000_000) });
  await writeFile(info.outputPath("project", "run.sh"), "echo newer\n");
  await writeFile(info.outputPath("project", "disk.img"), "other");
  await app.button("Download").click();
  await expect(app.notices).toContainText("disk.img changed on disk");
  await app.file("disk.img").click();
  await page.keyboard.press("Delete");
  await expect(app.file("disk.img")).toBeHidden();
  expect(String((await downloadedCsar(app))["run.sh"].bytes)).toBe("echo old\n");
});

test("a file that storage had no room for is not taken for a deleted one", async ({
  closedApp: app,
  page,
}) => {
  // The disk counts against the quota here, so the image fits once and not twice.
  await limitStorage(app, 3_500_000);
  await app.open();
  await app.settled();
  await diskOf(page);
  await page.evaluate(async () => {
    const stream = await (await handleAt("disk.img", true)).createWritable();
    await stream.write(new Uint8Array(2_000_000));
    await stream.close();
  });
  await openFolder(app, FOLDER);
  await expect(page.getByText("Only the text of “shop” is saved")).toBeVisible();
  app.allowed.push(/dialog: beforeunload/);
  await page.reload();
  await expect(app.file("disk.img")).toBeVisible();
  await app.button("Save").click();
  await expect(app.notices).toContainText("nothing new to save");
});
