// The inspector's fields, and how they edit the text.

import { expect, test } from "./app.js";
import { topology, VALID } from "./templates.js";

const TYPES = `node_types:
  Base:
    derived_from: tosca.nodes.Root
    properties:
      size: { type: integer, default: 3, description: How big it is., constraints: [ less_than: 10 ] }
  Thing:
    derived_from: Base
    properties:
      note: { type: string, required: false }
      secure: { type: boolean, default: false }
      colour: { type: string, required: false, constraints: [ valid_values: [ red, green ] ] }
      tags: { type: list, required: false, entry_schema: { type: string } }
`;
const thing = (...properties) =>
  `${topology("    it:\n      type: Thing\n      properties:\n        size: 5\n")}${properties.map((it) => `        ${it}\n`).join("")}${TYPES}`;

test.describe("on a type of the file's own", () => {
  test.beforeEach(async ({ app }) => {
    await app.paste(thing());
    await app.select("it");
  });

  test("inherited and unset properties are shown with all that is known", async ({ app }) => {
    for (const fact of ["integer", "default 3", "How big it is.", "10", "inherited from Base"]) {
      await expect(app.field("size")).toContainText(fact);
    }
    await expect(app.control("note")).toHaveAttribute("placeholder", "not set");
    await expect(app.field("secure")).toContainText("false (default)");
  });

  test("each kind of control sets its value, as one step of the history", async ({ app, page }) => {
    await app.enter("note", "true");
    await app.control("secure").check();
    await app.control("colour").selectOption("green");
    await app.enter("tags", "[ a, b ]");
    const set = ['note: "true"', "secure: true", "colour: green", "tags: [ a, b ]"];
    const text = async () => (await app.text()).replaceAll("'", '"');
    while (set.length > 0) {
      expect(await text()).toBe(thing(...set));
      await page.keyboard.press("ControlOrMeta+Z");
      set.pop();
    }
    await expect(app.control("secure")).not.toBeChecked();
    await expect(app.control("colour")).toHaveValue("");
    expect(await text()).toBe(thing());
  });

  test("blur commits, Escape reverts, and arrows step a number", async ({ app, page }) => {
    await app.control("size").fill("6");
    await page.keyboard.press("Escape");
    await expect(app.control("size")).toHaveValue("5");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("ArrowUp");
    await app.canvas.click({ position: { x: 8, y: 8 } });
    expect(await app.text()).toBe(thing().replace("size: 5", "size: 7"));
  });

  test("the button, an empty field and the empty choice each unset", async ({ app }) => {
    await app.paste(thing("note: x", "secure: true", "colour: red"));
    await app.button("Unset secure").click();
    await app.enter("note", "");
    await app.control("colour").selectOption("");
    expect(await app.text()).toBe(thing());
  });

  test("a value against a constraint is written, and flagged at its field", async ({ app }) => {
    await app.enter("size", "12");
    await expect(app.control("size")).toHaveAttribute("aria-invalid", "true");
    await expect(app.field("size").locator(".problem")).toContainText("10");
    await expect(app.line("size: 12")).toBeVisible();
  });

  test("a refusal is shown, and what was typed stays", async ({ app }) => {
    await app.enter("tags", "[a, b");
    await expect(app.field("tags").getByRole("alert")).toContainText("Not changed");
    await expect(app.control("tags")).toHaveValue("[a, b");
    expect(await app.text()).toBe(thing());
  });

  test("a refusal is shown even when its field has gone", async ({ app, page }) => {
    await app.control("tags").fill("[a, b");
    await app.canvas.dispatchEvent("click");
    await expect(page.getByRole("region", { name: "Notices" })).toContainText(
      "tags was not changed",
    );
  });

  test("several lines can be typed or pasted into a text", async ({ app, page }) => {
    await app.control("note").focus();
    await app.pasteHere("one\ntwo");
    await page.keyboard.press("Shift+Enter");
    await page.keyboard.type("three");
    await page.keyboard.press("Enter");
    await expect(app.line("three")).toBeVisible();
    await app.settled();
    await expect(app.control("note")).toHaveValue("one\ntwo\nthree");
    await expect(app.control("note")).toBeFocused();
  });

  test("a number can become a function call without losing focus", async ({ app }) => {
    await app.enter("size", "{ get_attribute: [ SELF, size ] }");
    await expect(app.control("size")).toHaveClass(/is-yaml/);
    await expect(app.control("size")).toBeFocused();
  });
});

test("editing an anchored value asks first", async ({ app, page }) => {
  const shared = topology(`    a: { type: DBMS, properties: { port: &port 1 } }
    b: { type: DBMS, properties: { port: *port } }
`);
  await app.paste(shared);
  await app.select("a");
  await app.enter("port", "2");
  await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
  await expect(app.control("port")).toHaveValue("1");
  expect(await app.text()).toBe(shared);

  await app.enter("port", "2");
  await page.getByRole("dialog").press("Escape");
  await expect(app.control("port")).toHaveValue("1");

  await app.enter("port", "2");
  await app.button("Change all").click();
  await expect(app.line("&port 2")).toBeVisible();
  expect(await app.text()).toBe(shared.replace("&port 1", "&port 2"));
});

test("the form is read-only while the text cannot be read, and says why", async ({ app, page }) => {
  await app.paste(VALID);
  await app.line("port: 5432").click();
  await expect(app.inspected).toHaveText("dbms");
  await page.keyboard.press("Home");
  await page.keyboard.type("[");
  await expect(app.inspector).toContainText(/read-only until the YAML can be read. Line \d+/);
  await expect(app.control("root_password")).not.toBeEditable();
  await expect(app.button("Unset root_password")).toBeHidden();
  expect(await app.text()).toBe(VALID.replace("port:", "[port:"));
});

test("undo works from the diagram and from the top bar", async ({ app, page }) => {
  await app.paste(VALID);
  await app.select("dbms");
  await app.enter("port", "1");
  await app.select("vm");
  await page.keyboard.press("ControlOrMeta+Z");
  expect(await app.text()).toBe(VALID);
  await expect(app.inspected).toHaveText("vm");
  await app.button("Redo").click();
  expect(await app.text()).toBe(VALID.replace("5432", "1"));
});
