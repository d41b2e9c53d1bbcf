// Comparing in the page and in the element.

import { expect, upload } from "./app.js";
import { test } from "./embedding.js";
import { VERSION } from "./files-templates.js";
import { choose, saved } from "./projects.js";

const TYPES = `${VERSION}node_types:
  Store:
    derived_from: tosca.nodes.SoftwareComponent
    properties:
      port: { type: integer, default: 80 }
`;
const OLD = `${VERSION}imports: [types.yaml]
topology_template:
  node_templates:
    vm: { type: tosca.nodes.Compute }
    db:
      type: Store
      properties: { port: 5432 }
      requirements: [host: vm]
    cache:  # may be lost
      type: Store
      requirements: [host: vm]
`;
const NEW = OLD.replace("5432", "5433").replace(/ {4}cache:.*/s, "");

const panel = (app) => app.page.getByRole("region", { name: "Comparison" });
const rows = (within) => within.locator("[data-change-kind]");

async function compareWith(app, choice, files) {
  await app.button("Compare").click();
  const button = app.page.getByRole("dialog").getByRole("button", { name: choice });
  await (files ? app.pick(button, files) : button.click());
}

test("a chosen file is compared, and one change is reverted as one step", async ({ app, page }) => {
  await app.openFiles({ "service.yaml": NEW, "types.yaml": TYPES });
  await compareWith(app, "A file or a package", upload("old.yaml", OLD));
  await expect(panel(app).getByRole("status")).toHaveText("2 changes");
  await expect(app.node("db")).toHaveAttribute("data-change", "changed");
  await expect(app.node("cache")).toHaveAccessibleName(/Removed/);

  await app.node("cache").click();
  const selected = panel(app).locator("li.is-selected");
  await expect(selected).toHaveAttribute("data-change-kind", "removed");
  await expect(panel(app).locator(".cm-merge-a .cm-subject").first()).toContainText("cache:");
  await selected.getByRole("button", { name: "Revert" }).click();
  await expect(rows(panel(app))).toHaveText([/5432.*5433/]);
  await expect(app.node("cache")).not.toHaveAttribute("data-change");
  expect(await app.text()).toBe(OLD.replace("5432", "5433"));

  await app.button("Undo").click();
  await rows(panel(app)).nth(1).waitFor();
  await rows(panel(app)).first().getByRole("button").first().focus();
  await page.keyboard.press("Home");
  await expect(selected).toContainText("5433");
  await page.keyboard.press("End");
  await expect(rows(panel(app)).last().getByRole("button").first()).toBeFocused();
  await app.button("Copy as Markdown").click();
  await expect(app.notices).toContainText("Copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("5433");

  await app.button("End the comparison").click();
  await expect(page.locator("[data-change]")).toHaveCount(0);
});

test("an example is known as it was opened after a reload, and versions say what changed", async ({
  app,
  page,
}) => {
  const text = await app.text();
  await app.paste(text.replace("port: 5432", "port: 5433"));
  await saved(app);
  await app.open();
  await app.settled();
  await app.paste(text.replace("port: 5432", "port: 5434"));
  await choose(app, "Earlier versions");
  await expect(page.locator(".version-changes")).toHaveText([/5433.*5434/]);
  await app.button("Close").click();

  await compareWith(app, "As it was opened");
  await expect(rows(panel(app))).toHaveText([/5432.*5434/]);
  await page.getByRole("region", { name: "Text" }).getByRole("textbox").focus();
  await page.keyboard.press("ControlOrMeta+A");
  await app.pasteHere(`# Only a comment is new.\n${text}`);
  await expect(panel(app)).toContainText("Both sides mean the same");
});

test("a template that is not drawn is compared too, and a click leads to it", async ({ app }) => {
  await app.openFiles({ "a.yaml": OLD, "b.yaml": OLD, "types.yaml": TYPES });
  await app.file("b.yaml").click();
  await app.paste(OLD.replace("5432", "5433"));
  await app.file("a.yaml").click();
  await compareWith(app, "As it was opened");
  await expect(rows(panel(app))).toHaveText([/5433.*b\.yaml/]);
  await expect(app.node("db")).not.toHaveAttribute("data-change");
  await rows(panel(app)).click();
  await expect(app.activeTab).toHaveText("b.yaml");
  await expect(app.node("db")).toHaveAttribute("data-change", "changed");
});

test("an element loads the diff only to compare, and says when that fails", async ({
  host,
  app,
}) => {
  app.allowed.push(/404/);
  Object.assign(host.files, {
    "docs/new.yaml": NEW,
    "docs/old.yaml": OLD,
    "docs/types.yaml": TYPES,
  });
  await host.show('<tosca-topology src="new.yaml"></tosca-topology>');
  expect(host.loaded(/\/worker-\w+\.wasm/)).toEqual([]);

  await host.set({ compare: "old.yaml" });
  await expect(app.node("cache")).toHaveAttribute("data-change", "removed");
  await expect(rows(host.element)).toHaveCount(2);
  expect(host.loaded(/\/worker-\w+\.wasm/)).toHaveLength(1);

  await host.set({ compare: "gone.yaml" });
  await expect(app.notices).toContainText(/No changes are shown.*404/);
  await expect(app.nodes).toHaveCount(2);
});
