// The packaged extension, in code-server.

import { test as base, expect } from "@playwright/test";
import { CodeServer } from "./code-server.js";
import { zip } from "./files-zip.js";

const TYPES = `tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  my.Web:
    derived_from: tosca.nodes.SoftwareComponent
    properties:
      port: { type: integer }
      name: { type: string, default: shop, constraints: [pattern: "[a-z]+"] }
`;

const SHOP = `tosca_definitions_version: tosca_simple_yaml_1_3
imports: [../types.yaml]
topology_template:
  node_templates:
    vm:
      type: tosca.nodes.Compute
    web:
      type: my.Web
      properties:
        port: 8080 # keep 🙂 in step
        name: { concat: [sh, op] }
      requirements:
        - host: vm
`;

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures from the pattern.
  code: async ({}, use) => {
    const code = new CodeServer();
    await use(code);
    await code.stop();
  },
});

// Webviews load their files through a service worker.
test.use({ serviceWorkers: "allow", actionTimeout: 60_000 });
test.skip(!process.env.TOSCOPE_CODE_SERVER, "code-server is not installed");
test.slow();

test("a pasted template is fixed, drawn, edited in the diagram and undone in the text", async ({
  code,
  page,
}) => {
  const foreign = [];
  page.context().on("request", (request) => {
    const { protocol, hostname } = new URL(request.url());
    const isOwn = hostname === "127.0.0.1" || hostname.includes(".vscode-resource.");
    if (protocol.startsWith("http") && !isOwn) foreign.push(request.url());
  });
  const sound = SHOP.replace("../", "");
  await code.start(
    {
      "shop.yaml": "\r\n",
      "types.yaml": TYPES,
      "far.yaml": SHOP,
      "../types.yaml": TYPES,
      "pod.yaml": "apiVersion: v1\nkind: [Pod\n",
      "shop.csar": zip({
        "Definitions/x": "",
        "main.yaml": SHOP.replace("../", "t/"),
        "t/types.yaml": TYPES,
      }),
    },
    { isTrusted: false },
  );
  const bench = await code.open(page);
  const { text, webview } = bench;

  await test.step("no file outside the workspace is read until that is trusted", async () => {
    await bench.openFile("far.yaml");
    await bench.expectErrors(1);
    await bench.problems.click();
    await expect(page.locator(".markers-panel")).toContainText("which is not trusted");
    await bench.problems.click();
    await bench.run("Workspaces: Manage Workspace Trust");
    await page
      .getByRole("button", { name: /^Trust\b/ })
      .first()
      .click();
    await bench.expectErrors(0);
    await page
      .locator(".monaco-modal-editor-block")
      .getByRole("button", { name: /^Close/ })
      .click();
  });

  await bench.openFile("pod.yaml");
  await bench.openFile("shop.yaml");

  await test.step("the problem, its fix, and the value of a call", async () => {
    await bench.paste(sound.replace("port:", "prot:"));
    await bench.expectErrors(1);
    await bench.word("prot").click();
    await page.keyboard.press("ControlOrMeta+.");
    await expect(page.locator(".action-widget").first()).toContainText("Change to `port`");
    await page.keyboard.press("Enter");
    await bench.expectErrors(0);
    await expect(text).toContainText(/=\sshop/);
  });

  const port = webview.locator("[data-property=port] input").first();
  await test.step("the selection follows both ways", async () => {
    await page.getByRole("button", { name: "Open diagram" }).click();
    await webview.locator("[data-node=vm] .dg-tile").click();
    await expect(page.locator(".active-line-number").first()).toHaveText("6");
    await bench.word("8080").click();
    await expect(port).toHaveValue("8080");
  });

  await test.step("an edit in the inspector is one step of the editor's undo", async () => {
    await port.fill("9090");
    await port.press("Enter");
    await expect(text).toContainText(/port:\s9090\s#\skeep/);
    await page.keyboard.press("ControlOrMeta+s");
    const saved = sound.replace("8080", "9090").replaceAll("\n", "\r\n");
    await expect.poll(() => code.read("shop.yaml")).toBe(`\r\n${saved}`);
    await bench.word("9090").click();
    await page.keyboard.press("ControlOrMeta+z");
    await expect(text).toContainText(/port:\s8080\s#\skeep/);
    await expect(port).toHaveValue("8080");
  });

  await test.step("the picture is exported to a file", async () => {
    await webview.getByRole("button", { name: "Export the picture" }).click();
    await webview.getByRole("menuitem", { name: "Mermaid", exact: true }).click();
    await expect(page.locator(".quick-input-box input")).toHaveValue(/topology\.mmd$/);
    await page.getByRole("button", { name: "OK", exact: true }).click();
    await expect(() => expect(code.read("topology.mmd")).toContain("web")).toPass();
  });

  await test.step("a change on disk reaches the problems and the diagram", async () => {
    code.write("types.yaml", TYPES.replace("[a-z]+", "[0-9]+").replace("default: shop, ", ""));
    await bench.expectErrors(1);
    await expect(webview.locator("[data-property=name]")).toContainText("[0-9]+");
  });

  await test.step("a built-in type opens to be read", async () => {
    await bench.word("tosca.nodes.Compute").click();
    await page.keyboard.press("F12");
    await expect(text).toContainText("private_address");
  });

  await test.step("a text that was never saved keeps its tab beside its diagram", async () => {
    await bench.run("File: Save All Files");
    await expect(page.locator(".tab.dirty")).toHaveCount(0);
    await bench.run("View: Close Editors in Other Groups");
    await bench.run("File: New Untitled Text File");
    await bench.paste(sound.replace(/^ {4}web:.*/ms, "").replace("imports", "# imports"));
    await bench.run("toscope: Open diagram");
    await expect(webview.locator("[data-node]")).toHaveCount(1);
    await expect(text).toContainText("node_templates");
    await bench.run("View: Revert and Close Editor");
  });

  await test.step("a package opens in the viewer", async () => {
    await bench.openFile("shop.csar");
    await expect(webview.locator("tosca-topology [data-node]")).toHaveCount(2);
  });
  expect(foreign).toEqual([]);
});
