// Each gesture that edits on the diagram, and the text that it leaves.

import { expect, test } from "./app.js";
import { Builder } from "./diagram-editing.js";

const START = `tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    one:
      type: Compute
    two:
      type: Compute
    disk:
      type: BlockStorage
      properties: { name: disk, size: 1 GB }
    agent:
      type: SoftwareComponent
      requirements:
        - host: one # for now
        - dependency: disk
  groups:
    servers: { type: tosca.groups.Root, members: [one, two] }
  outputs:
    address: { value: { get_attribute: [two, private_address] } }
`;

let builder;
test.beforeEach(async ({ app }) => {
  builder = new Builder(app);
  await app.paste(START);
  await app.button("Fit").click();
});

async function expectText(app, text) {
  // No key reaches the page while a dialog is open.
  await expect(builder.dialog).toHaveCount(0);
  await expect.poll(() => app.text()).toBe(text);
}

test("a connection offers the requirements that fit, and asks for values", async ({
  app,
  page,
}) => {
  await app.select("one");
  await builder.pull(builder.padButton("Connect"), builder.tile("disk"));
  await expect(builder.guide).toHaveText("Connect as local_storage or dependency");
  await page.mouse.up();
  expect(await app.violations()).toEqual([]);
  await builder.option("local_storage").click();
  await builder.dialog.getByLabel("location").fill("/data");
  expect(await app.violations()).toEqual([]);
  await page.keyboard.press("Enter");
  const long = `      requirements:
        - local_storage:
            node: disk
            relationship:
              properties:
                location: /data
    two:`;
  await expectText(app, START.replace("    two:", long));
  await page.keyboard.press("ControlOrMeta+Z");
  await expectText(app, START);
});

test("a node is dragged to a legal host, and an illegal one says why", async ({ app, page }) => {
  await builder.pull(builder.tile("agent"), builder.tile("disk"));
  await expect(builder.guide).toContainText("disk will not do for host: it is not of type");
  expect(await builder.lit()).toEqual(["two"]);
  await builder.over(builder.tile("two"));
  await expect(builder.guide).toHaveText("Move onto two");
  await page.mouse.up();
  await builder.arrived("agent");
  await expectText(app, START.replace("host: one", "host: two"));
  expect(await builder.lit()).toEqual([]);

  await page.keyboard.press("m");
  await expect(builder.option("disk")).toHaveAttribute("aria-disabled", "true");
  expect(await app.violations()).toEqual([]);
  await builder.option("No host").click();
  await expectText(app, START.replace("        - host: one # for now\n", ""));
});

test("an arrow is given another target, by its tip or by a click, and deleted", async ({
  app,
  page,
}) => {
  await app.selectEdge("agent", "disk");
  await builder.drag(page.locator(".tip-handle"), builder.tile("two"));
  await expectText(app, START.replace("dependency: disk", "dependency: two"));

  await app.selectEdge("agent", "two");
  await builder.padButton("Change the target").click();
  await expect.poll(() => builder.lit()).toEqual(["disk", "one"]);
  await builder.tile("disk").click();
  await expectText(app, START);

  await app.selectEdge("agent", "disk");
  await page.keyboard.press("Delete");
  await expectText(app, START.replace("        - dependency: disk\n", ""));
});

test("a node is renamed in place and duplicated", async ({ app, page }) => {
  await app.node("two").locator(".dg-title").dblclick();
  const field = page.getByRole("textbox", { name: "New name of two" });
  await field.fill("one");
  await field.press("Enter");
  await expect(page.locator(".rename").getByRole("alert")).toContainText("already");
  await field.fill("spare");
  await field.press("Enter");
  await builder.arrived("spare");
  const renamed = START.replaceAll("two", "spare");
  await expectText(app, renamed);

  await page.keyboard.press("F2");
  await page.keyboard.type("never");
  await page.keyboard.press("Escape");
  await builder.arrived("spare");
  await page.keyboard.press("d");
  await builder.arrived("spare_2");
  await expectText(
    app,
    renamed.replace("    disk:", "    spare_2:\n      type: Compute\n    disk:"),
  );
});

test("several nodes are deleted in one step, after what cannot be fixed is shown", async ({
  app,
  page,
}) => {
  await app.select("two");
  await builder.tile("disk").click({ modifiers: ["Shift"] });
  await builder.padButton("Delete 2 nodes").click();
  await expect(builder.dialog).toContainText("line 19: a function names two");
  await builder.dialog.getByRole("button", { name: "Cancel" }).click();
  await expectText(app, START);

  await app.select("disk");
  await page.keyboard.press("x");
  for (let presses = 0; (await app.inspected.textContent()) !== "two"; presses++) {
    expect(presses).toBeLessThan(6);
    await page.keyboard.press("PageUp");
    await app.settled();
  }
  await page.keyboard.press("Delete");
  await builder.dialog.locator(".is-primary").click();
  const left = START.replace(/ {4}two:.*(?= {4}agent:)/s, "")
    .replace("        - dependency: disk\n", "")
    .replace("[one, two]", "[one]");
  await expectText(app, left);
  await page.keyboard.press("ControlOrMeta+Z");
  await expectText(app, START);
});

test("a name that is taken keeps the form open", async ({ app, page }) => {
  await app.button("Add a node").click();
  await builder.search.fill("dbms");
  await expect(builder.option("DBMS")).toBeVisible();
  expect(await app.violations()).toEqual([]);
  await page.keyboard.press("Enter");
  await builder.dialog.getByLabel("Name").fill("disk");
  await builder.dialog.getByLabel("Host").selectOption("two");
  await builder.dialog.getByRole("button", { name: "Add" }).click();
  await expect(builder.dialog.getByRole("alert")).toContainText("disk_2 is free");
  await builder.dialog.getByLabel("Name").fill("<b>db</b>");
  await page.keyboard.press("Enter");
  const added =
    "    <b>db</b>:\n      type: DBMS\n      requirements:\n        - host: two\n  groups:";
  await expectText(app, START.replace("  groups:", added));
});

test("while the YAML cannot be read, the diagram says that it is read-only", async ({
  app,
  page,
}) => {
  const broken = `${START}  a: [\n`;
  await app.paste(broken);
  await expect(app.button("Add a node")).toBeDisabled();
  await builder.tile("disk").click();
  await page.keyboard.press("Delete");
  await expect(page.getByText("Read-only while the YAML cannot be read")).toBeVisible();
  await expectText(app, broken);
});
