// Named views: saved in the page, and drawn alike by the command and the element.

import { execFileSync } from "node:child_process";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { box, choose, drag, item, places } from "./diagram.js";
import { expect, test } from "./embedding.js";
import { topology } from "./templates.js";

const SERVICE = topology(`    vm: { type: Compute }
    db: { type: DBMS, requirements: [host: vm] }
    app: { type: Root, requirements: [dependency: db] }
    probe: { type: Root, requirements: [dependency: app] }
`);

test("a saved view is the same picture in the page, the command and the element", async ({
  app,
  page,
  host,
}, { outputDir }) => {
  await app.openFiles({ "service.yaml": SERVICE });
  await app.select("probe");
  await page.keyboard.press("h");
  await expect(app.nodes).toHaveCount(3);
  await choose(app, "Display", "Left to right");
  const { x, y } = await box(app, "app");
  await drag(page, { x: x + 8, y: y + 8 }, -20, 170);
  await choose(app, "Topology", "Save view…");
  await page.getByRole("textbox", { name: "Name" }).fill("types");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("is the name of a kind of view");
  expect(await app.violations()).toEqual([]);
  await page.getByRole("textbox", { name: "Name" }).fill("core");
  await page.getByRole("textbox", { name: "Title" }).fill("The <core>");
  await app.button("Save").dblclick();
  await expect(app.button("The <core>")).toBeVisible();
  const saved = await places(app);

  await choose(app, "The <core>", "Topology");
  await expect(app.nodes).toHaveCount(4);
  await app.select("app");
  await page.keyboard.press("F2");
  await page.keyboard.type("shop\n");
  await expect(app.node("shop")).toBeVisible();
  await app.button("Topology").click();
  await item(page, "The <core>").click();
  await expect(app.nodes).toHaveCount(3);
  const shown = await places(app);
  expect(shown.shop).toEqual(saved.app);

  const { path } = await app.downloaded(() => choose(app, "Export the picture", "SVG"));
  await mkdir(outputDir, { recursive: true });
  await app.button("Files").click();
  for (const name of ["toscope.toml", "service.yaml"]) {
    await app.file(name).click();
    host.files[name] = await app.text();
    await writeFile(`${outputDir}/${name}`, host.files[name]);
  }
  expect(host.files["toscope.toml"]).toContain('hidden = ["probe"]\ndirection = "right"');
  const render = ["render", `${outputDir}/service.yaml`, "--view", "core"];
  expect(String(execFileSync("target/debug/toscope", render))).toBe(await readFile(path, "utf8"));

  await host.show('<tosca-topology src="../service.yaml" view="core"></tosca-topology>');
  await expect(app.button("The <core>")).toBeVisible();
  expect(await places(app)).toEqual(shown);
});

test("the element's attributes shape the picture and hide its problems", async ({ host, page }) => {
  const { app } = host;
  host.files["docs/service.yaml"] = SERVICE.replace("Compute }", "Compute, properties: { a: 1 } }");
  await host.show(
    '<tosca-topology src="service.yaml" focus="probe" direction="right" layers="legend"></tosca-topology>',
  );
  await expect(app.nodes).toHaveCount(2);
  const shown = await places(app);
  expect(shown.probe[1]).toBe(shown.app[1]);
  await expect(page.getByRole("group", { name: "Legend" })).toBeVisible();
  expect(host.requests.filter((url) => url.endsWith(".toml"))).toEqual([]);

  await host.set({ focus: "nothing" });
  await expect(app.notices).toContainText("There is no node template nothing to focus on");
  await expect(page.locator(".dg-badge")).toHaveCount(1);
  await host.set({ "hide-problems": "" });
  await expect(page.locator(".dg-badge")).toHaveCount(0);
  await expect(page.locator(".problem-count")).toBeHidden();
});

test("an export takes a title and a shape, and a PNG says when it is scaled down", async ({
  app,
  page,
}) => {
  app.allowed.push(/^request: (blob|data):/);
  await app.paste(SERVICE);
  await choose(app, "Export the picture", "With a title or a shape…");
  await page.getByRole("textbox", { name: "Title" }).fill("A & B");
  await page.getByRole("combobox", { name: "Shape" }).selectOption("16:9");
  await page.getByRole("checkbox", { name: "Transparent background" }).check();
  expect(await app.violations()).toEqual([]);
  const { text } = await app.download(() => app.button("Save SVG").click());
  const [, width, height] = text.match(/width="(\d+)" height="(\d+)"/);
  expect(width / height).toBeCloseTo(16 / 9, 1);
  expect(text).toContain(">A &amp; B</text>");
  expect(text).not.toContain('class="dg-canvas"');

  const far = "[views.far.positions]\nvm = [0, 0]\napp = [20000, 0]\nprobe = [0, 300]\n";
  await app.openFiles({ "service.yaml": SERVICE, "toscope.toml": far });
  await choose(app, "Topology", "far");
  await app.downloaded(() => choose(app, "Export the picture", "PNG"));
  await expect(app.notices).toContainText("The PNG was scaled down to 40% of its size");
});
