// The tables of a VNF: reading, editing and copying them.

import { expect, test } from "./app.js";
import { openExample } from "./projects.js";

const DESCRIPTOR = `tosca_definitions_version: tosca_simple_yaml_1_3
imports: [etsi_nfv_sol001_vnfd_types.yaml]
topology_template:
  inputs:
    cores: { type: integer, default: 3 }
  node_templates:
    "=cmd":
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: a
        description: a
        vdu_profile: { min_number_of_instances: 2, max_number_of_instances: 4 }
      capabilities:
        virtual_compute:
          properties:
            virtual_cpu: { num_virtual_cpu: { get_input: cores } }
            virtual_memory: { virtual_mem_size: '2 GB' }  # measured
`;

const overview = (app) => app.page.getByRole("region", { name: "Overview" });
const table = (app, name) => overview(app).getByRole("grid", { name, exact: true });
const footer = (app) => overview(app).locator(".overview-foot");
const totals = (app, column) => table(app, "Totals").locator(`[data-column="${column}"]`);
const cell = (app, row, column) =>
  table(app, "VDUs").locator(`[data-row="${row}"] > [data-column="${column}"]`);

async function openGateway(app) {
  await openExample(app, "Session gateway");
  await app.button("Overview").click();
  await expect(totals(app, "Memory")).toHaveText(["44 GB", "92 GB", "32 GB"]);
}

async function openDescriptor(app) {
  await app.paste(DESCRIPTOR);
  await app.button("Overview").click();
  await expect(totals(app, "vCPU")).toHaveText("6");
}

test("it is offered for a VNF alone, and a row leads to its node", async ({ app, page }) => {
  await expect(app.button("Overview")).toHaveCount(0);
  await openGateway(app);
  expect(await app.violations()).toEqual([]);
  await page.keyboard.press("Escape");
  await expect(app.button("Overview")).toBeFocused();
  await page.keyboard.press("Enter");

  await overview(app).getByRole("button", { name: "ha", exact: true }).click();
  await expect(cell(app, "worker", "VDU")).toHaveCount(0);
  const link = table(app, "VDUs").getByRole("button").first();
  const name = await link.textContent();
  await link.click();
  await expect(overview(app)).toHaveCount(0);
  await expect(app.inspected).toHaveText(name);
  await expect(app.activeTab).toContainText("ha.yaml");
  await expect(app.node(name).first()).toBeVisible();
});

test("an edit goes into its flavour's file, and is one step of undo", async ({ app, page }) => {
  await openGateway(app);
  await cell(app, "worker", "Memory").click();
  await page.keyboard.type("16\n");
  await expect(totals(app, "Memory")).toHaveText(["60 GB", "156 GB", "32 GB"]);
  await expect(cell(app, "worker", "Memory")).toHaveText("16 GB");
  await expect(cell(app, "worker", "Memory")).toBeFocused();
  await expect(app.activeTab).toContainText("scalable.yaml");
  await expect(app.line("virtual_memory: { virtual_mem_size: 16 GB }")).toBeVisible();

  await page.keyboard.press("ControlOrMeta+Z");
  await expect(totals(app, "Memory")).toHaveText(["44 GB", "92 GB", "32 GB"]);
  await expect(app.button("Undo")).toBeDisabled();
});

test("edits of two flavours in quick succession each find their file", async ({ app, page }) => {
  await openGateway(app);
  const vcpus = table(app, "VDUs").locator('[data-column="vCPU"]').first();
  await vcpus.click();
  await page.keyboard.type("3");
  await overview(app).getByRole("button", { name: "ha", exact: true }).click();
  await vcpus.click();
  await page.keyboard.type("1\n");
  await expect(totals(app, "vCPU")).toHaveText(["19", "43", "9"]);
  await expect(vcpus).toHaveText("1");
});

test("keys move, begin, commit and cancel", async ({ app, page }) => {
  await openGateway(app);
  await cell(app, "balancer", "VDU").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type("10");
  await page.keyboard.press("ArrowDown");
  await expect(cell(app, "worker", "vCPU")).toBeFocused();
  await page.keyboard.type("99");
  await page.keyboard.press("Escape");
  await expect(cell(app, "worker", "vCPU")).toBeFocused();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.keyboard.type("5");
  await page.keyboard.press("Tab");
  await expect(totals(app, "vCPU").first()).toHaveText("28");
  await expect(table(app, "VDUs").locator('[data-column="vCPU"]')).toHaveText(["10", "4", "5"]);
});

test("a value from an input is edited at its default, and quotes stay", async ({ app, page }) => {
  await openDescriptor(app);
  await expect(cell(app, "=cmd", "vCPU").locator(".tag")).toHaveText("input");
  await cell(app, "=cmd", "vCPU").click();
  await expect(footer(app)).toContainText("From the input cores");
  await page.keyboard.type("5");
  await cell(app, "=cmd", "Memory").click();
  await page.keyboard.type("3 GiB\n");
  expect(await app.text()).toBe(
    DESCRIPTOR.replace("default: 3", "default: 5").replace("'2 GB'", "'3 GiB'"),
  );
});

test("a problem or a refusal shows on its cell, and a total says what it lacks", async ({
  app,
  page,
}) => {
  await openDescriptor(app);
  const memory = cell(app, "=cmd", "Memory");
  await memory.click();
  await page.keyboard.type("lots\n");
  await expect(memory.getByRole("img", { name: "error" })).toBeVisible();
  await expect(footer(app).locator(".problem")).toContainText("lots");
  await expect(totals(app, "Memory")).toHaveText("not known");
  await expect(overview(app)).toContainText("lack the memory of =cmd");

  await page.keyboard.type("[1\n");
  await expect(footer(app)).toContainText("Not changed");
  await expect(memory).toHaveText("[1");
  await page.keyboard.press("Escape");
  await expect(memory).toHaveText("lots");
});

test("it stays, read-only, while the text cannot be read", async ({ app }) => {
  await openDescriptor(app);
  await app.paste(`${DESCRIPTOR}  a: [\n`);
  await expect(footer(app)).toContainText("Out of date");
  await expect(cell(app, "=cmd", "Memory")).toHaveAttribute("aria-readonly", "true");
  await app.paste(DESCRIPTOR.replace("default: 3", "default: 4"));
  await expect(totals(app, "vCPU")).toHaveText("8");
});

test("a table is copied as text and as HTML, without formulas", async ({ app, page }) => {
  await openDescriptor(app);
  await app.button("Copy the table VDUs").click();
  await expect(app.notices).toContainText("Copied the table.");
  const [text, cells] = await page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    const read = async (type) => (await item.getType(type)).text();
    const html = new DOMParser().parseFromString(await read("text/html"), "text/html");
    return [await read("text/plain"), [...html.querySelectorAll("td")].map((it) => it.textContent)];
  });
  expect(text).toBe("VDU\tvCPU\tMemory\tMin instances\tMax instances\n'=cmd\t3\t2 GB\t2\t4\n");
  expect(cells).toEqual(["'=cmd", "3", "2 GB", "2", "4"]);
});
