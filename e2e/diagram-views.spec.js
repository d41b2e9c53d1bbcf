// Shaping the topology, and the other views. Most tests use the first visit's example.

import { expect, test } from "./app.js";
import { box, choose, chooseByKeys, places } from "./diagram.js";

const names = (app) => app.nodes.evaluateAll((all) => all.map((it) => it.dataset.node).sort());

for (const [way, pick] of Object.entries({ mouse: choose, keyboard: chooseByKeys })) {
  test(`the Display menu shapes the topology, by ${way}`, async ({ app, page }) => {
    const text = await app.text();
    await pick(app, "Display", "Flat, as arrows");
    await expect(app.edge("orders", "postgres")).toHaveClass(/dg-hosting/);
    await pick(app, "Display", "Left to right");
    expect((await box(app, "postgres")).x).toBeGreaterThan((await box(app, "orders")).x + 50);

    await pick(app, "Display", "ConnectsTo");
    await expect(app.edge("shop", "orders")).toHaveCount(0);
    await expect(page.getByText("1 relationship hidden")).toBeVisible();
    await app.button("Show all").press("Enter");
    await expect(app.edge("shop", "orders")).toHaveCount(1);

    await pick(app, "Display", "Collapse all");
    expect(await names(app)).toEqual(["balancer", "data", "db_vm", "web_vm"]);
    await expect(app.edge("web_vm", "db_vm")).toHaveCount(1);
    await pick(app, "Display", "Legend");
    await expect(page.getByRole("group", { name: "Legend" })).toContainText("Load balancer");
    expect(await app.text()).toBe(text);
  });

  test(`types, the order and a workflow are views, by ${way}`, async ({ app, page }) => {
    await pick(app, "Topology", "Types");
    await expect(app.edge("acme.nodes.Shop", "tosca.nodes.WebApplication")).toHaveClass(
      /derivation/,
    );
    await (way === "mouse"
      ? app.node("acme.nodes.Shop").click()
      : app.node("acme.nodes.Shop").press("Enter"));
    await expect(app.inspector).toContainText(/context_root.*WebApplication/s);
    expect(await app.violations()).toEqual([]);

    await pick(app, "Types", "Deployment order");
    await expect(page.locator("[data-wave]")).toHaveCount(6);
    await expect(app.nodes).toHaveCount(8);

    await pick(app, "Deployment order", "Workflow upgrade");
    await expect(app.edge("migrate", "open")).toHaveClass(/dg-success/);
    await expect(app.edge("migrate", "roll_back")).toHaveClass(/dg-failure/);
    await app.select("roll_back");
    expect(await app.violations()).toEqual([]);
  });
}

test("a host collapses where it stands, and takes over the selection of its hosted nodes", async ({
  app,
  page,
}) => {
  const host = app.node("db_vm");
  const before = await box(app, "db_vm");
  await host.locator("[data-action=collapse]").click();
  await expect(app.node("orders")).toHaveCount(0);
  await expect(host.locator(".dg-subtitle")).toContainText("2 inside");
  await expect(app.edge("shop", "db_vm")).toHaveCount(1);
  expect(await box(app, "db_vm")).toEqual(before);

  await app.line("name: orders").first().click();
  await expect(app.inspected).toHaveText("orders");
  await expect(host).toHaveAttribute("aria-pressed", "true");
  await host.press("Space");
  await expect(app.node("orders")).toHaveAttribute("aria-pressed", "true");
  await box(app, "db_vm");
  await host.locator(".dg-tile").dblclick();
  await expect(host).toHaveAttribute("aria-expanded", "false");
  await page.keyboard.press("Enter");
  await expect(host).toHaveAttribute("aria-expanded", "true");
});

test("focus shows a node's neighbours until it is left", async ({ app, page }) => {
  await app.select("balancer");
  await app.button("Focus on the neighbours").click();
  await expect.poll(() => names(app)).toEqual(["balancer", "nginx", "shop", "web_vm"]);
  await app.button("Show all").click();
  await expect(app.nodes).toHaveCount(8);

  await box(app, "data");
  await app.select("data");
  await page.keyboard.press("f");
  await expect.poll(() => names(app)).toEqual(["data", "db_vm"]);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await expect(app.nodes).toHaveCount(8);
});

test("a node is found by its name, its type or a value", async ({ app, page }) => {
  const [field, options] = [
    page.getByRole("combobox", { name: "Find" }),
    page.getByRole("listbox", { name: "Matches" }).getByRole("option"),
  ];
  await app.button("Find a node").click();
  await field.fill("compute");
  await expect(options).toHaveText([/^web_vm/, /^db_vm/]);
  await expect(page.locator(".is-lit")).toHaveCount(2);
  expect(await app.violations()).toEqual([]);
  await options.last().click();
  await expect(app.node("db_vm")).toBeFocused();
  await expect(page.locator(".is-dim")).toHaveCount(0);

  await page.keyboard.press("/");
  await field.fill("200 gb");
  await expect(options).toHaveText(["datasize: 200 GB"]);
  await field.fill("_vm");
  await expect(options).toHaveCount(2);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(app.inspected).toHaveText("web_vm");

  await page.keyboard.press("/");
  await field.fill("nothing of the kind");
  await expect(page.getByText("No match")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(app.node("web_vm")).toBeFocused();
});

test("groups and policies are switched on, selected and inspected, and move nothing", async ({
  app,
  page,
}) => {
  const [group, policy] = [
    page.locator("[data-group=web_tier]"),
    page.locator("[data-policy=busy_hours]"),
  ];
  const before = await places(app);
  await expect(group).toHaveCount(0);
  await choose(app, "Display", "Groups", "Policies");
  expect(await places(app)).toEqual(before);
  await group.locator(".dg-name").click();
  await expect(app.inspected).toHaveText("web_tier");
  await page.keyboard.press("PageDown");
  await expect(policy).toBeFocused();
  await expect(app.control("max_instances")).toHaveValue("6");
  expect(await app.violations()).toEqual([]);

  await chooseByKeys(app, "Display", "Policies");
  await chooseByKeys(app, "Display", "Groups");
  await expect(group).toHaveCount(0);
  await expect(policy).toHaveAttribute("aria-pressed", "true");
});

test("an abstract node is entered and left", async ({ app, page }) => {
  await app.button("Examples").click();
  await page.getByRole("menuitem", { name: "Lending library" }).click();
  const [enter, trail] = [
    app.node("search").locator("[data-action=enter]"),
    page.getByRole("navigation", { name: "Substitution" }),
  ];
  await expect(enter).toBeVisible();
  const outer = await names(app);
  await enter.click();
  await expect(trail.getByRole("listitem")).toHaveText(["service.yaml", "search"]);
  await expect.poll(() => names(app)).not.toEqual(outer);
  await expect(app.editor).toContainText("substitution_mappings:");
  await trail.getByRole("button").click();
  await expect(app.node("search")).toBeFocused();
  await expect(trail).toBeHidden();

  await page.keyboard.press("Enter");
  await expect.poll(() => names(app)).not.toEqual(outer);
  await page.keyboard.press("Escape");
  await expect.poll(() => names(app)).toEqual(outer);
});
