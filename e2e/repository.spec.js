// A folder of several templates: their list, the problems of all, and imports that it can supply.

import { expect, test } from "./app.js";
import { service, TYPES, VERSION } from "./files-templates.js";

const USER = `${VERSION}topology_template:\n  node_templates:\n    cache:\n      type: Cache\n`;
const FILLED = `${USER}      properties: { slots: 4 }\n`;
const FOLDER = {
  "main.yaml": FILLED,
  "sites/north.yaml": FILLED.replace("slots", "slotz"),
  "nodetypes/cache/types.yaml": TYPES,
  ".gitignore": "out/\n",
  "out/broken.yaml": USER,
  "toscope.toml": 'exclude = ["attic/**"]\n',
  "attic/old.yaml": USER,
  "compose.yaml": "services: {}\n",
};

const list = ({ page }) => page.getByRole("region", { name: "Templates" });
const row = ({ page }, path) => page.locator(`[data-template=${JSON.stringify(path)}]`);
const clean = (app, path) => row(app, path).getByRole("img", { name: "no errors or warnings" });

test("a folder starts on its templates, with types from anywhere in it", async ({ app, page }) => {
  await app.openFiles(FOLDER);
  await expect(app.node("cache")).toBeVisible();
  await expect(app.status).toHaveText("No problems");
  await expect(page.locator("[data-template]")).toHaveText([/^main/, /^north/, /^types/]);
  await expect(clean(app, "main.yaml")).toBeVisible();
  await expect(row(app, "sites/north.yaml").locator(".template-counts")).toHaveText("1");
  expect(await app.violations()).toEqual([]);

  await row(app, "sites/north.yaml").click();
  await expect(app.activeTab).toContainText("north.yaml");
  await app.button("Change to slots").click();
  await expect(clean(app, "sites/north.yaml")).toBeVisible();
  await expect(list(app)).toContainText("No problems");

  await app.button("Close the list of templates").click();
  await expect(list(app)).toBeHidden();
  await app.button("Templates").click();
  await expect(clean(app, "sites/north.yaml")).toBeVisible();
});

test("a long list shows the template that is in front", async ({ app }) => {
  const names = Array.from({ length: 40 }, (_, at) => `a/${at}.yaml`);
  const others = Object.fromEntries(names.map((name) => [name, FILLED]));
  await app.openFiles({ ...others, "main.yaml": FILLED, "types.yaml": TYPES });
  await expect(row(app, "main.yaml")).toBeInViewport();
  await expect(row(app, "a/0.yaml")).not.toBeInViewport();
});

test("one template, or a package, has no list", async ({ app }) => {
  await app.openFiles({ "main.yaml": service(), "lib/types.yaml": TYPES });
  await expect(app.node("cache")).toBeVisible();
  await expect(app.button("Templates")).toBeHidden();
  const meta = "TOSCA-Meta-File-Version: 1.1\nCSAR-Version: 1.1\nEntry-Definitions: main.yaml\n";
  await app.openFiles({ ...FOLDER, "TOSCA-Metadata/TOSCA.meta": meta });
  await expect(app.page.locator("[data-problem=unknown-type]")).toBeVisible();
  await expect(app.button("Templates")).toBeHidden();
});

