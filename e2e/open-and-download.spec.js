// Getting work in and out.

import { writeFile } from "node:fs/promises";
import { expect, test } from "./app.js";
import { VALID } from "./templates.js";

test("a file that is dropped on the text is opened, not inserted", async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "dropped.yaml"));
    return data;
  }, VALID);
  await app.editor.dispatchEvent("dragover", { dataTransfer });
  await expect(page.getByText("Drop the file")).toBeVisible();
  await app.editor.dispatchEvent("drop", { dataTransfer });
  await expect(app.nodes).toHaveCount(3);
  await expect(page.getByText("Drop the file")).toBeHidden();
  expect(await app.download()).toEqual({ name: "dropped.yaml", text: VALID });
});

test("a file that is not text, or too large, is refused by name", async ({ app, page }) => {
  const notices = page.getByRole("region", { name: "Notices" });
  await app.openFile("shop.csar", [0x50, 0x4b, 3, 4, 20, 0, 0xff]);
  await expect(notices).toContainText("shop.csar is cut short or damaged");
  const huge = test.info().outputPath("huge.yaml");
  await writeFile(huge, "#".repeat(21_000_000));
  await app.pick(app.button("Open"), huge);
  await expect(notices).toContainText("huge.yaml is over the limit of 20 MB");
  await expect(app.node("shop")).toBeVisible();
});

test("a download has what was still being typed in a field", async ({ app, page }) => {
  await app.paste(VALID);
  await app.select("dbms");
  await app.control("port").fill("1");
  const started = page.waitForEvent("download");
  await app.button("Download").click();
  const chunks = await (await (await started).createReadStream()).toArray();
  expect(Buffer.concat(chunks).toString()).toBe(VALID.replace("5432", "1"));
});
