// Moving about the diagram.

import { topology as generated } from "../scripts/make-topology.mjs";
import { expect, test } from "./app.js";
import { box, drag, still } from "./diagram.js";
import { machines, VALID } from "./templates.js";

test("a hosted node is drawn inside its host", async ({ app }) => {
  await app.paste(VALID);
  const [host, hosted] = await Promise.all(
    ["vm", "dbms"].map((it) => app.node(it).locator("rect").first().boundingBox()),
  );
  expect(Math.min(hosted.x - host.x, hosted.y - host.y)).toBeGreaterThan(0);
  expect(hosted.x + hosted.width).toBeLessThan(host.x + host.width);
  expect(hosted.y + hosted.height).toBeLessThan(host.y + host.height);
});

test("a drag pans without selecting, and Fit goes back", async ({ app, page }) => {
  const [before, canvas] = [await box(app, "shop"), await app.canvas.boundingBox()];
  await drag(page, { x: canvas.x + 20, y: canvas.y + 200 }, 60, 40);
  expect(await box(app, "shop")).toEqual({ ...before, x: before.x + 60, y: before.y + 40 });
  await page.keyboard.press("Shift+ArrowRight");
  expect((await box(app, "shop")).x).toBe(before.x + 12);
  await expect(app.scene.locator("[aria-pressed=true]")).toHaveCount(0);
  await app.button("Fit").click();
  expect(await box(app, "shop")).toEqual(before);
});

test("a dragged node takes its edges along, is not written, and is tidied", async ({
  app,
  page,
}) => {
  await app.paste(VALID);
  const route = app.edge("monitor", "dbms").locator(".dg-route");
  const [before, other, path] = [
    await box(app, "monitor"),
    await box(app, "vm"),
    await route.getAttribute("d"),
  ];
  await drag(page, { x: before.x + 5, y: before.y + 5 }, -120, -30);
  expect(await box(app, "monitor")).toEqual({ ...before, x: before.x - 120, y: before.y - 30 });
  expect(await box(app, "vm")).toEqual(other);
  await expect(route).not.toHaveAttribute("d", path);

  await app.select("monitor");
  await page.keyboard.press("Alt+ArrowRight");
  expect((await box(app, "monitor")).x).toBe(before.x - 104);
  expect(await app.text()).toBe(VALID);
  await app.button("Tidy").press("Enter");
  expect(await box(app, "monitor")).toEqual(before);
  await expect(route).toHaveAttribute("d", path);
  await expect(app.button("Tidy")).toBeHidden();
});

test("a value moves nothing; a new node makes others glide around the selected one", async ({
  app,
  page,
}) => {
  await app.paste(VALID);
  await app.select("dbms");
  const places = () => Promise.all(["vm", "dbms", "monitor"].map((name) => box(app, name)));
  const before = await places();
  await app.enter("port", "65000");
  await expect(app.node("dbms").locator(".dg-subtitle")).toHaveText("DBMS · port 65000");
  expect(await places()).toEqual(before);

  await page.evaluate(() => {
    window.slid = new Set();
    addEventListener("animationstart", ({ target, animationName }) => {
      if (animationName.startsWith("slide")) slid.add(target.dataset.node);
    });
  });
  await app.line("- host: vm").click();
  await page.keyboard.press("End");
  await app.pasteHere("\n    extra: { type: DBMS, requirements: [ host: vm, dependency: dbms ] }");
  await expect(app.nodes).toHaveCount(4);
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(app.nodes).toHaveCount(3);
  await app.select("monitor");
  const selected = await box(app, "monitor");
  await app.button("Redo").click();
  await expect(app.nodes).toHaveCount(4);
  expect(await box(app, "monitor")).toEqual(selected);
  await app.select("dbms");
  const anchored = await box(app, "dbms");
  await app.button("Undo").click();
  await expect(app.nodes).toHaveCount(3);
  expect(await box(app, "dbms")).toEqual(anchored);
  expect(await page.evaluate(() => slid.size)).toBeGreaterThan(0);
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
  await app.paste(VALID);
  for (let n = 0; n < 5; n++) await app.button("Zoom in").click();
  const zoomed = await app.scene.getAttribute("transform");
  expect(zoomed).not.toBe("scale(1)");
  await app.editor.focus();
  await page.keyboard.press("ControlOrMeta+End");
  await app.pasteHere("    extra:\n      type: Compute\n\n");
  await expect(app.nodes).toHaveCount(4);
  await expect(app.scene).toHaveAttribute("transform", zoomed);

  await app.paste(machines(12));
  await still(page);
  for (const node of await app.nodes.all()) await expect(node).toBeInViewport({ ratio: 1 });
});

test("the picture stays, visibly stale, while the text cannot be read", async ({ app, page }) => {
  await app.paste(VALID);
  await page.keyboard.type("  - [");
  await expect(page.getByText("Out of date: the text cannot be read")).toBeVisible();
  await expect(app.canvas.locator("svg")).toHaveCSS("opacity", "0.5");
  await expect(app.nodes).toHaveCount(3);
  await app.paste(VALID);
  await expect(app.canvas.locator("svg")).toHaveCSS("opacity", "1");
});

test("the keyboard reaches every node and edge", async ({ app, page }) => {
  await app.paste(VALID);
  await app.button("Export the picture").focus();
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

test("a large diagram holds only what is in sight, and follows the selection and the minimap", async ({
  app,
  page,
}) => {
  await app.paste(machines(900));
  await expect(app.nodes).toHaveCount(900);
  await expect(app.scene.locator("text")).toHaveCount(0);
  const minimap = page.getByRole("img", { name: "Minimap" });
  await expect(minimap).toBeHidden();
  await page.getByTitle("Zoom to 100%").click();
  await expect.poll(() => app.nodes.count()).toBeLessThan(200);
  await app.line("vm899:").click();
  await expect(app.node("vm899").locator(".dg-title")).toBeInViewport();

  const map = await minimap.locator("svg > g").boundingBox();
  await page.mouse.click(map.x + 2, map.y + 2);
  await expect(app.node("vm0").locator(".dg-title")).toBeInViewport();
});

test("a huge topology starts collapsed, as an overview, and is searchable", async ({
  app,
  page,
}) => {
  await app.paste(generated(1600));
  await expect(page.getByText("1600 nodes")).toBeVisible();
  expect(await app.scene.locator("*").count()).toBeLessThan(500);
  await app.button("Find a node").click();
  await page.keyboard.type("store_123");
  await page.keyboard.press("Enter");
  await expect(app.node("store_123")).toBeFocused();
  await expect(app.node("store_123").locator(".dg-title")).toBeInViewport();
  await expect(app.node("data_vm_123")).toHaveAttribute("aria-expanded", "true");
  await expect(app.scene.locator("[aria-expanded=true]")).toHaveCount(2);
});
