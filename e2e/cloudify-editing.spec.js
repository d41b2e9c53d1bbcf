// A Cloudify blueprint, edited on the diagram.

import { expect, test } from "./app.js";
import { Builder } from "./diagram-editing.js";

const BLUEPRINT = `tosca_definitions_version: cloudify_dsl_1_5
imports:
  - cloudify/types/types.yaml
node_templates:
  orders:
    type: cloudify.nodes.Database
  shop:
    type: cloudify.nodes.WebServer
`;

const CONNECTED = `${BLUEPRINT}    relationships:
      - type: cloudify.relationships.connected_to
        target: orders
`;

test("a connection is written as a relationship, and goes with its target", async ({
  app,
  page,
}) => {
  const builder = new Builder(app);
  await app.paste(BLUEPRINT);
  await app.select("shop");
  await builder.drag(builder.padButton("Connect"), builder.tile("orders"));
  await builder.option("connected_to").click();
  await expect(app.edge("shop", "orders")).toHaveCount(1);
  await app.settled();
  expect(await app.text()).toBe(CONNECTED);
  await expect(app.problems).toHaveCount(0);

  await app.select("shop");
  await expect(app.inspector.getByRole("heading", { name: "Relationships" })).toBeVisible();
  await expect(app.inspector).not.toContainText("Artifacts");

  await app.select("orders");
  await page.keyboard.press("Delete");
  await expect(app.node("orders")).toHaveCount(0);
  await app.settled();
  expect(await app.text()).toBe(BLUEPRINT.replace(/ {2}orders:\n.*\n/, ""));
});
