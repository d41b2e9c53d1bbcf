// Real templates, from the folder that TOSCOPE_SHARED names.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./app.js";

const shared = process.env.TOSCOPE_SHARED;
const read = (...path) => readFileSync(join(shared, ...path), "utf8");

test.skip(!shared, "TOSCOPE_SHARED is not set");

test("an inline relationship with no type is an edge whose location can be edited", async ({
  app,
}) => {
  const text = read("first-files", "inline-relationship.yaml");
  await app.paste(text);
  await expect(app.nodes).toHaveCount(2);
  await expect(app.page.locator("[data-edge]")).toHaveCount(1);
  await expect(app.page.locator("[data-severity=error], [data-severity=warning]")).toHaveCount(0);

  await app.selectEdge("compute", "storage");
  await expect(app.inspector.getByTitle("tosca.relationships.AttachesTo")).toBeVisible();
  await app.enter("location", "/mnt/data");
  expect(await app.text()).toBe(text.replace(/location: \S+/, "location: /mnt/data"));
});

test("every valid 1.3 case of xOpera without imports has no error and all its nodes", async ({
  app,
  page,
}) => {
  const cases = read("corpus", "cases.tsv")
    .split("\n")
    .map((line) => line.split("\t"))
    .filter(
      ([path, dialect, verdict]) =>
        path.startsWith("xopera/") && dialect === "tosca_simple_yaml_1_3" && verdict === "valid",
    )
    .map(([path, , , , nodes]) => ({ path, nodes: Number(nodes), text: read("corpus", path) }))
    .filter(({ text }) => !/^imports:/m.test(text));
  expect(cases.length).toBeGreaterThan(0);

  const found = [];
  for (const { path, text } of cases) {
    await app.paste(text);
    const errors = await page.locator("[data-severity=error]").allInnerTexts();
    const showsTypes = await app.button("Types").isVisible();
    found.push({ path, errors, nodes: showsTypes ? 0 : await app.nodes.count() });
  }
  expect(found).toEqual(cases.map(({ path, nodes }) => ({ path, errors: [], nodes })));
});
