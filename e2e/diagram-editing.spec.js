// A whole topology, built on the diagram from an empty file.

import { expect, test } from "./app.js";
import { Builder } from "./diagram-editing.js";

const SHOP = `tosca_definitions_version: tosca_simple_yaml_1_3

topology_template:
  node_templates:
    web_vm:
      type: tosca.nodes.Compute

    nginx:
      type: tosca.nodes.WebServer
      requirements:
        - host: web_vm

    shop:
      type: tosca.nodes.WebApplication
      requirements:
        - host: nginx
        - dependency: orders

    db_vm:
      type: tosca.nodes.Compute

    postgres:
      type: tosca.nodes.DBMS
      requirements:
        - host: db_vm

    orders:
      type: tosca.nodes.Database
      properties:
        name: orders
      requirements:
        - host: postgres
`;

test.beforeEach(({ app }) => app.paste(""));

async function expectTheShop(app) {
  await expect(app.edge("shop", "orders")).toHaveCount(1);
  await app.settled();
  expect(await app.text()).toBe(SHOP);
  await expect(app.problems).toHaveCount(0);
}

test("with the mouse: a web application and its database on two servers", async ({ app }) => {
  const builder = new Builder(app);
  const name = async (node, value) => {
    await builder.dialog.getByRole("textbox", { name: "Name", exact: true }).fill(node);
    if (value) await builder.dialog.getByRole("textbox", { name: /^name/ }).fill(value);
    await builder.dialog.getByRole("button", { name: "Add" }).click();
    await builder.arrived(node);
    await app.button("Fit").click();
  };
  const drop = async (type, place) => {
    await app.button("Add a node").click();
    await builder.search.fill(type);
    await builder.drag(builder.option(type), place);
  };

  await app.button("Add the first node").click();
  await expect(builder.option("Compute")).toContainText(/machine|server|processor/i);
  await builder.option("Compute").click();
  await name("web_vm");
  await drop("WebServer", builder.tile("web_vm"));
  await name("nginx");
  await drop("WebApplication", builder.tile("nginx"));
  await name("shop");
  await drop("Compute", app.button("Fit"));
  await name("db_vm");
  await drop("DBMS", builder.tile("db_vm"));
  await name("postgres");
  await drop("Database", builder.tile("postgres"));
  await name("orders", "orders");
  await app.select("shop");
  await builder.drag(builder.padButton("Connect"), builder.tile("orders"));

  await expectTheShop(app);
});

test("by the keyboard alone: the same", async ({ app, page }) => {
  const builder = new Builder(app);
  const { keyboard } = page;
  const pick = async (text) => {
    await expect(builder.search).toBeFocused();
    await keyboard.type(text);
    await keyboard.press("Enter");
  };
  const add = async (type, node, value) => {
    await pick(type);
    await expect(builder.dialog).toBeVisible();
    await keyboard.type(node);
    if (value) {
      await keyboard.press("Tab");
      await keyboard.press("Tab");
      await keyboard.type(value);
    }
    await keyboard.press("Enter");
    await builder.arrived(node);
  };
  const pressUntil = async (key, goal) => {
    for (let presses = 0; presses < 30; presses++) {
      if (await goal.evaluate((element) => element.matches(":focus"))) return;
      await keyboard.press(key);
    }
    throw new Error(`${key} does not lead to ${goal}`);
  };

  await keyboard.press("Escape");
  await pressUntil("Tab", app.button("Add the first node"));
  await keyboard.press("Enter");
  await add("compute", "web_vm");
  for (const step of [
    ["web server", "nginx"],
    ["webapp", "shop"],
    ["compute", "db_vm"],
    ["dbms", "postgres"],
    ["database", "orders", "orders"],
  ]) {
    await keyboard.press("a");
    await add(...step);
  }
  await pressUntil("PageUp", app.node("shop"));
  await keyboard.press("c");
  await pick("orders");

  await expectTheShop(app);
  await expect(app.node("shop")).toBeFocused();
});
