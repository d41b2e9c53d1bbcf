// One selection across the panes.

import { expect, test } from "./app.js";
import { MISSPELT, VALID } from "./templates.js";

const highlighted = (app) => app.editor.locator(".cm-highlighted");

test("the cursor selects in the diagram and the inspector", async ({ app }) => {
  await app.paste(VALID);
  await app.line("port: 5432").click();
  await expect(app.inspected).toHaveText("dbms");
  await expect(app.node("dbms")).toHaveAttribute("aria-pressed", "true");
  await expect(highlighted(app)).toHaveCount(7);
});

test("the diagram reveals and tints the text, and a click beside it clears", async ({ app }) => {
  await app.select("data");
  await expect(highlighted(app).first()).toHaveText("data:");
  await expect(highlighted(app).last()).toBeInViewport();
  await app.canvas.click({ position: { x: 8, y: 8 } });
  await expect(app.inspector).toContainText("Nothing is selected");
  await expect(highlighted(app)).toHaveCount(0);
});

test("the inspector links to requirements, their targets and users", async ({ app }) => {
  await app.paste(VALID);
  await app.select("dbms");
  const links = app.inspector.locator(".links");
  const follow = (name) => links.getByRole("button", { name, exact: true }).click();
  await follow("monitor");
  await expect(app.node("monitor")).toHaveAttribute("aria-pressed", "true");
  await expect(app.inspected).toHaveText("monitor");
  await follow("dependency");
  await expect(app.edge("monitor", "dbms")).toHaveAttribute("aria-pressed", "true");
  await expect(highlighted(app)).toHaveText("- dependency: dbms");
});

test("a problem shows in all four places, and the list and the badge lead to it", async ({
  app,
  page,
}) => {
  await app.paste(MISSPELT);
  await expect(app.status).toHaveText("1 error");
  await expect(app.node("dbms")).toHaveAccessibleName(/1 error/);

  await app.select("vm");
  await app.node("dbms").locator(".dg-badge").click();
  await expect(app.field("root_pasword")).toContainText("has no property");
  await expect(app.problems).toHaveClass(/is-selected/);

  await app.select("vm");
  await app.problems.locator(".problem-message").click();
  await expect(app.inspected).toHaveText("dbms");
  await expect(app.editor).toBeFocused();
  await page.keyboard.type("X");
  await expect(app.line("Xroot_pasword")).toBeVisible();
});

test("a relationship's problem is a badge on its edge", async ({ app }) => {
  await app.paste(
    VALID.replace("dependency: dbms", "dependency: { node: dbms, relationship: Nothing }"),
  );
  await expect(app.edge("monitor", "dbms").locator(".dg-badge")).toHaveText("1");
});

test("the selection follows a node whose name is being typed", async ({ app, page }) => {
  await app.paste(VALID);
  await app.line("monitor:").click();
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("ing");
  await expect(app.inspected).toHaveText("monitoring");
  await expect(app.node("monitoring")).toHaveAttribute("aria-pressed", "true");
});
