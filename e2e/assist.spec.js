// What the editor knows of TOSCA: completion, hover, navigation, renaming, fixes, folding and search.

import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./app.js";

const SHOP = `tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  inputs:
    base:
      type: integer
      default: 5432
  node_templates:
    vm: # 🙂 the only one
      type: tosca.nodes.Compute
    dbms:
      type: tosca.nodes.DBMS
      properties:
        port: { get_input: base }
      requirements:
        - host: vm
  outputs:
    address:
      value: { get_attribute: [vm, public_address] }
`;

const list = (page) => page.getByRole("listbox", { name: "Completions" });
const options = (page) => list(page).locator(".cm-completionLabel");
const marked = (page) => list(page).locator("[aria-selected=true] .cm-completionLabel");

/** Of the editor alone, which is much quicker than the whole page. */
async function violations(page) {
  const found = await new AxeBuilder({ page }).include(".cm-editor").setLegacyMode().analyze();
  return found.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

/** The middle of `word` in the first line that has `line`. */
function pointAt(app, line, word) {
  return app
    .line(line)
    .first()
    .evaluate((element, word) => {
      let index = element.textContent.indexOf(word) + Math.floor(word.length / 2);
      const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (index >= texts.nextNode().length) index -= texts.currentNode.length;
      const range = new Range();
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + 1);
      const { x, y, height } = range.getBoundingClientRect();
      return [x + 2, y + height / 2];
    }, word);
}

async function clickOn(app, line, word) {
  await app.page.mouse.click(...(await pointAt(app, line, word)));
}

/** Types `begun`, and takes `label` with Enter once it is marked. */
async function take(page, begun, label) {
  await page.keyboard.type(begun);
  await expect(marked(page)).toHaveText(label);
  await page.keyboard.press("Enter");
}

function cursorLine(app) {
  return app.editor.evaluate(() => {
    const { anchorNode } = getSelection();
    return (anchorNode.closest ? anchorNode : anchorNode.parentElement).closest(".cm-line")
      ?.textContent;
  });
}

