// What the tests of the diagram do as a user does.

import { expect } from "./app.js";

/** Waits until nothing glides any more. */
export const still = (page) =>
  page.evaluate(() =>
    Promise.allSettled(
      document
        .querySelector(".scene")
        .getAnimations({ subtree: true })
        .map((it) => it.finished),
    ),
  );

/** Where a node's icon comes to rest. */
export async function box(app, name) {
  await app.settled();
  await still(app.page);
  return app.node(name).locator(".dg-tile").boundingBox();
}

export async function drag(page, { x, y }, dx, dy) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 4 });
  await page.mouse.up();
}

export const item = (page, name) => page.locator("[role^=menuitem]", { hasText: name });

export async function choose(app, menu, ...names) {
  await app.button(menu).click();
  for (const name of names) await item(app.page, new RegExp(`^${name}\\d*$`)).click();
  if (await app.page.getByRole("menu").isVisible()) await app.page.keyboard.press("Escape");
  await app.settled();
}

/** The same without the mouse. */
export async function chooseByKeys(app, menu, name) {
  await app.button(menu).press("Enter");
  const wanted = item(app.page, new RegExp(`^${name}\\d*$`));
  while (!(await wanted.evaluate((it) => it.matches(":focus"))))
    await app.page.keyboard.press("ArrowDown");
  await app.page.keyboard.press("Enter");
  if (await app.page.getByRole("menu").isVisible()) await app.page.keyboard.press("Escape");
  await app.settled();
}

/** Where in the scene the box of each node is, whatever the zoom. */
export async function places({ page }) {
  await expect(page.locator("[data-busy]")).toHaveAttribute("data-busy", "false");
  const all = await page.locator("[data-node]").evaluateAll((nodes) =>
    nodes.map((node) => {
      const { x, y } = node.querySelector("rect").getBBox();
      return [node.dataset.node, [x, y]];
    }),
  );
  return Object.fromEntries(all);
}
