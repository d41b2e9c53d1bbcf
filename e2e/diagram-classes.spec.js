// The class diagram, display names, icons, and the layers of values and mappings.

import { spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { choose } from "./diagram.js";
import { expect, test } from "./embedding.js";
import { zip } from "./files-zip.js";

const VERSION = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
const many = (line) => Array.from({ length: 60 }, (_, n) => line(n)).join("");
const LIBRARY = `${VERSION}data_types:
${many((n) => `  D${n}: { properties: { size${n}: { type: integer } } }\n`)}node_types:
${many((n) => `  N${n}: { derived_from: N${n % 2 ? n - 1 : "ode"}, properties: { d: { type: D${n} } } }\n`)}\
  Node: { derived_from: tosca.nodes.Root }
topology_template:
  node_templates:
    a: { type: N7, properties: { d: { size7: 1 } } }
`;

/** The tests' own watch for errors and requests would see its script run, or its image load. */
const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" onload="console.error('ran')">
<script>console.error("ran")</script><image href="beside.png" width="1" height="1"/>
<rect width="9" height="9" fill="#f00"/></svg>`;
const PACKAGE = {
  "main.yaml": `${VERSION}metadata: { template_name: shop, template_version: "1.0" }
topology_template:
  inputs: { cpus: { type: integer, default: 2 } }
  node_templates:
    vm_0:
      type: Compute
      metadata: { displayName: Front end, icon: icons/vm.svg }
      capabilities: { host: { properties: { num_cpus: { get_input: cpus } } } }
    vm_1: { type: Compute, metadata: { icon: icons/broken.svg } }
  substitution_mappings: { node_type: Compute, capabilities: { host: [ vm_0, host ] } }
`,
  "icons/vm.svg": ICON,
  "icons/broken.svg": "<svg><",
};

async function exported(app, format) {
  const { path } = await app.downloaded(() => choose(app, "Export the picture", format));
  return readFile(path, "utf8");
}

test("a large library starts from what is used, and the reader brings in more", async ({
  app,
  page,
}) => {
  await app.paste(LIBRARY);
  await choose(app, "Topology", "Types");
  const bar = page.locator(".omissions");
  await expect(bar).toContainText("117 more types are not shown");
  await expect(app.node("N7")).toContainText("PropertiesdD7");
  expect(await app.violations()).toEqual([]);

  await app.button("Find a type").click();
  await page.keyboard.type("size40");
  await page.getByRole("option", { name: /D40/ }).click();
  await expect(app.node("D40")).toBeVisible();
  await app.button("Only the chosen").click();
  await expect(app.nodes).toHaveCount(1);
  await app.button("Start over").click();

  await app.node("Node").hover();
  await app.node("Node").locator("[data-action=more]").click();
  await expect(app.node("N58")).toHaveCount(1);
  await app.button("Show all types").click();
  await expect(bar).toContainText("All types are shown");
  await expect(page.locator(".diagram-count")).toHaveText("121 types");
});

test("Mermaid and Graphviz draw the class diagram, with every name as it is", async ({
  app,
  browser,
}) => {
  const names = ["a{b}", "-x~y~", "f(x)$", "<i>&amp;", 'say "no": \\N;', "style:#1;"];
  const members = names.map((name) => `${JSON.stringify(name)}: { type: "<T>" }`).join(", ");
  await app.paste(`${VERSION}data_types:\n  "<T>": {}\n  Odd: { properties: { ${members} } }\n`);
  const other = await browser.newPage();
  await other.addScriptTag({ path: "node_modules/mermaid/dist/mermaid.min.js" });
  const draw = async (source) => {
    document.body.innerHTML = (await mermaid.render("chart", source)).svg;
  };
  await other.evaluate(draw, await exported(app, "Mermaid"));
  for (const name of names) await expect(other.locator("svg")).toContainText(`${name}: <T>`);

  const dot = spawnSync("dot", ["-Tsvg"], { input: await exported(app, "Graphviz DOT") });
  if (!dot.error) {
    await other.setContent(String(dot.stdout));
    for (const name of names) await expect(other.locator(".node").last()).toContainText(name);
  }
  await other.close();
});

test("a package's icons are inert images, and the Display menu sets names and layers", async ({
  app,
  page,
}) => {
  await app.openFile("shop.csar", zip(PACKAGE));
  const image = page.locator(".scene defs image");
  await expect(page.locator(".scene use")).toHaveCount(2);
  await expect(image).toHaveAttribute("href", `data:image/svg+xml;base64,${btoa(ICON)}`);
  expect(await exported(app, "SVG")).toContain(btoa(ICON));

  await expect(app.node("vm_0").locator(".dg-title")).toHaveText("Front end");
  await expect(page.locator("[data-terminal='capabilities.host']")).toBeVisible();
  await choose(
    app,
    "Display",
    "Display names",
    "Substitution mappings",
    "Values read by functions",
  );
  await expect(app.node("vm_0").locator(".dg-title")).toHaveText("vm_0");
  await expect(page.locator("[data-terminal]")).toHaveAttribute("data-terminal", "inputs.cpus");
  await expect(page.locator("[data-reading][data-source=vm_0]")).toContainText("num_cpus");
  await expect(page.locator(".diagram-count")).toHaveText("2 nodes");
  expect(await app.violations()).toEqual([]);
});

test("the element has the icons of its package, and shows all types on request", async ({
  host,
}) => {
  Object.assign(host.files, { "docs/shop.csar": zip(PACKAGE), "docs/types.yaml": LIBRARY });
  await host.open(`<tosca-topology src="shop.csar"></tosca-topology>
    <tosca-topology src="types.yaml" view="types"></tosca-topology>`);
  await expect(host.element.locator("[data-node=vm_0] use")).toHaveCount(1);
  await expect(host.element.locator(".scene defs image")).toHaveCount(1);
  const library = host.elements.last();
  await library.getByRole("button", { name: "Show all types" }).click();
  await expect(library.locator(".diagram-count")).toHaveText("121 types");
});
