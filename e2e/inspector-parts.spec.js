// What the inspector shows and edits besides properties.

import { expect, test } from "./app.js";
import { act, fieldIn, first, pick, reply } from "./inspector.js";
import { topology, VALID } from "./templates.js";

const VM = topology("    vm:\n      type: tosca.nodes.Compute\n");

const named = (app, name) => fieldIn(app.inspector, name);
const unfold = (app, caption) => app.inspector.locator("summary", { hasText: caption }).click();
const listing = (app, caption) => app.inspector.locator(`[data-listing="${caption}"]`);
const link = (place, name) => place.getByRole("button", { name, exact: true }).first();

async function enter(app, name, value, place = app.inspector) {
  await first(fieldIn(place, name)).fill(value);
  await app.page.keyboard.press("Enter");
  await app.settled();
}

test("a node gets a name, a type, words, an artifact and an operation", async ({ app }) => {
  await app.paste(VM);
  await app.select("vm");
  await act(app, "vm", "Rename…");
  await reply(app, "web");
  await expect(app.inspected).toHaveText("web");

  await unfold(app, "Type, description");
  await first(named(app, "type")).click();
  await pick(app, "webserver");
  await enter(app, "description", "Serves: pages");
  await app.button("Add entry to metadata").click();
  await reply(app, "owner");
  await enter(app, "owner", "ops");

  await unfold(app, "Artifacts");
  await app.button("Add artifact").click();
  await reply(app, "scripts/setup.sh");
  await pick(app, "");
  await unfold(app, "Standard");
  await enter(app, "create", "setup");
  await app.button("Add input to create").click();
  await reply(app, "port");
  // The capabilities have a `port` too, which is there before this one is.
  await enter(app, "port", "80", named(app, "create"));
  expect(await app.text()).toBe(
    topology(`    web:
      type: tosca.nodes.WebServer
      description: "Serves: pages"
      metadata:
        owner: ops
      artifacts:
        setup:
          type: tosca.artifacts.Implementation.Bash
          file: scripts/setup.sh
      interfaces:
        Standard:
          operations:
            create:
              implementation: setup
              inputs:
                port: 80
`),
  );
  expect(await app.violations()).toEqual([]);
});

test("a short requirement grows for a relationship's type and property", async ({ app }) => {
  await app.paste(VALID);
  await app.selectEdge("monitor", "dbms");
  await act(app, "dependency", "Change type…");
  await pick(app, "DependsOn");
  await expect(app.line("relationship: tosca.relationships.DependsOn")).toBeVisible();
  await app.paste(
    VALID.replace("dependency: dbms", "dependency: { node: dbms, relationship: ConnectsTo }"),
  );
  await app.selectEdge("monitor", "dbms");
  await app.button("Parts of credential").click();
  await app.enter("user", "me");
  expect(await app.text()).toContain(
    "{ type: ConnectsTo, properties: { credential: { user: me } } }",
  );
});

test("the template gets a description, a group and a policy", async ({ app }) => {
  await app.paste(VM);
  await app.canvas.click({ position: { x: 8, y: 200 } });
  await enter(app, "description", "One server.");
  await app.button("Add group").click();
  await reply(app, "tier");
  await pick(app, "root");
  await expect(app.inspected).toHaveText("tier");
  await app.button("Add member").click();
  await pick(app, "vm");

  await app.canvas.click({ position: { x: 8, y: 200 } });
  await app.button("Add policy").click();
  await reply(app, "near");
  await pick(app, "placement");
  await app.button("Add target").click();
  await pick(app, "tier");
  expect(await app.violations()).toEqual([]);
  expect(await app.text()).toBe(`${VM.replace("\n", "\ndescription: One server.\n")}  groups:
    tier:
      type: tosca.groups.Root
      members: [vm]
  policies:
    - near:
        type: tosca.policies.Placement
        targets: [tier]
`);

  await app.select("vm");
  await expect(listing(app, "Groups and policies")).toContainText(/tier.*near.*Through tier/);
  await app.button("Remove tier").click();
  await expect(app.line("members: []")).toBeVisible();
  await app.canvas.click({ position: { x: 8, y: 200 } });
  await app.button("Remove near").click();
  await app.button("Remove tier").click();
  expect(await app.text()).toBe(VM.replace("\n", "\ndescription: One server.\n"));
});

test("inputs and outputs are added, defined, renamed and removed", async ({ app, page }) => {
  await app.paste(VM);
  await app.tab("Inputs").click();
  await app.button("Add input").click();
  await reply(app, "cpus");
  await pick(app, "integer");
  await act(app, "cpus", "Edit definition");
  await enter(app, "default", "2");
  await app.button("Add item to constraints").click();
  await enter(app, "1", "less_than: 9");
  expect(await app.violations()).toEqual([]);

  await app.tab("Outputs").click();
  await app.button("Add output").click();
  await reply(app, "size");
  await pick(app, "cpus input");
  await expect(app.output("size").locator(".evaluated")).toHaveText("2");
  await app.tab("Inputs").click();
  await act(app, "cpus", "Rename…");
  await reply(app, "cores");
  const input = `  inputs:
    cores:
      type: integer
      default: 2
      constraints:
        - less_than: 9
`;
  const output = "  outputs:\n    size:\n      value: { get_input: cores }\n";
  expect(await app.text()).toBe(VM.replace("  node_", `${input}  node_`) + output);

  await act(app, "cores", "Remove");
  await expect(page.getByRole("dialog")).toContainText("still used by size");
  await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
  await app.tab("Outputs").click();
  await act(app, "size", "Remove");
  await app.tab("Inputs").click();
  await act(app, "cores", "Remove");
  expect(await app.text()).toBe(VM);
});

test("a node leads to its type, and that to where its members come from", async ({ app }) => {
  await app.paste(VALID);
  await app.select("dbms");
  await link(app.inspector.getByRole("list", { name: "Type and ancestors" }), "DBMS").click();
  await expect(app.inspected).toHaveText("tosca.nodes.DBMS");
  const row = listing(app, "Properties")
    .getByRole("listitem")
    .filter({ hasText: "component_version" });
  await expect(row).toContainText("from SoftwareComponent");
  expect(await app.violations()).toEqual([]);
  await link(row, "SoftwareComponent").click();
  await expect(listing(app, "Subtypes")).toContainText("tosca.nodes.DBMS");
  await link(listing(app, "Templates"), "dbms").click();
  await expect(app.tab("Node")).toBeVisible();
});

test("a step leads to the next, and to its target", async ({ app }) => {
  await app.paste(`${VM}  workflows:
    restart:
      steps:
        down: { target: vm, activities: [call_operation: Standard.stop], on_success: [up] }
        up: { target: vm, activities: [set_state: started] }
`);
  await app.line("down: {").click();
  await expect(listing(app, "Activities")).toContainText("Standard.stop");
  await link(listing(app, "On success"), "up").click();
  await expect(listing(app, "Comes after")).toContainText("down");
  await link(listing(app, "Target"), "vm").click();
  await expect(app.inspected).toHaveText("vm");
});
