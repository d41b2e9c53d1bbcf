// The panes, the themes and access.

import { expect, test } from "./app.js";
import { MISSPELT } from "./templates.js";

const pane = (page, name) => page.getByRole("region", { name, exact: true });
const width = async (page, name) => (await pane(page, name).boundingBox()).width;

test("panes are resized by pointer and by key", async ({ app, page }) => {
  const edge = page.getByRole("separator", { name: "diagram" });
  await page.mouse.move((await edge.boundingBox()).x, 400);
  await page.mouse.down();
  await page.mouse.move(700, 400, { steps: 3 });
  await page.mouse.up();
  expect(await width(page, "Text")).toBeCloseTo(700, -1);
  await edge.press("ArrowLeft");
  expect(await width(page, "Text")).toBeLessThan(690);
  await expect(app.node("data")).toBeInViewport({ ratio: 1 });
});

test("any pane but the last can be hidden, and a problem brings back the text", async ({
  app,
  page,
}) => {
  await app.paste(MISSPELT);
  await app.button("Text pane").click();
  await app.button("Inspector pane").click();
  expect(await width(page, "Diagram")).toBe(1440);
  await expect(app.button("Diagram pane")).toBeDisabled();
  await expect(page.getByRole("banner").locator(".problem-badge")).toHaveText("1");
  await app.node("dbms").locator(".dg-badge").click();
  await expect(app.line("root_pasword")).toBeInViewport();
});

test("the theme follows the system until it is switched", async ({ app, page }) => {
  const expectBackground = (colour) =>
    expect(page.locator(".toscope")).toHaveCSS("background-color", colour);
  await expectBackground("rgb(255, 255, 255)");
  await page.emulateMedia({ colorScheme: "dark" });
  await expectBackground("rgb(17, 24, 39)");
  await app.button("Switch to the light theme").click();
  await page.reload();
  await expectBackground("rgb(255, 255, 255)");
});

test("? lists the keys, except while typing", async ({ app, page }) => {
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keys" })).toContainText("Undo");
  await page.keyboard.press("Escape");
  await app.editor.press("?");
  await expect(app.line("?tosca_definitions_version")).toBeVisible();
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("a menu works from the keyboard", async ({ app, page }) => {
  await app.button("Examples").press("Enter");
  await expect(page.getByRole("menuitem").first()).toBeFocused();
  await page.keyboard.press("ArrowUp");
  await expect(page.getByRole("menuitem").last()).toBeFocused();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(app.node("server")).toBeVisible();
  await expect(app.button("Examples")).toBeFocused();
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await app.select("shop");
    await app.button("Examples").click();
    expect(await app.violations()).toEqual([]);
    await app.paste(MISSPELT);
    await app.select("dbms");
    expect(await app.violations()).toEqual([]);
    await page.keyboard.press("?");
    expect(await app.violations()).toEqual([]);
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("the panes are tabs with one selection", async ({ app, page }) => {
    const tab = (name) => page.getByRole("tab", { name }).tap();
    await expect(app.editor).toBeHidden();
    await app.node("data").tap();
    await tab("Inspector");
    await app.enter("name", "vault");
    expect(await app.violations()).toEqual([]);
    await tab("Text");
    await expect(app.line("name: vault")).toBeInViewport();
    expect(await page.locator(".toscope").evaluate((root) => root.scrollWidth)).toBe(360);
  });
});
