// Libraries that the browser keeps for the imports of all projects.

import { readFileSync } from "node:fs";
import { expect, test, upload } from "./app.js";
import { service, TYPES } from "./files-templates.js";

const ADDRESS = "https://types.example/cache.yaml";

async function choose(app, item) {
  await app.page.locator(".top-bar > .menu > button").click();
  await app.page.getByRole("menuitem", { name: item }).click();
}

async function startProject(app, text) {
  await choose(app, "New project");
  await expect(app.editor).toContainText("Paste a TOSCA template");
  await app.paste(text);
}

test("a fetched library serves another project, which outlives it", async ({ app, page }) => {
  app.allowed.push(/types\.example/);
  const headers = { "access-control-allow-origin": "*" };
  await page.route(ADDRESS, (route) => route.fulfill({ body: TYPES, headers }));
  await app.paste(service(ADDRESS));
  await app.button("Fetch it").click();
  await app.button("Keep it for other projects").click();
  await expect(app.notices).toContainText("Kept cache.yaml");

  await page.reload();
  await startProject(app, service(ADDRESS));
  await app.button("Use the kept copy").click();
  await expect(app.status).toHaveText("No problems");

  await choose(app, "Kept libraries");
  await expect(page.getByRole("dialog")).toContainText(ADDRESS);
  expect(await app.violations()).toEqual([]);
  await app.button("Remove cache.yaml").click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(app.button("Keep cache.yaml")).toBeVisible();
  await app.button("Close").click();
  await expect(page.getByText("Saved in this browser")).toBeVisible();
  await page.reload();
  await expect(app.status).toHaveText("No problems");

  await app.button("Share").click();
  const link = page.getByRole("dialog").getByRole("textbox").first();
  await expect(link).toHaveValue(/#project=/);
  const shared = await link.inputValue();
  await app.button("Close").click();
  await startProject(app, service(ADDRESS));
  await expect(app.button("Fetch it")).toBeVisible();
  await expect(app.button("Use the kept copy")).toBeHidden();
  await page.goto(shared);
  await expect(app.status).toHaveText("No problems");
});

test("a library that is imported by name takes no other file's place", async ({ app }) => {
  const named = `${TYPES}metadata: { template_name: caches, template_version: "1.0" }\n`;
  await app.paste(service("caches:1.0"));
  await app.pick(app.button("Add the file…"), upload("types.yaml", named));
  await app.button("Keep it for other projects").click();
  await expect(app.notices).toContainText("Kept types.yaml");

  await app.openFiles({ "main.yaml": service("caches:1.0"), "types.yaml": "# Mine\n" });
  await app.button("Use the kept copy").click();
  await expect(app.status).toHaveText("No problems");
  await expect(app.file("types-2.yaml")).toBeVisible();
  await app.button("Undo").click();
  await expect(app.file("types-2.yaml")).toBeHidden();
});

test("records of format 1 are read", async ({ app, page }) => {
  const fixture = new URL("fixtures/kept-libraries-1.json", import.meta.url);
  await page.evaluate(
    (records) =>
      new Promise((resolve) => {
        const request = indexedDB.open("toscope-libraries", 1);
        request.onupgradeneeded = () => {
          const store = request.result.createObjectStore("libraries", { keyPath: "name" });
          for (const record of records) store.put(record);
        };
        request.onsuccess = () => resolve(request.result.close());
      }),
    JSON.parse(readFileSync(fixture, "utf8")),
  );
  await app.paste(service(ADDRESS));
  await app.button("Use the kept copy").click();
  await expect(app.status).toHaveText("No problems");
});
