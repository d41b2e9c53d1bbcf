// Upgrading a project in the page.

import { expect, test } from "./app.js";
import { VERSION } from "./files-templates.js";

const FILES = {
  "service.yaml": `${VERSION}imports: [types.yaml]
topology_template:
  node_templates:
    db: { type: Store }  # the only one
`,
  "types.yaml": `${VERSION}node_types:
  Store:
    derived_from: tosca.nodes.Root
    properties:
      port: { type: integer, default: 80, constraints: [greater_than: 0] }
`,
};

test("an upgrade is shown first, and is one step of undo across its files", async ({
  app,
  page,
}) => {
  await app.openFiles(FILES);
  await app.button("Upgrade…").click();
  const dialog = page.getByRole("dialog", { name: "Upgrade" });
  await expect(dialog.getByRole("status")).toContainText("and means the same");
  await dialog.getByRole("button", { name: "types.yaml" }).click();
  await expect(dialog.getByRole("textbox", { name: "Upgraded: types.yaml" })).toContainText(
    "validation",
  );
  await dialog.getByRole("radio", { name: "TOSCA 1.3" }).check();
  await expect(dialog.getByRole("status")).toContainText("nothing to change");
  await dialog.getByRole("radio", { name: "TOSCA 2.0" }).check();

  await app.button("Upgrade 2 files").click();
  await expect(app.button("Upgrade…")).toBeHidden();
  await expect(app.problems).toHaveCount(0);
  expect(await app.text()).toMatch(/tosca_2_0.*service_template.*# the only one/s);

  await app.button("Undo").click();
  expect(await app.text()).toBe(FILES["service.yaml"]);
  await app.file("types.yaml").click();
  expect(await app.text()).toBe(FILES["types.yaml"]);
});