test("a template is written from nothing with completion", async ({ app, page }) => {
  await app.paste("");
  await take(page, "tos", "tosca_definitions_version");
  await take(page, "1_3", "tosca_simple_yaml_1_3");
  await page.keyboard.press("Enter");
  await take(page, "top", "topology_template");
  await take(page, "node", "node_templates");
  await page.keyboard.type("vm:\n");
  await take(page, "ty", "type");
  // This list is long enough to scroll.
  await expect(options(page).nth(12)).toBeAttached();
  expect(await violations(page)).toEqual([]);
  await take(page, "Compu", "tosca.nodes.Compute");
  await page.keyboard.press("Enter");
  await take(page, "cap", "capabilities");
  await take(page, "ho", "host");
  await take(page, "pro", "properties");
  await page.keyboard.type("mem");
  await expect(marked(page)).toHaveText("mem_size");
  await page.keyboard.press("Tab");
  await take(page, "4 Gi", "GiB");
  await page.keyboard.press("Enter");
  for (let level = 0; level < 4; level++) await page.keyboard.press("Shift+Tab");
  await page.keyboard.type("web:\n");
  await take(page, "ty", "type");
  await take(page, "WebS", "tosca.nodes.WebServer");
  await page.keyboard.press("Enter");
  await take(page, "req", "requirements");
  await expect(list(page).getByRole("option").first()).toHaveText(/^host\s*required/);
  await take(page, "h", "host");
  await expect(options(page)).toHaveText(["vm"]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");

  expect(await app.text()).toBe(`tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    vm:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            mem_size: 4 GiB
    web:
      type: tosca.nodes.WebServer
      requirements:
        - host: vm`);
  await app.settled();
  await expect(app.problems).toHaveCount(0);
});

test("Enter after a finished value makes a new line", async ({ app, page }) => {
  const head = SHOP.slice(0, SHOP.indexOf("  outputs:")).replaceAll("\n", "\r\n");
  await app.paste(`${head}    db:\r\n      type:`);
  // The short name of a type, a string that starts like a function, and a word not yet begun.
  for (const [typed, offered] of [
    [" Compute", "tosca.nodes.Compute"],
    ["attributes:\nstate: to", "token"],
    ["tosca_name: { get_input: base }", undefined],
    ["tosca_id: { get_input: ", "base"],
  ]) {
    await page.keyboard.type(typed);
    await app.settled();
    if (offered) await expect(options(page).first()).toHaveText(offered);
    await expect(marked(page)).toHaveCount(0);
    await page.keyboard.press("Enter");
  }
  await page.keyboard.type("base }");
  const added = (await app.text()).slice(head.length).split("\r\n");
  expect(added.map((line) => line.trim())).toEqual([
    "db:",
    "type: Compute",
    "attributes:",
    "state: to",
    "tosca_name: { get_input: base }",
    "tosca_id: { get_input:",
    "base }",
  ]);
});

test("a hover gives the type and the value, under the problem if there is one", async ({
  app,
  page,
}) => {
  await app.paste(SHOP);
  await page.mouse.move(...(await pointAt(app, "port: {", "port")));
  const card = page.locator(".assist-card");
  await expect(card).toContainText("property of tosca.nodes.DBMS");
  await expect(card.getByRole("definition")).toHaveText(["integer", "5432"]);

  await app.paste(SHOP.replace("host: vm", "host: dbms"));
  await clickOn(app, "host: dbms", "dbms");
  await page.mouse.move(700, 10);
  await page.keyboard.press("ControlOrMeta+K");
  await page.keyboard.press("ControlOrMeta+I");
  await expect(page.locator(".cm-tooltip-hover > *")).toHaveClass([
    /cm-tooltip-lint/,
    /assist-card/,
  ]);
  await expect(card).toContainText("dbms node template");
  expect(await violations(page)).toEqual([]);
  await page.keyboard.press("Escape");
  await expect(card).toBeHidden();
});

test("names lead to their definitions and their references", async ({ app, page }) => {
  await app.paste(SHOP);
  await clickOn(app, "host: vm", "vm");
  await page.keyboard.press("F12");
  await expect.poll(() => cursorLine(app)).toContain("vm: #");

  await page.keyboard.press("Shift+F12");
  const references = page.getByRole("region", { name: "References" });
  await expect(references).toContainText("2 references to vm");
  await expect(references.getByRole("listitem")).toHaveText([/definition/, /line 15/, /line 18/]);
  expect(await violations(page)).toEqual([]);
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await expect.poll(() => cursorLine(app)).toContain("get_attribute");
  await page.keyboard.press("Escape");
  await expect(references).toBeHidden();

  await page.keyboard.down("ControlOrMeta");
  await clickOn(app, "type: tosca.nodes.DBMS", "DBMS");
  await page.keyboard.up("ControlOrMeta");
  await expect.poll(() => cursorLine(app)).toBe("  tosca.nodes.DBMS:");
  await expect(app.editor).toHaveAttribute("aria-readonly", "true");
});

test("F2 renames everywhere as one step, or says why not", async ({ app, page }) => {
  await app.paste(SHOP);
  await clickOn(app, "host: vm", "vm");
  await page.keyboard.press("F2");
  const field = page.getByRole("textbox", { name: "New name of the node template" });
  await expect(field).toBeFocused();
  await page.keyboard.type("dbms\n");
  await expect(page.locator(".assist-note")).toHaveText(/already a node template called dbms/);
  expect(await violations(page)).toEqual([]);

  await field.fill("server");
  await page.keyboard.press("Enter");
  await expect(app.node("server")).toBeVisible();
  await expect(app.editor).toBeFocused();
  expect(await app.text()).toBe(SHOP.replaceAll("vm", "server"));
  await page.keyboard.press("ControlOrMeta+Z");
  expect(await app.text()).toBe(SHOP);

  await clickOn(app, "requirements:", "requirements");
  await page.keyboard.press("F2");
  await expect(page.getByRole("region", { name: "Notices" })).toContainText("To rename");
});

test("a type is followed, listed and renamed across files", async ({ app, page }) => {
  const version = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
  const types = `${version}node_types:\n  Server:\n    derived_from: Compute\n`;
  const nodes = "topology_template:\n  node_templates:\n    vm:\n      type: Server\n";
  const service = `${version}imports:\n  - lib/types.yaml\n${nodes}`;
  await app.openFiles({ "service.yaml": service, "lib/types.yaml": types });
  await clickOn(app, "type: Server", "Server");
  await page.keyboard.press("F12");
  await expect(app.activeTab).toContainText("types.yaml");
  await app.settled();

  await page.keyboard.press("Shift+F12");
  const references = page.getByRole("region", { name: "References" });
  await expect(references.getByRole("listitem")).toHaveText([/service.yaml/, /types.yaml/]);
  await page.keyboard.press("ArrowUp");
  await expect(app.activeTab).toContainText("service.yaml");
  await page.keyboard.press("Escape");
  await expect(references).toBeHidden();

  await page.keyboard.press("F2");
  await page.getByRole("textbox", { name: "New name of the node type" }).fill("Host");
  await page.keyboard.press("Enter");
  expect(await app.text()).toBe(service.replace("Server", "Host"));
  await app.settled();
  await app.editor.press("F12");
  await expect(app.activeTab).toContainText("types.yaml");
  expect(await app.text()).toBe(types.replace("Server", "Host"));
});

test("a quick fix is made by keyboard", async ({ app, page }) => {
  await app.paste(SHOP.replace("port: {", "prot: {"));
  await clickOn(app, "prot: {", "get_input");
  await page.keyboard.press("ControlOrMeta+.");
  await expect(page.getByRole("menuitem", { name: "Change to port" })).toBeFocused();
  expect(await violations(page)).toEqual([]);
  await page.keyboard.press("Enter");
  expect(await app.text()).toBe(SHOP);
  await expect(app.editor).toBeFocused();
});

test("folding hides lines and loses none, and search replaces", async ({ app, page }) => {
  await app.paste(SHOP);
  await clickOn(app, "dbms:", "dbms");
  await page.keyboard.press(
    process.platform === "darwin" ? "Meta+Alt+[" : "Control+Shift+BracketLeft",
  );
  await expect(page.locator(".assist-folded")).toHaveText("5 lines");
  await expect(app.line("host: vm")).toBeHidden();
  expect(await app.text()).toBe(SHOP);

  await page.keyboard.press("ControlOrMeta+F");
  await page.keyboard.type("base\n");
  await expect(app.line("host: vm")).toBeVisible();
  await expect(page.locator(".cm-searchMatch")).toHaveCount(2);
  expect(await violations(page)).toEqual([]);
  await page.getByRole("textbox", { name: "Replace with" }).pressSequentially("first");
  await app.button("Replace all").click();
  expect(await app.text()).toBe(SHOP.replaceAll("base", "first"));
});
