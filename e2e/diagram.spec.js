// Moving about the diagram.

import { expect, test } from "./app.js";
import { machines, SOUND } from "./templates.js";

const box = (app, name) => app.node(name).locator(".dg-tile").boundingBox();

test("a guest is drawn inside its host", async ({ app }) => {
  await app.paste(SOUND);
  const [host, guest] = await Promise.all(
    ["vm", "dbms"].map((it) => app.node(it).locator("rect").first().boundingBox()),
  );
  expect(Math.min(guest.x - host.x, guest.y - host.y)).toBeGreaterThan(0);
  expect(guest.x + guest.width).toBeLessThan(host.x + host.width);
  expect(guest.y + guest.height).toBeLessThan(host.y + host.height);
});

test("a drag pans without selecting, and Fit goes back", async ({ app, page }) => {
  const before = await box(app, "shop");
  await page.mouse.move(before.x + 5, before.y + 5);
  await page.mouse.down();
  await page.mouse.move(before.x + 65, before.y + 45, { steps: 4 });
  await page.mouse.up();
  const after = await box(app, "shop");
  expect(after.x - before.x).toBeCloseTo(60, 0);
  expect(after.y - before.y).toBeCloseTo(40, 0);
  await expect(app.node("shop")).toHaveAttribute("aria-pressed", "false");
  await app.button("Fit").click();
  expect(await box(app, "shop")).toEqual(before);
});

test("the wheel zooms at the pointer", async ({ app, page }) => {
  const before = await box(app, "data");
  await page.mouse.move(before.x, before.y);
  await page.mouse.wheel(0, -200);
  await expect.poll(async () => (await box(app, "data")).width).toBeGreaterThan(before.width * 1.2);
  const after = await box(app, "data");
  expect(Math.hypot(after.x - before.x, after.y - before.y)).toBeLessThan(2);
});

test("two fingers pinch", async ({ app, page, context }) => {
  const before = await box(app, "shop");
  const session = await context.newCDPSession(page);
  const touch = (type, spread) => {
    const touchPoints = [-1, 1].map((side, id) => ({ id, x: 780 + side * spread, y: 400 }));
    return session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: spread ? touchPoints : [],
    });
  };
  await touch("touchStart", 40);
  await touch("touchMove", 80);
  await touch("touchEnd");
  await expect.poll(async () => (await box(app, "shop")).width / before.width).toBeCloseTo(2, 1);
});

test("pan and zoom survive edits, and another template is fitted", async ({ app, page }) => {
  await app.paste(SOUND);
  for (let n = 0; n < 5; n++) await app.button("Zoom in").click();
  const zoomed = await app.scene.getAttribute("transform");
  await app.editor.focus();
  await page.keyboard.press("ControlOrMeta+End");
  await app.pasteHere("    extra:\n      type: Compute\n\n");
  await expect(app.nodes).toHaveCount(4);
  await expect(app.scene).toHaveAttribute("transform", zoomed);

  await app.paste(machines(12));
  for (const node of await app.nodes.all()) await expect(node).toBeInViewport({ ratio: 1 });
});

test("the picture stays, visibly stale, while the text cannot be read", async ({ app, page }) => {
  await app.paste(SOUND);
  await page.keyboard.type("  - [");
  await expect(page.getByText("Out of date: the text cannot be read")).toBeVisible();
  await expect(app.canvas.locator("svg")).toHaveCSS("opacity", "0.5");
  await expect(app.nodes).toHaveCount(3);
  await app.paste(SOUND);
  await expect(app.canvas.locator("svg")).toHaveCSS("opacity", "1");
});

test("the keyboard reaches every node and edge", async ({ app, page }) => {
  await app.paste(SOUND);
  await page.getByRole("separator", { name: "diagram" }).focus();
  await page.keyboard.press("Tab");
  await expect(app.scene.locator(":focus")).toHaveCount(1);

  await app.select("vm");
  await page.keyboard.press("ArrowDown");
  await expect(app.node("dbms")).toBeFocused();
  await expect(app.inspected).toHaveText("dbms");

  const reached = new Set();
  for (let n = 0; n < 4; n++) {
    await page.keyboard.press("PageDown");
    reached.add(await app.scene.locator(":focus[aria-pressed=true]").getAttribute("aria-label"));
  }
  expect(reached.size).toBe(4);
  await page.keyboard.press("Escape");
  await expect(app.inspector).toContainText("Nothing is selected");
});

test("a large diagram holds only what is in sight, and follows the selection", async ({
  app,
  page,
}) => {
  await app.paste(machines(900));
  await expect(app.nodes).toHaveCount(900);
  await expect(app.scene.locator("text")).toHaveCount(0);
  await page.getByTitle("Zoom to 100%").click();
  await expect.poll(() => app.nodes.count()).toBeLessThan(200);
  await app.line("vm899:").click();
  await expect(app.node("vm899").locator(".dg-title")).toBeInViewport();
});
