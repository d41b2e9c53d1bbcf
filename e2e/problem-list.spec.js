// The problem list with many problems: order, folding, grouping, and fixing all of a kind.

import { expect, test } from "./app.js";

const VERSION = "tosca_definitions_version: tosca_simple_yaml_1_3\n";

const types = (no) => `${VERSION}node_types:
  App:
    properties:
      debug: { type: boolean, required: false, default: ${no} } # größe 🙂
      label: { type: string, required: false }
      weight: { type: integer, required: false }
`;

/** A node for each of `properties`. */
const service = (properties) =>
  `${VERSION}imports: [types.yaml]\ntopology_template:\n  node_templates:\n${properties
    .map((it, at) => `    n${at}: { type: App, properties: { ${it} } } # node ${at}\n`)
    .join("")}`.replaceAll("\n", "\r\n");

const many = (yes) => service([...Array(12).fill(`debug: ${yes}`), "label: 5", "weight: heavy"]);
const codes = (app) => app.problems.evaluateAll((all) => all.map((it) => it.dataset.problem));

test("errors come first, repeats fold, and problems can be grouped", async ({ app, page }) => {
  await app.openFiles({ "main.yaml": many("yes"), "types.yaml": types("no") });
  await expect(app.status).toHaveText("1 error, 14 warnings");
  expect(await codes(app)).toEqual(["wrong-value-type", "nonstandard-form", "unquoted-string"]);

  await app.select("n7");
  await expect(app.problems.nth(1)).toHaveClass(/is-selected/);
  const repeats = app.button("13 like this");
  await repeats.press("Enter");
  await expect(app.problems).toHaveCount(15);
  await expect(repeats).toBeFocused();
  await repeats.press("Enter");

  const headings = page.locator(".problem-group");
  await app.button("Group by file").click();
  await expect(headings).toHaveText(["main.yaml14", "types.yaml1"]);
  expect(await app.violations()).toEqual([]);
  await headings.first().click();
  await expect(app.problems).toHaveText([/types.yaml:5/]);
  await app.button("Group by rule").click();
  await expect(headings).toHaveText([
    "wrong-value-type1",
    "nonstandard-form13",
    "unquoted-string1",
  ]);
  await app.button("Group by rule").click();
  await expect(headings).toHaveCount(0);
});

test("all of a kind are fixed across files, as one step, even by a double click", async ({
  app,
}) => {
  await app.openFiles({ "main.yaml": many("yes"), "types.yaml": types("no") });
  await app.button("Fix all of this kind").dblclick();
  await expect(app.status).toHaveText("1 error, 1 warning");
  expect(await app.text()).toBe(many("true"));
  await app.file("types.yaml").click();
  expect(await app.text()).toBe(types("false"));

  await app.button("Undo").click();
  await expect(app.status).toHaveText("1 error, 14 warnings");
  expect(await app.text()).toBe(types("no"));
  await app.file("main.yaml").click();
  expect(await app.text()).toBe(many("yes"));
});

test("guesses are applied only after a question", async ({ app, page }) => {
  const misspelt = service(["wieght: 1", "wieght: 2", "lable: a"]);
  await app.openFiles({ "main.yaml": misspelt, "types.yaml": types("false") });
  const fixAll = app.button("Fix all of this kind…").first();
  await fixAll.dblclick();
  await expect(page.getByRole("dialog")).toContainText(/3 fixes are guesses.*weight \(2 times\)/s);
  await app.button("Cancel").click();
  expect(await app.text()).toBe(misspelt);

  await fixAll.click();
  await app.button("Change all").click();
  await expect(app.status).toHaveText("No problems");
  expect(await app.text()).toBe(service(["weight: 1", "weight: 2", "label: a"]));
});
