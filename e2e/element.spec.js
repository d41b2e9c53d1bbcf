// What <tosca-topology> shows, and its attributes, property and events.

import { expect, inline, test } from "./embedding.js";
import { zip } from "./files-zip.js";
import { MISSPELT, machines, SIZED, topology, VALID } from "./templates.js";

const VERSION = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
const TYPES = `${VERSION}node_types:\n  Shop: { derived_from: tosca.nodes.Root }\n`;
const importing = (path) =>
  topology("    shop: { type: Shop }\n").replace(VERSION, `${VERSION}imports: [${path}]\n`);

test("a viewer draws inline text, and shows what is selected", async ({ host, page }) => {
  const { app } = host;
  await host.show(inline(VALID));
  expect(await host.value()).toBe(VALID);
  expect(await host.received("ready")).toEqual([{ errors: 0, warnings: 0 }]);
  await expect(app.nodes).toHaveCount(3);
  await expect(app.button("No problems")).toBeVisible();

  await app.node("dbms").locator(".dg-tile").click();
  const details = page.getByRole("group", { name: "Details" });
  await expect(app.field("port")).toContainText("5432");
  await expect(app.field("root_password")).toContainText("••••");
  await expect(details).not.toContainText("hunter2");
  await expect(details.locator("input, select, textarea")).toHaveCount(0);
  expect(await app.violations()).toEqual([]);

  await details.getByRole("button", { name: "monitor" }).click();
  await expect(host.selected).toHaveText("monitor");
  await page.keyboard.press("Delete");
  await details.getByRole("button", { name: "dependency" }).click();
  await expect(details).toContainText("tosca.relationships.DependsOn");
  await page.keyboard.press("Escape");
  await expect(details).toBeHidden();
  expect(await host.received("select")).toEqual([
    { kind: "node", name: "dbms" },
    { kind: "node", name: "monitor" },
    { kind: "relationship", name: "dependency", owner: "monitor" },
    null,
  ]);
  expect(await host.value()).toBe(VALID);
  expect(host.loaded(/\/editor-|zip/)).toEqual([]);
});

test("the count opens the problems, which lead to the source", async ({ host, page }) => {
  const { app } = host;
  await host.show(inline(MISSPELT, "show-source"));
  expect(await host.received("ready")).toEqual([{ errors: 1, warnings: 0 }]);
  await expect(app.problems).toBeHidden();
  await app.button("1 error").click();
  await expect(app.problems).toContainText("did you mean root_password");
  await expect(app.problems.locator(".problem-actions .link")).toHaveCount(0);
  await app.problems.locator(".problem-message").click();
  await expect(host.selected).toHaveText("dbms");

  const code = page.locator(".listing-code");
  expect(await code.textContent()).toBe(MISSPELT);
  await code.getByText("monitor").click();
  await expect(host.selected).toHaveText("monitor");
  expect(await app.violations()).toEqual([]);
  expect(host.loaded(/\/editor-/)).toEqual([]);
});

test("an editable element follows typing, fixes, and tells the page", async ({ host, page }) => {
  const { app } = host;
  await host.show(inline(MISSPELT, "editable"));
  await app.problems.locator(".problem-actions .link").click();
  await expect(app.button("No problems")).toBeVisible();
  await app.editor.click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText("    spare: { type: Compute }\n");
  await expect(app.node("spare")).toBeVisible();
  const edited = `${VALID}    spare: { type: Compute }\n`;
  expect(await host.received("change")).toEqual([{ value: VALID }, { value: edited }]);
  expect(await app.violations()).toEqual([]);

  // The edits outlast another mode, and a time out of the page.
  await host.set({ editable: null });
  await expect(app.editor).toHaveCount(0);
  await expect(app.node("spare")).toBeVisible();
  await host.element.evaluate(async (element) => {
    element.remove();
    while (element.shadowRoot.querySelector(".viewer")) await new Promise(requestAnimationFrame);
    document.querySelector("main").append(element);
  });
  await expect(app.node("spare")).toBeVisible();
  expect(await host.value()).toBe(edited);

  await host.set({ editable: "" });
  await expect(app.line("spare")).toBeAttached();
  await host.setValue(machines(1));
  await expect(app.line("vm0")).toBeVisible();
  await expect(app.nodes).toHaveCount(1);
  expect(await host.received("change")).toHaveLength(2);
});

test("changes of attributes, of the value and of the inline text take effect", async ({
  host,
  page,
}) => {
  const { app } = host;
  host.files["docs/two.yaml"] = machines(2);
  await host.show(inline(SIZED, 'select="vm"'));
  await expect(app.field("num_cpus").locator(".evaluated")).toHaveText("2");
  await host.set({ select: null, view: "types" });
  await expect(app.button("Types")).toBeVisible();
  await expect(page.getByRole("group", { name: "Details" })).toBeHidden();

  // Such a name is looked for in a `toscope.toml`.
  app.allowed.push(/status of 404/);
  await host.set({ view: "sideways" });
  await expect(page.getByRole("alert")).toContainText("There is no view sideways");
  await host.set({ view: null });
  await expect(app.node("vm")).toBeVisible();

  await host.setValue(machines(3));
  await expect(app.nodes).toHaveCount(3);
  await host.element.evaluate((it, text) => it.firstChild.replaceChildren(text), machines(4));
  await expect(app.nodes).toHaveCount(4);
  await host.set({ src: "two.yaml", "show-source": "" });
  await expect(app.nodes).toHaveCount(2);
  await expect(page.locator(".listing-code")).toHaveText(machines(2));
  expect(await host.value()).toBe(machines(2));
  await host.set({ src: null });
  await expect(app.nodes).toHaveCount(4);
  expect(await host.received("change")).toEqual([]);
});

