// Requirements that name no node, and the order that follows from the relationships.

import { expect, test } from "./app.js";
import { topology } from "./templates.js";

const machine = (name, cpus) => `    ${name}:
      type: Compute
      capabilities:
        host: { properties: { num_cpus: ${cpus} } }
`;

const MATCHING = topology(`${machine("small", 1)}${machine("large", 8)}    dbms:
      type: DBMS
      requirements:
        - host:
            node: tosca.nodes.Compute
            node_filter:
              capabilities:
                - host:
                    properties:
                      - num_cpus: { greater_or_equal: 4 }
      interfaces:
        Standard:
          operations:
            start: start.sh
            create: install.sh
    monitor:
      type: tosca.nodes.Root
      requirements:
        - dependency: tosca.nodes.DBMS
        - dependency: tosca.nodes.Compute
    orders:
      type: Database
      properties: { name: orders }
`);

const list = (app, name) => app.inspector.getByRole("list", { name }).getByRole("listitem");
const dashes = (edge) =>
  edge.locator(".dg-route").evaluate((route) => getComputedStyle(route).strokeDasharray);

test.beforeEach(({ app }) => app.paste(MATCHING));

test("explicit, matched and open edges differ by more than colour", async ({ app, page }) => {
  const matched = await dashes(app.edge("monitor", "dbms"));
  const open = await dashes(page.locator("[data-edge]:not([data-target])"));
  await app.paste(MATCHING.replace("dependency: tosca.nodes.DBMS", "dependency: dbms"));
  const explicit = await dashes(app.edge("monitor", "dbms"));
  expect(new Set([explicit, matched, open]).size).toBe(3);
});

test("a placeholder is no node, and leads to the candidates", async ({ app, page }) => {
  await expect(app.nodes).toHaveCount(5);
  await expect(page.getByRole("region", { name: "Diagram" })).toContainText("5 nodes");
  await page.locator("[data-placeholder]").click();
  await expect(app.tab("Relationship")).toHaveAttribute("aria-selected", "true");
  await expect(page.locator("[data-matching=open]")).toContainText("Compute");
  await expect(list(app, "Candidates")).toHaveText(["small", "large"]);
  expect(await app.violations()).toEqual([]);
  await app.button("large").click();
  await expect(app.inspected).toHaveText("large");
});

test("a matched host says why the other machine fails", async ({ app, page }) => {
  await expect(app.node("dbms")).toHaveAccessibleName(/Host matched/);
  await app.select("dbms");
  await app.button("host").click();
  await expect(page.locator("[data-matching=matched]")).toBeVisible();
  await expect(list(app, "Candidates")).toHaveText(["large"]);
  await expect(list(app, "Near misses")).toHaveText([/small.*num_cpus/]);
  expect(await app.violations()).toEqual([]);
});

test("a mandatory requirement with no assignment is a mark on its node", async ({ app }) => {
  await expect(app.node("orders").locator(".dg-mark title")).toHaveText(/not assigned: host/);
  await expect(app.node("dbms").locator(".dg-mark")).toHaveCount(0);
  await app.select("orders");
  await expect(app.inspector.locator(".links li", { hasText: "host" })).toContainText("required");
});

test("an abstract node says whether anything can substitute it", async ({ app }) => {
  await app.paste(topology("    vm: { type: Compute, directives: [substitute] }\n"));
  await app.select("vm");
  await expect(app.inspector).toContainText("No template at hand can stand in for it");
});

test("all that depends on a node is listed and marked", async ({ app, page }) => {
  await app.select("large");
  await expect(list(app, "Dependents")).toHaveText(["dbms", "monitor"]);
  await expect(page.locator(".is-dependent .dg-title")).toHaveText(["dbms", "monitor"]);
  await page.keyboard.press("Escape");
  await expect(page.locator(".is-dependent")).toHaveCount(0);
});

test("the order lists waves, with each node's operations as they run", async ({ app, page }) => {
  const wave = (number) => page.locator(`[data-wave="${number}"]`);
  const operations = [/create.*install.sh/, /start.*start.sh/];
  await app.tab("Order").click();
  await expect(wave(1).getByRole("button")).toHaveText(["small", "large", "orders"]);
  await expect(wave(2).locator(".operations li")).toHaveText(operations);
  await expect(wave(3).getByRole("button")).toHaveText(["monitor"]);
  await wave(2).getByRole("button").click();
  await expect(app.node("dbms")).toHaveAttribute("aria-pressed", "true");
  await app.tab("Node").click();
  await expect(app.inspector).toContainText("In wave 2");
  await expect(app.inspector.locator(".operations li")).toHaveText(operations);
});