test("the problems of the whole project follow edits, and lead to their place", async ({
  app,
  page,
}) => {
  await app.openFiles(FOLDER);
  await app.button("Whole project").click();
  await expect(app.status).toHaveText("1 error");
  await app.problems.getByText("north.yaml:6:21").click();
  await expect(app.activeTab).toContainText("north.yaml");
  await page.keyboard.type("x");
  await expect(app.line("xslotz")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+Z");

  // A change of the type breaks the one template, and mends the other.
  await row(app, "nodetypes/cache/types.yaml").click();
  await expect(app.activeTab).toContainText("types.yaml");
  await app.paste(TYPES.replace("slots", "slotz"));
  await expect(app.problems).toContainText(["main.yaml:6:21"]);
  await app.button("Change to slotz").click();
  await expect(app.status).toHaveText("No problems");
  expect(await app.text()).toBe(FILLED.replace("slots", "slotz"));
});

test("one click fixes a kind of problem in all templates", async ({ app, page }) => {
  const loose = (text) => `${text}    vm:\n      type: Compute\n      propertys: {}\n`;
  await app.openFiles({ "a.yaml": loose(FILLED), "b.yaml": loose(FILLED), "types.yaml": TYPES });
  await list(app).getByRole("button", { name: "List them" }).click();
  await expect(app.status).toHaveText("2 errors");
  await page.getByRole("button", { name: "Fix all of this kind" }).first().click();
  await page.getByRole("dialog").locator(".is-primary").click();
  await expect(app.status).toHaveText("No problems");
  await app.button("Undo").click();
  await expect(app.status).toHaveText("2 errors");
});

test("a package in the folder has its carried files verified", async ({ app, page }) => {
  const digest = `Name: run.sh\nAlgorithm: SHA-256\nHash: ${"0".repeat(64)}\n`;
  const head = "TOSCA-Meta-File-Version: 1.1\nCSAR-Version: 1.1\nCreated-By: me\n";
  await app.openFiles({
    "main.yaml": FILLED,
    "types.yaml": TYPES,
    "box/TOSCA-Metadata/TOSCA.meta": `${head}Entry-Definitions: box.yaml\n\n${digest}`,
    "box/box.yaml": VERSION,
    "box/run.sh": "true\n",
  });
  await app.button("List them").click();
  await expect(app.problems).toContainText(["run.sh"]);
  await expect(page.locator("[data-template=box] .template-counts")).toHaveText("1");
});

test("on a phone the list gives way to the template that is chosen", async ({ app, page }) => {
  await app.openFiles(FOLDER);
  await page.setViewportSize({ width: 390, height: 760 });
  await expect(app.node("cache")).toBeHidden();
  expect(await app.violations()).toEqual([]);
  await row(app, "sites/north.yaml").click();
  await expect(list(app)).toBeHidden();
  await expect(app.node("cache")).toBeVisible();
});

test("a URL is mapped to the file that it ends in, and that is undone", async ({ app }) => {
  const url = "https://types.example/v2";
  await app.openFiles({
    "main.yaml": service(`${url}/lib/types.yaml`),
    "vendor/lib/types.yaml": TYPES,
    "other/types.yaml": VERSION,
  });
  await expect(app.button("Fetch it")).toBeVisible();
  await app.button("Use vendor/lib/types.yaml").dblclick();
  await expect(app.status).toHaveText("No problems");
  await app.button("Undo").click();
  await expect(app.file("toscope.toml")).toBeHidden();
  await expect(app.button("Fetch it")).toBeVisible();
  await app.button("Redo").click();
  await app.file("toscope.toml").click();
  await expect(app.activeTab).toContainText("toscope.toml");
  expect(await app.text()).toBe(`[import-map]\n"${url}" = "vendor"\n`);
});

test("a mapping is added to the config that is there", async ({ app }) => {
  const config = '# Ours\r\n[rules]\r\nnonstandard-form = "off"\r\n';
  const main = service("https://types.example/types.yaml");
  await app.openFiles({ "main.yaml": main, "types.yaml": TYPES, "toscope.toml": config });
  await app.button("Use types.yaml").click();
  await expect(app.status).toHaveText("No problems");
  await expect(app.activeTab).toContainText("toscope.toml");
  expect(await app.text()).toBe(`${config}\r\n[import-map]\r\n"https://types.example" = "."\r\n`);
  await app.button("Undo").click();
  expect(await app.text()).toBe(config);
});

test("a drag is taken from its first event, so no drop is lost", async ({ app, page }) => {
  const isTaken = await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([""], "a.yaml"));
    const event = new DragEvent("dragenter", { dataTransfer, bubbles: true, cancelable: true });
    return !document.querySelector(".drop-target").dispatchEvent(event);
  });
  expect(isTaken).toBe(true);
  await expect(app.page.locator(".drop-target")).toBeVisible();
});
