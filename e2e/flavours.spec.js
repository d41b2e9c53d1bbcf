// Substitutes that are drawn in place: choosing among them, and editing the nodes inside.

import { box, choose, drag, places } from "./diagram.js";
import { Builder } from "./diagram-editing.js";
import { expect, test } from "./embedding.js";
import { VERSION } from "./files-templates.js";
import { zip } from "./files-zip.js";
import {
  downloadedTexts,
  expectFlavour,
  flavourTab,
  LARGE,
  label,
  openPackage,
  PACKAGE,
  SMALL,
} from "./flavours.js";

test("a package opens on its VDUs, and choosing a flavour changes no file", async ({
  app,
  page,
}) => {
  await openPackage(app);
  await expect(app.button("Network")).toBeVisible();
  await expectFlavour(page, "small");
  await expect(app.node("back")).toBeVisible();
  await expect(page.locator("[data-severity=error]")).toHaveCount(0);
  expect(await app.violations()).toEqual([]);

  await flavourTab(page, "large").click();
  await expect(app.node("archive")).toBeVisible();
  await expect(app.node("back")).toHaveCount(0);
  await page.reload();
  await expectFlavour(page, "large");

  await app.canvas.press("t");
  await expectFlavour(page, "small");
  await app.button("Flavour").press("Enter");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expectFlavour(page, "large");
  expect(await downloadedTexts(app)).toEqual(PACKAGE);

  await app.node("relay").locator("[data-action=enter]").click();
  await expect(app.activeTab).toContainText("large.yaml");
  await page.getByRole("navigation", { name: "Substitution" }).getByRole("button").click();
  await expect(app.node("relay")).toBeFocused();
  await expectFlavour(page, "large");
});

test("Find, a tab and the cursor each lead into a flavour", async ({ app, page }) => {
  await openPackage(app);
  await app.canvas.press("/");
  await page.keyboard.type("archive");
  await expect(page.getByRole("option")).toHaveText([/archive.*in large/]);
  await page.keyboard.press("Enter");
  await expect(app.node("archive")).toBeFocused();
  await expect(app.inspected).toHaveText("archive");
  await expect(app.activeTab).toContainText("large.yaml");

  await app.file(SMALL).click();
  await expectFlavour(page, "small");
  await app.line("name: back").click();
  await expect(app.node("back")).toHaveAttribute("aria-pressed", "true");
  await expect(app.inspected).toHaveText("back");

  await flavourTab(page, "large").click();
  await expect(app.activeTab).toContainText("large.yaml");
  await expectFlavour(page, "large");
});

for (const view of ["Network", "Topology"])
  test(`edits of a node inside go to its file, in the view ${view}`, async ({ app, page }) => {
    await openPackage(app);
    await choose(app, "Network", view);
    const before = await box(app, "front");
    await app.select("front");
    await expect(app.activeTab).toContainText("small.yaml");
    await expect(app.editor.locator(".cm-highlighted").first()).toContainText("front:");
    await app.enter("description", "The first.");
    expect(await box(app, "front")).toEqual(before);

    await app.node("front").press("F2");
    await page.getByRole("textbox", { name: "New name of front" }).fill("edge");
    await page.keyboard.press("Enter");
    await expect(app.node("edge")).toBeFocused();
    await label(app, "relay").click();
    await expect(app.activeTab).toContainText("top.yaml");
    // The key comes before the turn to the other file is over.
    await app.node("back").locator(".dg-tile").click();
    await page.keyboard.press("Delete");
    await expect(app.node("back")).toHaveCount(0);
    const edited = PACKAGE[SMALL]
      .replace("A machine.", "The first.")
      .replace(/ {4}back:\n( {6}.*\n)+/, "")
      .replace("front:", "edge:")
      .replace("binding: front", "binding: edge");
    expect(await downloadedTexts(app)).toEqual({ ...PACKAGE, [SMALL]: edited });

    for (let step = 0; step < 3; step++) await app.button("Undo").click();
    expect(await downloadedTexts(app)).toEqual(PACKAGE);
    await expect(app.node("relay")).toBeVisible();
  });

