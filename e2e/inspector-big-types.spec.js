// The inspector of a type with many fields: what comes first, what is folded, and the filter.

import { expect, test } from "./app.js";

const DESCRIPTOR = `tosca_definitions_version: tosca_simple_yaml_1_3
imports: [etsi_nfv_sol001_vnfd_types.yaml]
topology_template:
  node_templates:
    disk: { type: tosca.nodes.Storage.BlockStorage, properties: { name: a, size: 1 GB } }
    unit:
      type: tosca.nodes.nfv.Vdu.Compute
      capabilities:
        virtual_compute:
          properties:
            virtual_cpu: { num_virtual_cpu: 2 }
            virtual_memory: { virtual_mem_size: 4 GB }
      properties:
        name: unit
        description: A machine.
        vdu_profile: { min_number_of_instances: 1, max_number_of_instances: 1 }
`;

const filter = (app) => app.inspector.getByRole("searchbox", { name: "Filter the properties" });
const shownNames = (app) =>
  app.inspector
    .locator("[data-property]:visible")
    .evaluateAll((all) => all.map((it) => it.dataset.property));

async function start(app, name = "unit") {
  await app.paste(DESCRIPTOR);
  await app.line(`${name}:`).first().click();
  await expect(app.inspected).toHaveText(name);
}

test("what is set or required comes first, and memory needs no scrolling", async ({ app }) => {
  await start(app);
  await expect(app.control("virtual_mem_size")).toBeInViewport();
  expect(await shownNames(app)).toEqual([
    "name",
    "description",
    "vdu_profile",
    "min_number_of_instances",
    "max_number_of_instances",
    "virtual_memory",
    "virtual_mem_size",
    "virtual_cpu",
    "num_virtual_cpu",
  ]);
  expect(await app.violations()).toEqual([]);
});

test("a small type has all its fields and no filter", async ({ app }) => {
  await start(app, "disk");
  await expect(app.field("snapshot_id")).toBeVisible();
  await expect(filter(app)).toHaveCount(0);
});

test("a field keeps its place and the focus when it is set or unset", async ({ app }) => {
  await start(app);
  await app.inspector.getByRole("button", { name: /more of virtual_cpu$/ }).click();
  const [control, names] = [app.control("cpu_architecture"), await shownNames(app)];
  await control.focus();
  const place = await control.boundingBox();
  for (const value of ["x86", ""]) {
    await app.enter("cpu_architecture", value);
    await expect(app.line("cpu_architecture: x86")).toHaveCount(value ? 1 : 0);
    await app.settled();
    await expect(control).toBeFocused();
    expect((await control.boundingBox()).y).toBe(place.y);
    expect(await shownNames(app)).toEqual(names);
  }
});

test("the filter opens fields that lie deep in values that are not set", async ({ app, page }) => {
  await start(app);
  await filter(app).fill("pinning policy");
  await expect
    .poll(() => shownNames(app))
    .toEqual(["virtual_cpu", "virtual_cpu_pinning", "virtual_cpu_pinning_policy"]);
  const control = app.control("virtual_cpu_pinning_policy");
  await control.focus();
  await control.selectOption("static");
  await expect(app.line("virtual_cpu_pinning_policy: static")).toBeVisible();
  await app.button("Unset virtual_cpu_pinning_policy").click();
  await expect(app.line("virtual_cpu_pinning")).toHaveCount(0);
  await app.settled();
  await expect(control).toBeFocused();

  await filter(app).fill("nothing");
  await expect(app.inspector).toContainText("No property has such a name.");
  await page.keyboard.press("Escape");
  await expect(app.field("name")).toBeVisible();
  await expect(app.field("boot_order")).toBeHidden();
});

test("a problem unfolds its field", async ({ app }) => {
  await start(app);
  await expect(app.field("numa_enabled")).toBeHidden();
  await app.enter("virtual_memory", "{ virtual_mem_size: 4 GB, numa_enabled: maybe }");
  await expect(app.field("numa_enabled").locator(".problem")).toBeVisible();
});
