// Quick open, and the search in files.

import { expect, test } from "./app.js";
import { service, TYPES } from "./files-templates.js";

const ODD = "\ufeff# 🙂 first\r\n# <img src=x> a.b (Slots)\r\n";

test.beforeEach(({ app }) =>
  app.openFiles({ "main.yaml": service(), "lib/types.yaml": TYPES, "notes/odd.yaml": ODD }),
);

test("a few letters open a file, and Enter alone goes back", async ({ app, page }) => {
  await app.editor.focus();
  await page.keyboard.press("ControlOrMeta+P");
  await expect(page.getByRole("combobox", { name: "Go to a file" })).toBeFocused();
  await page.keyboard.type("ltyp");
  await expect(page.getByRole("dialog").getByRole("option")).toHaveText(["lib/types.yaml"]);
  expect(await app.violations()).toEqual([]);
  await page.keyboard.press("Enter");
  await expect(app.activeTab).toContainText("types.yaml");
  await expect(app.editor).toBeFocused();

  await page.keyboard.press("ControlOrMeta+P");
  await expect(page.getByRole("dialog").getByRole("option")).toHaveCount(3);
  await page.keyboard.press("Enter");
  await expect(app.activeTab).toContainText("main.yaml");

  await app.button("Go to a file").click();
  await page.keyboard.type("zzz");
  await expect(page.getByRole("dialog")).toContainText("No file has these letters");
  await page.keyboard.press("Escape");
  await expect(app.button("Go to a file")).toBeFocused();
});

test("a search lists lines by file, takes text as text, and leads to the match", async ({
  app,
  page,
}) => {
  const options = page.getByRole("dialog").getByRole("option");
  const box = page.getByRole("combobox", { name: "Search in files" });
  await app.editor.focus();
  await page.keyboard.press("ControlOrMeta+Shift+F");
  await box.fill("Slots");
  await expect(options).toContainText(["lib/types.yaml", "main.yaml", "<img src=x>"]);
  await expect(page.getByRole("dialog")).toContainText("3 lines in 3 files");
  expect(await app.violations()).toEqual([]);
  await app.button("Match case").click();
  await expect(options).toHaveCount(1);
  await box.fill("a.b (");
  await options.click();
  await expect(app.editor).toBeFocused();
  await page.keyboard.type("!");
  expect(await app.text()).toBe(ODD.replace("a.b", "!a.b"));

  await app.button("Search in files").click();
  await expect(box).toHaveValue("a.b (");
  await page.keyboard.type("s.ots");
  await expect(box).toHaveValue("s.ots");
  await expect(page.getByRole("dialog")).toContainText("No match");
});
