// `toscope.toml` in the page.

import { expect, test } from "./app.js";
import { service, TYPES } from "./files-templates.js";
import { unzip } from "./files-zip.js";
import { downloadBy, newTab } from "./projects.js";

const CONFIG = `# Shared with CI
[import-map]
"https://types.example" = "vendor"

[rules]
unknown-keynam = "off"
`;

test("a config is read as it is edited, and is kept in links and downloads", async ({ app }) => {
  const main = `${service("https://types.example/cache.yaml")}owner: ops\n`;
  await app.openFiles({ "main.yaml": main, "vendor/cache.yaml": TYPES, "toscope.toml": CONFIG });
  await app.file("toscope.toml").click();
  await expect(app.status).toHaveText("2 errors");
  await expect(app.page.locator(".cm-lintRange-error")).toHaveText("unknown-keynam");
  await app.problems.getByRole("button", { name: "Change to unknown-keyname" }).click();
  await expect(app.status).toHaveText("No problems");

  const saved = unzip(await downloadBy(app, "Download"))["toscope.toml"];
  expect(String(saved.bytes)).toBe(CONFIG.replace("keynam", "keyname"));

  await app.button("Share").click();
  const link = app.page.getByRole("textbox", { name: "Link" });
  await expect(link).toHaveValue(/#project=/);
  const theirs = await newTab(app, await link.inputValue());
  await expect(theirs.file("toscope.toml")).toBeVisible();
  await expect(theirs.status).toHaveText("No problems");
});
