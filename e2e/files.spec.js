// A project of several files: its tree, its tabs, and what leads from one file to another.

import { createServer } from "node:http";
import { expect, test, upload } from "./app.js";
import { service, TYPES, VERSION } from "./files-templates.js";

const OTHER = `${VERSION}topology_template:\n  node_templates:\n    spare: { type: Compute }\n`;

async function name(app, path) {
  await app.page.getByRole("textbox", { name: "Path" }).fill(path);
  await app.page.keyboard.press("Enter");
}

test("a problem leads to its file, and each file has its own history", async ({ app, page }) => {
  const misspelt = TYPES.replace("derived_from", "derived_form");
  await app.openFiles({ "lib/types.yaml": misspelt, "main.yaml": service(), "other.yaml": OTHER });
  await expect(app.activeTab).toHaveText("main.yaml");
  await expect(app.file("lib/types.yaml").getByRole("img", { name: "error" })).toBeVisible();
  await app.select("cache");
  await app.enter("slots", "8");

  await app.problems.getByText("types.yaml:4:5").click();
  await expect(app.activeTab).toHaveText("types.yaml");
  await app.problems.getByRole("button", { name: "Change to" }).click();
  await expect(app.status).toHaveText("No problems");
  await expect(app.node("cache")).toBeVisible();
  expect(await app.violations()).toEqual([]);

  await app.file("main.yaml").click();
  await app.button("Undo").click();
  expect(await app.text()).toBe(service());
  await expect(app.status).toHaveText("No problems");

  // A file that the entry file does not import is drawn on its own.
  await app.file("other.yaml").click();
  await expect(app.node("spare")).toBeVisible();
  await app.button("Make it the entry file").click();
  await expect(app.file("other.yaml")).toContainText("entry");
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(app.file("main.yaml")).toContainText("entry");
});

test("imports follow a renamed file, and all of that is undone as one", async ({ app, page }) => {
  const second = service("../lib/types.yaml");
  await app.openFiles({ "lib/types.yaml": TYPES, "main.yaml": service(), "x/second.yaml": second });
  await app.file("lib/types.yaml").click();
  await page.keyboard.press("F2");
  await name(app, "main.yaml");
  await expect(page.getByRole("dialog")).toContainText("there is already main.yaml");
  expect(await app.violations()).toEqual([]);
  await name(app, "x/cache.yaml");
  await expect(app.file("x/cache.yaml")).toBeFocused();
  await expect(app.activeTab).toHaveText("cache.yaml");

  await app.file("x/second.yaml").click();
  expect(await app.text()).toBe(service("cache.yaml"));
  await app.line("slots: 4").click();
  await page.keyboard.type("2");

  // That keystroke stands in the way, so undo leads to it first.
  await app.file("main.yaml").click();
  expect(await app.text()).toBe(service("x/cache.yaml"));
  await app.button("Undo").click();
  await expect(app.notices).toContainText("x/second.yaml has other changes to undo first");
  await app.button("Undo").click();
  await app.button("Undo").click();
  await expect(app.file("lib/types.yaml")).toBeVisible();
  expect(await app.text()).toBe(second);
  await app.file("main.yaml").click();
  expect(await app.text()).toBe(service());

  await app.button("Redo").click();
  await expect(app.file("x/cache.yaml")).toBeVisible();
  await expect(app.line("x/cache.yaml")).toBeVisible();
  await expect(app.status).toHaveText("No problems");
});

test("on a phone, a file is added for an import, created, deleted and restored", async ({
  app,
  page,
}) => {
  await app.paste(service());
  await page.setViewportSize({ width: 375, height: 720 });
  await page.getByRole("tab", { name: "Text" }).click();
  await app.pick(app.button("Add the file…"), upload("any name.yaml", TYPES));
  await expect(app.status).toHaveText("No problems");

  await app.button("Files").click();
  await app.file("lib/types.yaml").click();
  await app.button("New file").click();
  await name(app, "lib/more");
  await expect(app.editor).toBeFocused();
  await page.keyboard.type("description: More");
  expect(await app.downloadFile()).toEqual({
    name: "more.yaml",
    text: `${VERSION}description: More`,
  });

  await app.file("lib/").click();
  await app.button("Delete the file").click();
  await expect(app.problems).toHaveAttribute("data-problem", "missing-import");
  await app.button("Restore").click();
  await expect(app.status).toHaveText("No problems");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test("an import by URL is fetched on request only, and then kept", async ({ app, page }) => {
  let [requests, allowsOthers] = [0, false];
  const server = createServer((_request, response) => {
    requests++;
    response.writeHead(200, allowsOthers ? { "access-control-allow-origin": "*" } : {}).end(TYPES);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const url = `http://127.0.0.1:${server.address().port}/types.yaml`;
  app.allowed.push(new RegExp(url), /ERR_FAILED/);
  try {
    await app.paste(service(url));
    await expect(app.problems).toHaveAttribute("data-problem", "import-not-loaded");
    expect(requests).toBe(0);
    await app.button("Fetch it").click();
    await expect(app.notices).toContainText("(CORS). Download it yourself");
    allowsOthers = true;
    await app.button("Fetch it").click();
    await expect(app.status).toHaveText("No problems");
  } finally {
    server.close();
  }
  await expect(page.getByText("Saved in this browser")).toBeVisible();
  await page.reload();
  await expect(app.status).toHaveText("No problems");
  await app.file(url).click();
  await expect(app.editor).toHaveAttribute("aria-readonly", "true");
  expect(requests).toBe(2);
});
