// A command acts on all that is selected, and on nothing that cannot be seen.

import { expect, test } from "./app.js";
import { box, choose, drag, places } from "./diagram.js";
import { Builder } from "./diagram-editing.js";
import { topology } from "./templates.js";

const START = topology(`    one: { type: Compute }
    two: { type: Compute }
    dbms: { type: DBMS, requirements: [host: one] }
    web: { type: WebServer, requirements: [host: one] }
    lone: { type: Compute }
`);

let builder;
test.beforeEach(async ({ app }) => {
  builder = new Builder(app);
  await app.paste(START);
});

async function select(app, first, ...others) {
  await app.select(first);
  for (const name of others) await builder.tile(name).click({ modifiers: ["Shift"] });
}

const selected = (app) =>
  app.page
    .locator("[data-node][aria-pressed=true]")
    .evaluateAll((nodes) => nodes.map((node) => node.dataset.node).sort());

test("a drag and a nudge move all selected nodes", async ({ app, page }) => {
  const before = await places(app);
  await select(app, "one", "web", "two");
  const { x, y } = await box(app, "two");
  await drag(page, { x: x + 5, y: y + 5 }, 0, -200);
  await page.keyboard.press("Alt+ArrowUp");
  const after = await places(app);
  const ways = Object.entries(after).map(([name, [, y]]) => [name, y - before[name][1]]);
  expect(Object.fromEntries(ways)).toEqual({
    one: -216,
    dbms: -216,
    web: -216,
    two: -216,
    lone: 0,
  });
  await builder.tile("one").click();
  await expect.poll(() => selected(app)).toEqual(["one"]);
});

test("D and a drop on a host take all selected nodes, each in one step", async ({ app, page }) => {
  await select(app, "dbms", "one");
  await page.keyboard.press("F2");
  await expect(app.notices).toContainText("Select just one node to rename");
  await page.keyboard.press("d");
  await expect.poll(() => selected(app)).toEqual(["dbms_2", "one_2"]);
  expect(await app.text()).toContain("dbms_2: { type: DBMS, requirements: [host: one_2] }");
  await page.keyboard.press("ControlOrMeta+Z");
  await expect.poll(() => app.text()).toBe(START);

  await select(app, "dbms", "web");
  await builder.drag(builder.tile("web"), builder.tile("two"));
  await expect.poll(() => app.text()).toBe(START.replaceAll("host: one", "host: two"));
  await page.keyboard.press("ControlOrMeta+Z");
  await expect.poll(() => app.text()).toBe(START);
});

test("a duplicate comes into sight, and nothing out of sight is deleted", async ({ app, page }) => {
  await app.select("lone");
  await page.keyboard.press("f");
  await expect(app.nodes).toHaveCount(1);
  await page.keyboard.press("d");
  await builder.arrived("lone_2");
  await page.keyboard.press("Delete");
  await expect.poll(() => app.text()).toBe(START);

  await app.select("web");
  await choose(app, "Display", "Collapse all");
  await app.node("one").press("Delete");
  await builder.arrived("web");
  await expect(app.notices).toContainText("“web” was out of sight");
  expect(await app.text()).toBe(START);
});

test("a node that is added inside hosts within hosts comes into sight", async ({ app, page }) => {
  await choose(app, "Display", "Collapse all");
  await app.button("Add a node").click();
  await builder.search.fill("Database");
  await builder.option("Database").click();
  await builder.dialog.getByLabel("Host").selectOption("dbms");
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await builder.arrived("database");
});

test("a cycle has no wave in the diagram, the panel or the form", async ({ app }) => {
  await app.paste(START.replace("one: { type: Compute", "$&, requirements: [dependency: web]"));
  await choose(app, "Topology", "Deployment order");
  await expect(app.scene.locator("[data-wave]")).toHaveCount(1);
  await expect(app.scene.locator("[data-cycle] .dg-title")).toHaveText(["Cycle 1", "Blocked"]);
  await app.select("web");
  await expect(app.inspector).toContainText("In no wave: it is part of a cycle.");
  await app.tab("Order").click();
  const listed = (stage) => app.inspector.locator(stage).getByRole("button");
  await expect(listed("[data-wave]")).toHaveText(["two", "lone"]);
  await expect(listed("[data-cycle]")).toHaveText(["one", "web", "dbms"]);
});