test("a problem inside shows as a badge, and leads to its field", async ({ app, page }) => {
  const wrong = PACKAGE[LARGE].replace("name: archive", "name: [archive]");
  await openPackage(app, { ...PACKAGE, [LARGE]: wrong });
  const errors = page.locator("[data-problem][data-severity=error]");
  await errors.click();
  await expectFlavour(page, "large");
  await expect(app.node("archive").locator(".dg-badge")).toBeVisible();
  await expect(app.inspected).toHaveText("archive");
  await expect(app.field("name")).toHaveClass(/has-problem/);
  await expect(errors).toHaveCount(1);
});

const PLAIN = {
  "service.yaml": `${VERSION}imports: [types.yaml, inner.yaml]
topology_template:
  node_templates:
    left: { type: Part }
    right: { type: Part }
`,
  "types.yaml": `${VERSION}node_types:\n  Part: { derived_from: tosca.nodes.Root }\n`,
  "inner.yaml": `${VERSION}imports: [types.yaml]
topology_template:
  substitution_mappings: { node_type: Part }
  node_templates:
    one: { type: Compute }
    two: { type: Compute }
`,
};

test("a substitute that is drawn twice is edited through either copy", async ({ app, page }) => {
  await app.openFiles(PLAIN);
  const builder = new Builder(app);
  const inside = (outer, name) => page.locator(`[data-key="${outer} › ${name}"]`);
  await inside("right", "one").locator(".dg-tile").click();
  await builder.drag(builder.padButton("Connect"), inside("right", "two").locator(".dg-tile"));
  await expect(app.edge("one", "two")).toHaveCount(2);
  await expect(inside("right", "one")).toBeFocused();

  await app.button("Fit").click();
  await app.select("left");
  await builder.padButton("Add a node inside it").click();
  await expect(builder.picker).toContainText("Add a node to inner.yaml");
  await builder.option("Compute").click();
  await builder.dialog.getByRole("button", { name: "Add" }).click();
  await expect(app.node("compute")).toHaveCount(2);
  expect(await app.text()).toContain("    compute: { type: Compute }\n");
});

test("a box inside is arranged, and that is undone, without leaving its file", async ({
  app,
  page,
}) => {
  await app.openFiles({
    ...PLAIN,
    "service.yaml": PLAIN["service.yaml"].replace(/.*right.*\n/, ""),
  });
  const before = await places(app);
  const { x, y } = await box(app, "two");
  await drag(page, { x: x + 8, y: y + 8 }, 60, 120);
  await expect.poll(async () => (await places(app)).two).not.toEqual(before.two);
  await expect(app.activeTab).toContainText("inner.yaml");
  await app.button("Undo").click();
  await expect.poll(() => places(app)).toEqual(before);
});

test("the element shows the topology that it is given, and readers can switch", async ({
  host,
  page,
}) => {
  host.files["docs/relay.csar"] = zip(PACKAGE);
  await host.show(
    `<tosca-topology src="relay.csar" topology="large" view="network" select="archive"></tosca-topology>`,
  );
  await expect(flavourTab(page, "large")).toHaveAttribute("aria-pressed", "true", { timeout: 1 });
  await expect(host.selected).toHaveText("archive");
  expect(await host.received("select")).toEqual([
    { kind: "node", name: "archive", topology: "large" },
  ]);
  expect(await host.app.violations()).toEqual([]);

  await host.element.evaluate(
    (element, topology) => void Object.assign(element, { topology }),
    SMALL,
  );
  await expect(host.element).toHaveAttribute("topology", SMALL);
  await label(host.app, "back").click();
  await expect(host.selected).toHaveText("back");
  await page.keyboard.press("Escape");
  await flavourTab(page, "large").click();
  await expect(host.app.node("archive")).toBeVisible();
  await host.set({ topology: null });
  await expectFlavour(page, "small");
  expect(await host.value()).toBe(PACKAGE["Definitions/top.yaml"]);

  await host.set({ topology: "huge" });
  await expect(host.element).toContainText(/There is no topology .?huge.*small.*large/);
  await expect(host.app.nodes).toHaveCount(0);
});

test("an editable element hands its page the text of the flavour", async ({ host, page }) => {
  host.files["docs/relay.csar"] = zip(PACKAGE);
  await host.show(`<tosca-topology src="relay.csar" topology="large" editable></tosca-topology>`);
  await host.app.line("archive:").click();
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("s");
  await expect(host.app.node("archives")).toBeVisible();
  const file = { path: LARGE, text: PACKAGE[LARGE].replace("archive:", "archives:") };
  expect(await host.received("change")).toEqual([{ value: PACKAGE["Definitions/top.yaml"], file }]);
});
