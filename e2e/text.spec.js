// The editor, and that nothing in the text changes except by the user.

import { expect, test } from "./app.js";
import { MISSPELT, machines, VALID } from "./templates.js";

const CRLF = VALID.replaceAll("\n", "\r\n");
const MIXED = `\ufeff${CRLF.replace("alone.\r\n", "alone. 🙂\n").replace("Compute\r\n", "Compute\r")}`;

test("a byte order mark and mixed line ends survive an edit", async ({ app }) => {
  await app.openFile("mixed.yaml", MIXED);
  await app.select("dbms");
  await app.enter("port", "1");
  expect(await app.download()).toEqual({ name: "mixed.yaml", text: MIXED.replace("5432", "1") });
});

test("undo and redo bring back the line ends of what was deleted or pasted over", async ({
  app,
  page,
}) => {
  await app.openFile("mixed.yaml", MIXED);
  await app.line("Ours alone").click();
  await page.keyboard.press("End");
  await page.keyboard.press("Delete");
  expect(await app.text()).toBe(MIXED.replace("🙂\n", "🙂"));
  await page.keyboard.press("ControlOrMeta+Z");
  expect(await app.text()).toBe(MIXED);

  await app.paste(VALID);
  expect(await app.text()).toBe(VALID);
  await page.keyboard.press("ControlOrMeta+Z");
  expect(await app.text()).toBe(MIXED);
  await page.keyboard.press("ControlOrMeta+Shift+Z");
  expect(await app.text()).toBe(VALID);
});

test("new lines take the file's line end, whether typed, pasted or set", async ({ app, page }) => {
  await app.paste(CRLF);
  await app.pasteHere("# one\n# two");
  await page.keyboard.press("Enter");
  await app.select("vm");
  await app.enter("num_cpus", "2");
  const capabilities =
    "      capabilities:\n        host:\n          properties:\n            num_cpus: 2\n";
  const expected = `${VALID.replace("Compute\n", `Compute\n${capabilities}`)}# one\n# two\n`;
  expect(await app.text()).toBe(expected.replaceAll("\n", "\r\n"));
});

test("copying all of the text, by key or by button, gives it exactly", async ({ app, page }) => {
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await app.openFile("crlf.yaml", CRLF);
  await app.line("Ours alone").click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.press("ControlOrMeta+C");
  await expect.poll(clipboard).toBe(CRLF);

  await page.keyboard.type("x");
  await app.button("Copy").click();
  await expect.poll(clipboard).toBe("x");
});

test("a problem has a gutter mark, and a hover card with its hint and fix", async ({
  app,
  page,
}) => {
  await app.paste(MISSPELT);
  await expect(page.locator(".cm-lint-marker-error")).toHaveCount(1);
  await page.locator(".cm-lintRange-error").hover();
  const card = page.locator(".problem-card");
  await expect(card).toContainText("did you mean root_password?");
  await card.getByRole("button").click();
  expect(await app.text()).toBe(VALID);
});

test("keys, numbers and comments are highlighted", async ({ app }) => {
  await app.paste(VALID);
  await expect(app.line("5432").locator("[class^=tok-]")).toHaveText([
    "port",
    ":",
    "5432",
    "# see the firewall",
  ]);
});

test("several lines that are typed at once change nothing else in a long text", async ({
  app,
  page,
}) => {
  const long = machines(300);
  await app.openFile("long.yaml", long);
  await expect(app.line("vm1:")).toBeVisible();
  await app.editor.press("ControlOrMeta+End");
  await page.keyboard.insertText("\n    last:\n      type: Compute");
  expect(await app.text()).toBe(`${long}\n    last:\n      type: Compute`);
});
