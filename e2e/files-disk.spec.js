// Ctrl+S with the File System Access API. The browser's private file system stands in for the disk,
// so the handles are real ones, and only the pickers are replaced.

import { expect, test } from "./app.js";
import { service, TYPES } from "./files-templates.js";
import { unzip, zip } from "./files-zip.js";

async function diskOf(page) {
  await page.evaluate(async () => {
    const root = await (await navigator.storage.getDirectory()).getDirectoryHandle("shop", {
      create: true,
    });
    window.handleAt = async (path, create) => {
      const parts = path.split("/");
      let folder = root;
      for (const part of parts.slice(0, -1))
        folder = await folder.getDirectoryHandle(part, { create });
      return folder.getFileHandle(parts.at(-1), { create });
    };
    window.showDirectoryPicker = async () => root;
    window.showOpenFilePicker = async () => [await handleAt(window.picked)];
  });
  const write = async ([path, bytes]) => {
    const stream = await (await handleAt(path, true)).createWritable();
    await stream.write(Uint8Array.from(bytes));
    await stream.close();
  };
  const read = (path) =>
    handleAt(path).then(
      async (handle) => [...(await (await handle.getFile()).bytes())],
      () => null,
    );
  const bytes = async (path) => {
    const found = await page.evaluate(read, path);
    return found && Buffer.from(found);
  };
  return {
    write: (path, content) => page.evaluate(write, [path, [...Buffer.from(content)]]),
    bytes,
    text: async (path) => (await bytes(path))?.toString(),
    choose: (picked) => page.evaluate((picked) => Object.assign(window, { picked }).length, picked),
  };
}

const withSlots = (slots, imported) => service(imported).replace("slots: 4", `slots: ${slots}`);

test("a folder is written back, and what changed on disk is noticed", async ({ app, page }) => {
  const disk = await diskOf(page);
  await disk.write("main.yaml", service());
  await disk.write("lib/types.yaml", TYPES);
  await disk.write("logo.png", [0, 1, 2]);
  await app.button("Files or a folder").click();
  await page.getByRole("menuitem", { name: "A folder" }).click();
  await app.select("cache");

  // A change on disk alone is taken in, and never written over.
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
