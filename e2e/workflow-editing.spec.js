// Workflows, imports and substitution mappings, built without typing YAML.

import { expect, test } from "./app.js";
import { Builder } from "./diagram-editing.js";
import { act, pick, reply } from "./inspector.js";

const NODES = `
  node_templates:
    vm:
      type: Compute
    app:
      type: SoftwareComponent
      requirements:
        - host: vm
`;
const TEMPLATES = {
  1.3: `tosca_definitions_version: tosca_simple_yaml_1_3\ntopology_template:${NODES}`,
  "2.0": `tosca_definitions_version: tosca_2_0
imports:
  - profile: org.oasis-open.tosca.simple:2.0
service_template:${NODES}`,
};

const listing = (app, caption) => app.inspector.locator(`[data-listing="${caption}"]`);
const add = (app, caption) => listing(app, caption).locator(".adder > button").click();

async function newWorkflow(app, how) {
  await app.button("Topology").click();
  await app.page.getByRole("menuitem", { name: how }).click();
}

/** Answers the list with this title, which must have the focus. */
async function choose(builder, title, text) {
  await expect(builder.picker.getByRole("combobox", { name: title })).toBeFocused();
  await builder.page.keyboard.type(`${text}\n`);
}

test("a workflow of 1.3 is built by keyboard from nothing", async ({ app, page }) => {
  const builder = new Builder(app);
  await app.paste(TEMPLATES[1.3]);
  await newWorkflow(app, "Start an empty one");
  await app.button("Add the first step").click();
  await choose(builder, "Add a step", "app");
  await choose(builder, "What the step does to app", "Standard.stop");
  await builder.arrived("stop_app");

  await page.keyboard.press("a");
  await choose(builder, "Add a step after stop_app", "app");
  await choose(builder, "What the step does to app", "Standard.start");
  await builder.arrived("start_app");
  await page.keyboard.press("o");
  await choose(builder, "Add an activity to start_app", "starting");
  await expect(listing(app, "Activities").getByRole("listitem")).toHaveCount(2);
  await app.button("Actions for set_state starting").press("Alt+ArrowUp");
  await expect(listing(app, "Activities").getByRole("listitem").first()).toContainText("starting");
  await expect(app.button("Actions for set_state starting")).toBeFocused();
  expect(await app.violations()).toEqual([]);

  // The links come after the last step.
  await app.node("start_app").press("PageDown");
  await expect(app.inspected).toHaveText("On success");
  await page.keyboard.press("a");
  await choose(builder, "Add a step after stop_app", "vm");
  await choose(builder, "What the step does to vm", "Standard.configure");
  await builder.arrived("configure_vm");
  await expect(app.edge("configure_vm", "start_app")).toHaveCount(1);
  await page.keyboard.press("Delete");
  await expect(app.edge("stop_app", "start_app")).toHaveCount(1);

  expect(await app.text()).toBe(`${TEMPLATES[1.3]}  workflows:
    untitled:
      steps:
        stop_app:
          target: app
          activities:
            - call_operation: Standard.stop
          on_success: [start_app]
        start_app:
          target: app
          activities:
            - set_state: starting
            - call_operation: Standard.start
`);
  await expect(app.problems).toHaveCount(0);
});

test("a workflow of 2.0 is generated, linked by a drag, renamed and undone", async ({
  app,
  page,
}) => {
  const builder = new Builder(app);
  await app.paste(TEMPLATES["2.0"]);
  await newWorkflow(app, "Generate deploy");
  await expect(app.edge("deploy_vm", "deploy_app")).toHaveCount(1);
  await app.button("Add a step").click();
  await builder.option("vm").click();
  await builder.option("error").click();
  await builder.arrived("error_vm");

  await app.select("deploy_app");
  await builder.pull(builder.padButton("Link on failure"), builder.tile("deploy_vm"));
  await expect(builder.guide).toContainText("would be a cycle");
  expect(await builder.lit()).toEqual(["error_vm"]);
  await builder.over(builder.tile("error_vm"));
  await page.mouse.up();
  await expect(app.edge("deploy_app", "error_vm")).toHaveClass(/dg-failure/);
  await expect(app.problems).toHaveCount(0);

  await app.button("Rename or remove the workflow").click();
  await act(app, "deploy", "Rename…");
  await reply(app, "up");
  await expect(app.button("Workflow up")).toBeVisible();
  expect(await app.text()).toContain("          on_failure: [error_vm]\n");
  await act(app, "up", "Remove");
  await expect(app.node("app")).toBeVisible();
  expect(await app.text()).toBe(TEMPLATES["2.0"]);
  await app.button("Undo").click();
  await expect(app.edge("deploy_app", "error_vm")).toHaveCount(1);
});

test("the template's form imports a file under a prefix, and maps its type", async ({ app }) => {
  await app.openFiles({
    "service.yaml": TEMPLATES[1.3],
    "lib/site.yaml": `tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  Site:
    properties:
      port: { type: integer }
    capabilities:
      admin: tosca.capabilities.Endpoint.Admin
`,
  });
  await add(app, "Imports");
  await pick(app, "site");
  await add(app, "Substitution mappings");
  await pick(app, "Site");
  await add(app, "Mapped properties");
  await pick(app, "port");
  await add(app, "Mapped capabilities");
  await pick(app, "admin");
  await act(app, "lib/site.yaml", "Set the prefix…");
  await reply(app, "lib");
  await expect(listing(app, "Imports")).toContainText("the prefix lib");
  await add(app, "Repositories");
  await reply(app, "hub");
  await pick(app, "https://hub.example/");

  const text = await app.text();
  expect(text).toContain(`repositories:
  hub:
    url: https://hub.example/
imports:
  - file: lib/site.yaml
    namespace_prefix: lib
`);
  expect(text).toContain(`    node_type: lib:Site
    properties:
      port: [port]
    capabilities:
      admin: [vm, endpoint]
`);
  await expect(app.problems).toHaveCount(0);
  expect(await app.violations()).toEqual([]);
});
