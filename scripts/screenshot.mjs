// Takes the manual's pictures from dist/, most of them of the first example.

import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { mesh } from "./make-topology.mjs";
import { serve } from "./static-server.mjs";

const pane = (page, name) => page.getByRole("region", { name, exact: true });
const tile = (page, node) => page.locator(`[data-node=${node}] .dg-tile`);
const button = (page, name) => page.getByRole("button", { name, exact: true });

async function misspell(page) {
  const line = page.locator(".cm-line", { hasText: "root_password" });
  await line.locator(".tok-key").first().dblclick();
  await page.keyboard.type("root_pasword");
  await page.keyboard.press("Escape");
  await page.locator("[data-problem]").waitFor();
}

/** Each brings the page into a state, and gives the part of it to take. */
const PICTURES = {
  async app(page) {
    await misspell(page);
    await tile(page, "orders").click();
    await page.locator("[data-property=port] input").first().focus();
    await page.mouse.move(0, 0);
    return page;
  },
  async problem(page) {
    await misspell(page);
    await page.setViewportSize({ width: 1440, height: 480 });
    await page
      .locator(".cm-lintRange-error")
      .evaluate((it) => it.scrollIntoView({ block: "center" }));
    await page.mouse.move(0, 0);
    return pane(page, "Text");
  },
  async add(page) {
    await button(page, "Add a node").click();
    await page.keyboard.type("data");
    return pane(page, "Diagram");
  },
  async connect(page) {
    await tile(page, "shop").click();
    await button(page, "Connect").hover();
    await page.mouse.down();
    await tile(page, "db_vm").hover();
    await tile(page, "data").hover();
    return pane(page, "Diagram");
  },
  async workflow(page) {
    await button(page, "Topology").click();
    await page.getByRole("menuitem", { name: "Generate deploy" }).click();
    await tile(page, "deploy_postgres").click();
    await button(page, "Link on failure").hover();
    await page.mouse.down();
    await tile(page, "deploy_db_vm").hover();
    await tile(page, "deploy_shop").hover();
    return pane(page, "Diagram");
  },
  async inputs(page) {
    await page.setViewportSize({ width: 1440, height: 560 });
    await page.getByRole("tab", { name: "Inputs" }).click();
    await page.locator("[data-input=cpus] input").fill("32");
    await page.keyboard.press("Enter");
    return pane(page, "Inspector");
  },
  async "type-form"(page) {
    await button(page, "Examples").click();
    await page.getByRole("menuitem", { name: "Messaging types" }).click();
    await button(pane(page, "Inspector"), "msg.nodes.Broker").click();
    await page.locator("[data-section=Definition] summary").click();
    await page.locator("[data-section=Properties] .fold").first().click();
    await page.mouse.move(0, 0);
    return page;
  },
  async network(page) {
    await page.setViewportSize({ width: 2000, height: 600 });
    await button(page, "Examples").click();
    await page.getByRole("menuitem", { name: "Session gateway" }).click();
    await page.locator("[data-node=worker]").waitFor();
    await page.mouse.move(0, 0);
    return pane(page, "Diagram");
  },
  async policies(page) {
    await button(page, "Examples").click();
    await page.getByRole("menuitem", { name: "Session gateway" }).click();
    await page.locator("[data-node=worker]").waitFor();
    await button(page, "Display").click();
    await page.getByRole("menuitemcheckbox", { name: "Policies" }).click();
    await page.keyboard.press("Escape");
    await page.mouse.move(0, 0);
    return pane(page, "Diagram");
  },
  async dense(page) {
    await page.setViewportSize({ width: 1900, height: 860 });
    await page.locator(".cm-content").press("ControlOrMeta+A");
    await page.locator(".cm-content").evaluate((editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, mesh(100));
    await page.locator("[data-node=vm_9]").click();
    await page.locator("[data-node=service_47]").click();
    await page.mouse.move(0, 0);
    return pane(page, "Diagram");
  },
  async values(page) {
    await button(page, "Display").click();
    await page.getByRole("menuitemcheckbox", { name: "Values read by functions" }).click();
    await page.keyboard.press("Escape");
    await page.mouse.move(0, 0);
    return pane(page, "Diagram");
  },
  async types(page) {
    await page.setViewportSize({ width: 2400, height: 1000 });
    await button(page, "Examples").click();
    await page.getByRole("menuitem", { name: "Messaging" }).click();
    await page.locator('[data-node="msg.nodes.Broker"]').waitFor();
    await page.mouse.move(0, 0);
    return pane(page, "Diagram");
  },
  async export(page) {
    await button(page, "Export the picture").click();
    await page.getByRole("menuitem", { name: "With a title" }).click();
    await page.getByRole("textbox", { name: "Title" }).fill("The web shop");
    await page.getByRole("combobox", { name: "Shape" }).selectOption("4:3");
    return page.getByRole("dialog");
  },
  async compare(page) {
    const shop = readFileSync("static/examples/web-shop.yaml", "utf8")
      .replace("port: 5432", "port: 5433")
      .replace("default: 4", "default: 8")
      .replace(/ {4}balancer:.*?\n\n/s, "")
      .replace(
        "    nginx:",
        "    cache:\n      type: tosca.nodes.SoftwareComponent\n      requirements:\n        - host: web_vm\n\n    nginx:",
      );
    await page.locator(".cm-content").press("ControlOrMeta+A");
    await page.keyboard.insertText(shop);
    await button(page, "Compare").click();
    await page.getByRole("button", { name: "As it was opened" }).click();
    await page.locator("[data-change-kind]", { hasText: "5433" }).click();
    await button(page, "Fit").click();
    await page.mouse.move(0, 0);
    return page;
  },
  async element(page) {
    await page.setViewportSize({ width: 1200, height: 440 });
    await page.goto(`${site.url}viewer.html`);
    const value = readFileSync("static/examples/single-server.yaml", "utf8");
    await page.evaluate((value) => {
      const element = Object.assign(document.createElement("tosca-topology"), { value });
      element.setAttribute("show-source", "");
      element.setAttribute("select", "server");
      document.body.replaceChildren(element);
    }, value);
    await page.locator(".details-title").waitFor();
    return page;
  },
};

const site = await serve();
const browser = await chromium.launch({ executablePath: process.env.TOSCOPE_CHROMIUM });
try {
  for (const [name, prepare] of Object.entries(PICTURES)) {
    const viewport = { width: 1440, height: 860 };
    const page = await browser.newPage({ viewport, deviceScaleFactor: 1.5 });
    await page.goto(site.url);
    const part = await prepare(page);
    // Until the workers have answered and nothing glides.
    await page.waitForTimeout(1500);
    await part.screenshot({ path: `docs/pictures/${name}.png` });
    await page.close();
  }
} finally {
  await browser.close();
  site.close();
}
