// Another tool's language: its values can be edited, and its structure is left to the text.

import { expect, test } from "./app.js";

const BLUEPRINT = `tosca_definitions_version: acme_blueprint_1
node_templates:
  vm:
    type: cloudify.nodes.Compute
    properties:
      ip: 10.0.0.1
  app:
    type: cloudify.nodes.Root
    relationships:
      - type: cloudify.relationships.contained_in
        target: vm
`;

test("no gesture changes the structure of a blueprint, and each says why", async ({
  app,
  page,
}) => {
  await app.paste(BLUEPRINT);
  await app.select("vm");
  await expect(app.button("Add a node")).toBeDisabled();
  await page.keyboard.press("Delete");
  await expect(app.notices).toContainText("does not know this file’s version");

  await app.line("vm:").click();
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("F2");
  await page.getByRole("textbox", { name: "New name of the node template" }).fill("box");
  await page.keyboard.press("Enter");
  await expect(page.locator(".assist-refusal")).toContainText("acme_blueprint_1");
  await page.keyboard.press("Escape");

  await app.enter("ip", "10.0.0.2");
  expect(await app.text()).toBe(BLUEPRINT.replace("10.0.0.1", "10.0.0.2"));
});
