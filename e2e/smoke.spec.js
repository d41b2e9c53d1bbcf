// Paste a template, see its graph, see its mistakes, edit a property.

import { expect, test } from "./app.js";
import { MISSPELT, VALID, VERSION_2 } from "./templates.js";

const spellings = {
  "with LF": (text) => text,
  "with CRLF and emoji": (text) =>
    text
      .replace("Ours alone.", "Ours 👩‍💻 alone 🎉 日本")
      .replace("hunter2", "🔑🔑")
      .replaceAll("\n", "\r\n"),
};

for (const [name, spelt] of Object.entries(spellings)) {
  test(`paste, fix, edit and undo, ${name}`, async ({ app, page }) => {
    await app.paste(spelt(MISSPELT));
    await expect(app.nodes).toHaveCount(3);
    await expect(app.edge("monitor", "dbms")).toBeVisible();
    await expect(app.problems).toHaveCount(1);
    const problem = page.locator('[data-problem="unknown-property"][data-severity="error"]');
    await expect(problem).toContainText("11:9");
    await expect(page.locator(".cm-lintRange-error")).toHaveText("root_pasword");

    await problem.getByRole("button", { name: /root_password$/ }).click();
    await expect(app.status).toHaveText("No problems");
    expect(await app.text()).toBe(spelt(VALID));

    await app.select("dbms");
    await app.enter("port", "15432");
    expect(await app.text()).toBe(spelt(VALID.replace("5432", "15432")));

    await page.keyboard.press("ControlOrMeta+Z");
    await expect(app.control("port")).toHaveValue("5432");
    expect(await app.text()).toBe(spelt(VALID));
  });
}

test("a TOSCA 2.0 template is drawn, checked and edited", async ({ app }) => {
  await app.paste(VERSION_2);
  await expect(app.status).toHaveText("No problems");
  await expect(app.nodes).toHaveCount(2);
  await expect(app.edge("web", "cache")).toHaveCount(1);
  await expect(app.node("web").locator(".dg-subtitle")).toHaveText("3 × Service · port 8080");
  await app.select("web");
  await app.enter("port", "80");
  expect(await app.text()).toBe(VERSION_2.replace("8080", "80"));
  await expect(app.field("port").locator(".problem")).toContainText("1024");
});

test("a problem explains its rule on request", async ({ app }) => {
  await app.paste(MISSPELT);
  const rule = app.problems.getByRole("button", { name: "unknown-property" });
  await rule.press("Enter");
  await expect(rule).toHaveAttribute("aria-expanded", "true");
  await expect(app.problems).toContainText(/Unknown property.*does not define it.*TOSCA 1.3/s);
  expect(await app.violations()).toEqual([]);
  await rule.press("Enter");
  await expect(app.problems).not.toContainText("does not define it");
});

test("the first visit shows a sound example, and so is every other", async ({ app, page }) => {
  await expect(app.node("shop")).toBeVisible();
  for (const [title, node] of [
    ["Sensor pipeline", "broker"],
    ["Render farm", "renderer"],
    ["Single server", "web"],
    ["Lending library", "search"],
    ["Branch firewall", "firewall"],
    ["Photo archive", "gallery"],
    ["Messaging types"],
    ["Web shop", "shop"],
  ]) {
    await app.button("Examples").click();
    await page.getByRole("menuitem", { name: title }).click();
    await expect(app.button(title)).toBeVisible();
    await app.settled();
    if (node) await expect(app.node(node)).toBeInViewport();
    await expect(app.status).toHaveText("No problems");
  }
});

const notTemplates = {
  "empty text": "",
  prose: "Dear team,\n\nthe servers are down again. Could somebody have a look?\n",
  JSON: '{"name": "shop", "version": "1.0.0", "scripts": {"test": "true"}}',
  "a Kubernetes manifest":
    "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  containers: []\n",
  "half-typed YAML": VALID.replace("- host: vm", "- host: { node: "),
};

for (const [name, text] of Object.entries(notTemplates)) {
  test(`${name} gives one message and leaves the app working`, async ({ app, page }) => {
    await app.paste(text);
    await expect(app.problems).toHaveCount(1);
    await expect(page.locator(".diagram .empty p, .stale-banner")).toHaveText(
      /Paste a TOSCA|cannot be read/,
    );

    await app.paste(VALID);
    await expect(app.nodes).toHaveCount(3);
    await expect(app.status).toHaveText("No problems");
  });
}

test("markup in a template stays text", async ({ app, page }) => {
  const name = "<img src=x onerror=alert(1)>";
  await app.paste(
    `${VALID}    "${name}":\n      type: Compute\n      description: <b>bold</b>\n      "${name}": 1\n`,
  );
  await app.select(name);
  await expect(app.inspector).toContainText("<b>bold</b>");
  await expect(app.problems).toContainText(name);
  await page.locator(".cm-lintRange-error").first().hover();
  await expect(page.locator(".problem-card")).toContainText(name);
  await expect(page.locator("img[onerror], b")).toHaveCount(0);
});

test("the page links to the notices of what it contains", async ({ app, page }) => {
  await page.keyboard.press("?");
  const link = await page.getByRole("link", { name: "Third-party notices" }).getAttribute("href");
  const notices = await (await page.request.get(new URL(link, app.url).href)).text();
  for (const part of ["granit-parser", "MIT License", "leptos", "@codemirror/view"]) {
    expect(notices).toContain(part);
  }
});
