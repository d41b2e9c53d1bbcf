// Types are made and changed in forms: a library and a topology on it, without a line of YAML typed.

import { writeFile } from "node:fs/promises";
import { expect, test } from "./app.js";
import { choose } from "./diagram.js";
import { Builder } from "./diagram-editing.js";
import { act, fieldIn, first, pick, reply } from "./inspector.js";

const section = (app, caption) => app.inspector.locator(`[data-section="${caption}"]`);
const button = (place, name) => place.getByRole("button", { name, exact: true });

/** Adds a member to the selected type, and gives its field, which is open. */
async function addMember(app, caption, noun, name, type) {
  await button(section(app, caption), `Add ${noun}`).first().click();
  await reply(app, name);
  if (type) await pick(app, type);
  const field = fieldIn(section(app, caption), name.replace(/\.sh$/, ""));
  await expect(first(field)).toBeFocused();
  return field;
}

async function type(app, field, text) {
  await first(field).fill(text);
  await first(field).press("Enter");
  await app.settled();
}

async function chooseType(app, field, name) {
  await first(field).click();
  await pick(app, name);
}

async function addType(app, parent, name) {
  const builder = new Builder(app);
  await app.button("Add a type").click();
  await builder.search.fill(parent);
  await expect(builder.picker.getByRole("option").first()).toBeVisible();
  await builder.search.press("Enter");
  await builder.dialog.getByRole("textbox").fill(name);
  await app.page.keyboard.press("Enter");
  await expect(app.inspected).toHaveText(name);
}

async function addNode(app, typeName, name, host) {
  const builder = new Builder(app);
  await app.button("Add a node").click();
  await builder.option(typeName).click();
  await builder.dialog.getByRole("textbox", { name: "Name", exact: true }).fill(name);
  if (host) await builder.dialog.getByRole("combobox", { name: "Host" }).selectOption(host);
  await button(builder.dialog, "Add").click();
  await builder.arrived(name);
}

const VERSIONS = [
  { title: "TOSCA 1.3", bound: "- greater_or_equal: 1024", counts: "occurrences" },
  { title: "TOSCA 2.0", bound: "{ $greater_or_equal: [$value, 1024] }", counts: "count_range" },
];

