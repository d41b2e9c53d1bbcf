// Takes the manual's picture of the packaged extension.

import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { CodeServer } from "../e2e/code-server.js";

const shop = readFileSync("static/examples/web-shop.yaml", "utf8");
const code = new CodeServer();
const browser = await chromium.launch({ executablePath: process.env.TOSCOPE_CHROMIUM });
try {
  await code.start({ "web-shop.yaml": shop.replace("root_password:", "root_pasword:") });
  const page = await browser.newPage({ viewport: { width: 1600, height: 860 } });
  const bench = await code.open(page);
  await bench.openFile("web-shop.yaml");
  await bench.run("View: Toggle Primary Side Bar Visibility");
  await page.getByRole("button", { name: "Open diagram" }).click();
  await bench.webview.locator("[data-node=db_vm] .dg-tile").click();
  await bench.webview.locator("[data-node=orders] .dg-tile").click();
  await bench.webview.locator("[data-property=port] input").first().focus();
  await page.mouse.move(0, 0);
  await page.waitForTimeout(1000);
  await page.screenshot({ path: "docs/pictures/vscode.png" });
} finally {
  await browser.close();
  await code.stop();
}