test("an attribute that names nothing says so", async ({ host, page }) => {
  const steps = "steps: { go: { target: vm0, activities: [set_state: started] } }";
  const text = `${machines(1)}  workflows:\n    up: { ${steps} }\n`;
  await host.open(inline(text, 'view="workflow:bogus"'));
  const alert = page.getByRole("alert").filter({ hasText: "cannot be shown" });
  await expect(alert).toContainText("There is no workflow bogus: the template has up.");
  await expect(host.app.nodes).toHaveCount(0);
  await host.set({ view: "workflow:up" });
  await expect(host.app.node("go")).toBeVisible();
  await host.setValue(machines(1));
  await expect(alert).toContainText("There is no workflow up: the template has none.");

  // An editable element stays, since its reader can write the workflow.
  await host.set({ editable: "", theme: "night", select: "vm9" });
  for (const words of ["no workflow up", "no theme night", "no node template vm9"])
    await expect(host.app.notices).toContainText(words);
  await host.set({ view: null, theme: "Dark", select: "vm0" });
  await expect(host.app.notices).toHaveText("");
  await expect(page.locator(".toscope")).toHaveAttribute("data-theme", "dark");
});

test("a value that is set before the element is defined counts", async ({ host }) => {
  const script = `document.querySelector("tosca-topology").value = ${JSON.stringify(machines(2))}`;
  await host.show(`<tosca-topology></tosca-topology><script>${script}</script>`);
  await expect(host.app.nodes).toHaveCount(2);
});

test("src brings its imports, or is a CSAR; no URL import is fetched", async ({ host, page }) => {
  const { app } = host;
  Object.assign(host.files, {
    "models/my shop/service.yaml": importing("../shared/all.yaml, https://types.example/t.yaml"),
    "models/shared/all.yaml": `${VERSION}imports: [shop.yaml]\n`,
    "models/shared/shop.yaml": TYPES,
    "docs/shop.csar": zip({
      "TOSCA-Metadata/TOSCA.meta":
        "TOSCA-Meta-File-Version: 1.1\nCSAR-Version: 1.1\nCreated-By: us\nEntry-Definitions: d/main.yaml\n",
      "d/main.yaml": importing("types.yaml"),
      "d/types.yaml": TYPES,
    }),
  });
  await host.show(
    '<tosca-topology src="../models/my shop/service.yaml" view="types"></tosca-topology>',
  );
  expect(await host.received("ready")).toEqual([{ errors: 0, warnings: 1 }]);
  expect(host.loaded(/models\/shared/)).toHaveLength(2);

  await host.set({ src: "shop.csar", view: null });
  await host.ready(2);
  await expect(app.button("No problems")).toBeVisible();
  expect(await host.value()).toBe(importing("types.yaml"));

  const opened = page.context().waitForEvent("page");
  await page.getByRole("link", { name: "Open in editor" }).click();
  const editor = await opened;
  await expect(editor.locator(".cm-content")).toContainText("types.yaml");
  await expect(editor.getByRole("status")).toHaveText("No problems");
  await host.set({ editor: "" });
  await expect(page.getByRole("link", { name: "Open in editor" })).toBeHidden();
});

test("names and values stay text", async ({ host, page }) => {
  const name = "<img src=x onerror=alert(1)>";
  const text = topology(`    "${name}":\n      type: Root\n      description: "${name}"\n`);
  await host.show(inline(text, `show-source select="${name}"`));
  await expect(host.selected).toHaveText(name);
  await expect(page.locator("img")).toHaveCount(0);
});

test("full screen fills the window, where the wheel zooms", async ({ host, page }) => {
  const { app } = host;
  await host.show(inline(VALID));
  for (const mayHaveScreen of [true, false]) {
    await page.evaluate(
      (value) =>
        Object.defineProperty(document, "fullscreenEnabled", { value, configurable: true }),
      mayHaveScreen,
    );
    await app.button("Full screen").click();
    await expect(app.button("Full screen")).toHaveAttribute("aria-pressed", "true");
    const fills = () => page.locator(".toscope").evaluate((it) => it.offsetHeight === innerHeight);
    await expect.poll(fills).toBe(true);
    const scale = await app.scene.getAttribute("transform");
    await app.canvas.hover();
    await page.mouse.wheel(0, 100);
    await expect(app.scene).not.toHaveAttribute("transform", scale);
    await app.button("Full screen").click();
    await expect.poll(fills).toBe(false);
  }
});
