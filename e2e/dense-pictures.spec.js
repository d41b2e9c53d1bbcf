// Pictures with many edges or many policies, and what lies over a picture.

import { mesh } from "../scripts/make-topology.mjs";
import { expect, test } from "./app.js";
import { box, choose, still } from "./diagram.js";
import { machines, topology } from "./templates.js";

const frame = (app, name) => app.node(name).locator("rect").first().boundingBox();

test("a mesh starts folded with readable names, and unfolds in place", async ({ app, page }) => {
  await app.paste(mesh(100));
  await expect(app.nodes).toHaveCount(20);
  await still(page);
  const name = await app.node("vm_6").locator(".dg-title").boundingBox();
  expect(name.height).toBeGreaterThan(12);
  const before = await frame(app, "vm_6");

  await app.node("vm_6").click();
  await app.node("service_32").click();
  await expect(app.inspected).toHaveText("service_32");
  await expect(page.locator(".dg-traced[data-source=service_32]")).toHaveCount(3);
  await expect(page.getByText("3 outgoing")).toBeVisible();
  await still(page);
  expect(await frame(app, "vm_6")).toEqual(before);

  await page.keyboard.press("Escape");
  await expect(app.nodes).toHaveCount(20);
  await app.button("Zoom in").click({ clickCount: 4 });
  await expect(app.node("service_32")).toHaveCount(1);
  await choose(app, "Display", "In bundles");
  await expect(page.locator(".dg-bundled")).toHaveCount(0);
});

test("a row of the list lights up the members of its policy", async ({ app, page }) => {
  await app.paste(
    topology(`    a: { type: Compute }
    b: { type: Compute }
    c: { type: Compute }
  groups:
    ends: { type: tosca.groups.Root, members: [a, c] }
  policies:
    - apart: { type: tosca.policies.Placement, targets: [ends] }
`),
  );
  await choose(app, "Display", "Policies");
  await expect(page.getByText("1 group and 1 policy")).toBeVisible();
  await page.locator("[data-policy=apart] .dg-title").click();
  await expect(app.inspected).toHaveText("apart");
  const lit = page.locator("[data-node].is-lit");
  await expect(lit).toHaveCount(2);
  await expect(app.node("b")).not.toHaveClass(/is-lit/);
});

test("the list of targets covers none of them, and the picture comes back", async ({
  app,
  page,
}) => {
  await app.paste(machines(24));
  const names = await app.nodes.evaluateAll((all) => all.map((it) => it.dataset.node));
  const before = await box(app, names[0]);
  await app.select(names.at(-1));
  await page.keyboard.press("c");
  await expect(page.locator(".picker li").first()).toBeVisible();
  const covered = () =>
    app.nodes.evaluateAll((all) => {
      const list = document.querySelector(".picker").getBoundingClientRect();
      const boxes = all.map((it) => it.querySelector("rect").getBoundingClientRect());
      return boxes.filter((it) => it.left < list.right && it.top < list.bottom).length;
    });
  await expect.poll(covered).toBe(0);
  await page.keyboard.press("Escape");
  await expect.poll(() => box(app, names[0])).toEqual(before);
});
