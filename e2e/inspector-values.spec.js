// A fitting field for each kind of value, and the functions that can stand for one.

import { expect, test } from "./app.js";
import { act, fieldIn, first, pick, reply } from "./inspector.js";

const document = (properties, inputs = "") => `tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
${inputs}  node_templates:
    it:
      type: Thing
      properties:
${properties.map((line) => `        ${line}\n`).join("")}data_types:
  Route:
    properties:
      path: { type: string }
      port: { type: integer, required: false, constraints: [less_than: 100] }
node_types:
  Thing:
    properties:
      workers: { type: integer, default: 4, constraints: [less_than: 10] }
      memory: { type: scalar-unit.size, required: false }
      ports: { type: range, required: false }
      release: { type: version, required: false }
      since: { type: timestamp, required: false }
      password: { type: string, required: false }
      tags: { type: list, required: false, entry_schema: string }
      env: { type: map, required: false, entry_schema: string }
      routes: { type: list, required: false, entry_schema: Route }
      login: { type: Credential, required: false }
`;

async function start(app, ...parts) {
  await app.paste(document(...parts));
  await app.select("it");
}

const part = (app, property, name) => fieldIn(app.field(property), name);

test("units, ranges, versions and timestamps are set in parts or whole", async ({ app, page }) => {
  await start(app, ["memory: 2 GB  # at least"]);
  const unit = app.field("memory").getByRole("combobox");
  await unit.selectOption("MiB");
  await first(app.field("memory")).fill("512");
  await page.keyboard.press("Enter");
  await expect(app.line("memory: 512 MiB  # at least")).toBeVisible();
  await first(app.field("memory")).fill("4 GB");
  await page.keyboard.press("Enter");
  await expect(unit).toHaveValue("GB");

  await first(app.field("ports")).fill("80");
  await page.keyboard.press("Tab");
  await page.keyboard.type("90\n");
  await expect(app.line("ports: [80, 90]")).toBeVisible();
  await app.button("Make ports unbounded").click();

  await first(app.field("release")).fill("1.9");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await first(app.field("since")).fill("2024-05-31T12:00:00+02:00");
  await page.keyboard.press("Enter");
  await app.settled();
  // The calendar itself is the browser's, and out of a test's reach.
  await app
    .field("since")
    .locator(".calendar")
    .evaluate((input) => {
      input.value = "2025-01-02T03:04";
      input.dispatchEvent(new Event("change"));
    });
  await page.keyboard.press("Enter");
  expect(await app.text()).toBe(
    document([
      "memory: 4 GB  # at least",
      "ports: [80, UNBOUNDED]",
      "release: 1.10",
      "since: 2025-01-02T03:04:00+02:00",
    ]),
  );
  expect(await app.violations()).toEqual([]);
});

test("entries are added, moved, renamed and removed by keyboard", async ({ app, page }) => {
  await start(app, ["tags:", "  - one  # the first", "  - two"]);
  await app.button("Add item to tags").press("Enter");
  await expect(first(part(app, "tags", "3"))).toBeFocused();
  await page.keyboard.type("three\n");
  await app.settled();
  await page.keyboard.press("Alt+ArrowUp");
  await expect(first(part(app, "tags", "2"))).toBeFocused();
  await page.keyboard.press("Alt+ArrowUp");
  await expect(first(part(app, "tags", "1"))).toHaveValue("three");
  await app.button("Remove Item 3 of tags").press("Enter");

  await app.button("Add entry to env").press("Enter");
  await reply(app, "MODE");
  await expect(first(part(app, "env", "MODE"))).toBeFocused();
  await page.keyboard.type("on\n");
  await act(app, "MODE", "Rename…");
  await reply(app, "DEBUG");
  await expect(first(part(app, "env", "DEBUG"))).toBeFocused();
  expect(await app.text()).toBe(
    document(["tags:", "  - three", "  - one  # the first", "env:", '  DEBUG: "on"']),
  );

  await app.button("Add item to tags").press("Enter");
  await expect(first(part(app, "tags", "3"))).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(part(app, "tags", "3")).toHaveCount(0);
});

test("a nested value against a constraint is written, and flagged there", async ({ app, page }) => {
  await start(app, ["workers: 2"]);
  await app.button("Add item to routes").click();
  await app.enter("port", "443");
  await expect(app.control("port")).toHaveAttribute("aria-invalid", "true");
  await expect(app.control("port")).toBeFocused();
  await expect(app.field("path").locator(".problem")).toContainText("required");
  await expect(first(app.field("routes"))).toHaveAttribute("aria-invalid", "false");
  expect(await app.text()).toBe(document(["workers: 2", "routes:", "  - port: 443"]));
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await app.violations()).toEqual([]);
});

test("secrets are masked until shown, also as what a call comes to", async ({ app }) => {
  const inputs = "  inputs:\n    word: { type: string, default: sesame }\n";
  await start(app, ["password: { get_input: word }"], inputs);
  await app.button("Parts of login").click();
  await app.enter("token", "hunter2");
  await app.settled();
  for (const name of ["login", "token"]) {
    await expect(first(app.field(name))).toHaveAttribute("type", "password");
  }
  await expect(app.inspector).not.toContainText("sesame");
  await app.button("Show password").click();
  await expect(app.field("password").locator(".evaluated")).toHaveText("sesame");
  await app.button("Show token").click();
  await expect(app.control("token")).toHaveAttribute("type", "text");
  await app.tab("Inputs").click();
  await expect(first(app.input("word"))).not.toHaveAttribute("placeholder", /sesame/);
});

test("a value becomes an input, a call, a plain value and the default", async ({ app, page }) => {
  await start(app, ["workers: 2  # few"]);
  await act(app, "workers", "Extract to input…");
  await reply(app, "threads");
  const inputs = `  inputs:
    threads:
      type: integer
      default: 2
      constraints:
        - less_than: 10
`;
  const extracted = document(["workers: { get_input: threads }  # few"], inputs);
  expect(await app.text()).toBe(extracted);
  await page.keyboard.press("ControlOrMeta+Z");
  expect(await app.text()).toBe(document(["workers: 2  # few"]));
  await app.button("Redo").click();

  await act(app, "workers", "Use a plain value");
  await expect(app.control("workers")).toHaveValue("2");
  await act(app, "workers", "Use an input or a property…");
  await expect(app.inspector.getByRole("listbox").getByRole("option").first()).toHaveText(
    /threads/,
  );
  expect(await app.violations()).toEqual([]);
  await pick(app, "thr");
  await expect(app.control("workers")).toBeFocused();
  expect(await app.text()).toBe(extracted);

  await act(app, "workers", "Reset to default");
  await expect(app.control("workers")).toHaveAttribute("placeholder", "4 (default)");
});