for (const { title, bound, counts } of VERSIONS) {
  test(`a library, a topology on it and a workflow are built in ${title}`, async ({
    app,
  }, info) => {
    const full = (prefix, name) => (title === "TOSCA 1.3" ? `tosca.${prefix}.${name}` : name);
    await app.paste("");
    await first(fieldIn(app.inspector, "version")).selectOption(title);
    await expect(app.editor).toContainText("tosca_definitions_version");
    await button(app.inspector, "Add type").click();
    await reply(app, "shop.Port");
    await pick(app, "integer");
    await expect(app.inspected).toHaveText("shop.Port");
    await button(app.inspector, "Add constraint").click();
    await reply(app, "at least", "combobox");
    await reply(app, "1024");
    await expect(first(fieldIn(app.inspector, "at least"))).toHaveValue("1024");

    // A file without nodes opens in the types view.
    await addType(app, `${full("capabilities", "Node")} capability`, "shop.Queue");
    await addType(app, `${full("relationships", "DependsOn")}`, "shop.SendsTo");
    await addType(app, full("nodes", "SoftwareComponent"), "shop.Broker");
    await addMember(app, "Capabilities", "capability", "queue", "shop.Queue");
    const port = await addMember(app, "Properties", "property", "port", "shop.Port");
    await type(app, fieldIn(port, "default"), "80");
    await expect(fieldIn(port, "default").locator(".problem")).toContainText("1024");
    await type(app, fieldIn(port, "default"), "5672");
    await button(app.inspector, "Refine Standard").click();
    await type(app, fieldIn(app.inspector, "create"), "install.sh");

    await addType(app, full("nodes", "SoftwareComponent"), "shop.Service");
    const events = await addMember(app, "Requirements", "requirement", "events", "shop.Queue");
    await first(fieldIn(events, "node")).click();
    await expect(events.getByRole("option")).toHaveText(["shop.Broker"]);
    await pick(app, "Broker");
    await chooseType(app, fieldIn(events, "relationship"), "SendsTo");
    await expect(fieldIn(events, counts)).toBeVisible();
    const mode = await addMember(app, "Properties", "property", "mode", "string");
    await first(fieldIn(mode, "required")).uncheck();
    await button(mode, "Add constraint").click();
    await reply(app, "one of", "combobox");
    await reply(app, "live, test");
    await expect(fieldIn(mode, "one of")).toBeVisible();
    expect(await app.violations()).toEqual([]);

    await choose(app, "Types", "Topology");
    await addNode(app, "Compute", "vm");
    await addNode(app, "Broker", "broker", "vm");
    await addNode(app, "Service", "orders", "vm");
    await app.control("mode").selectOption("live");
    const builder = new Builder(app);
    await builder.padButton("Connect").click();
    await builder.option("broker").click();
    await builder.option("events").click();
    await expect(app.edge("orders", "broker")).toBeVisible();
    await app.select("orders");
    await act(app, "orders", "Extract a type…");
    await reply(app, "shop.Orders");
    await expect(app.inspector.getByRole("list", { name: "Type and ancestors" })).toContainText(
      "Orders",
    );

    await choose(app, "Topology", "Generate deploy");
    await expect(app.button("Workflow deploy")).toBeVisible();

    await app.settled();
    const text = await app.text();
    expect(text).toContain("call_operation: Standard.create");
    await writeFile(info.outputPath("service.yaml"), text);
    expect(text).toContain(bound);
    expect(text).toContain("create: install.sh");
    expect(text).toMatch(/shop.Orders:\n +derived_from: shop.Service\n.*default: live/s);
    await expect(app.problems).toHaveCount(0);
  });
}

const VERSION = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
const LIBRARY = `${VERSION}node_types:
  Base:
    derived_from: tosca.nodes.Root
    properties:
      port: { type: integer, default: 80 }
`;

test("a type in another file is derived from, refined, renamed and deleted", async ({ app }) => {
  await app.openFiles({
    "service.yaml": `${VERSION}imports: [types.yaml]
topology_template:
  node_templates:
    app: { type: Base }
`,
    "types.yaml": LIBRARY,
    "test/other.yaml": `${VERSION}imports: [../types.yaml]\nnode_types: { Mock: { derived_from: Base } }\n`,
  });
  await button(app.inspector, "Base").click();
  await act(app, "Base", "Derive a type…");
  await reply(app, "Web");
  await pick(app, "types.yaml");
  await expect(app.inspected).toHaveText("Web");
  await button(app.inspector, "Refine port").dblclick();
  const port = fieldIn(app.inspector, "port");
  await expect(port).toContainText("refined from Base");
  await act(app, "port", "Rename…");
  await reply(app, "listen");
  await expect(fieldIn(app.inspector, "listen")).toBeVisible();
  const web =
    "\n  Web:\n    derived_from: Base\n    properties:\n      listen:\n        type: integer\n";
  expect((await app.text()).replaceAll("\n\n", "\n")).toBe(
    LIBRARY.replace("port", "listen").trimEnd() + web,
  );

  await button(app.inspector.getByRole("list", { name: "Type and ancestors" }), "Base").click();
  await act(app, "Base", "Remove");
  const warning = app.page.getByRole("alertdialog").or(app.page.getByRole("dialog"));
  await expect(warning).toContainText(
    "still used by app in service.yaml, and by Web in types.yaml",
  );
  await expect(warning).toContainText("Mock in test/other.yaml");
  await button(warning, "Cancel").click();
  for (const _ of ["rename", "refine", "derive"]) await app.button("Undo").click();
  await app.settled();
  expect(await app.text()).toBe(LIBRARY);
});
