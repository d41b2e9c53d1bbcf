// Takes docs/screenshot.png from dist/: the first example, with one mistake typed into it.

import { chromium } from "@playwright/test";
import { serve } from "./static-server.mjs";

const site = await serve();
const browser = await chromium.launch({ executablePath: process.env.TOSCOPE_CHROMIUM });
try {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 860 },
    deviceScaleFactor: 1.5,
  });
  await page.goto(site.url);
  await page
    .locator(".cm-line", { hasText: "root_password" })
    .locator(".tok-key")
    .first()
    .dblclick();
  await page.keyboard.type("root_pasword");
  await page.locator("[data-problem]").waitFor();
  await page.locator("[data-node=orders]").click();
  await page.locator("[data-property=port] input").first().focus();
  await page.mouse.move(0, 0);
  await page.locator("[data-busy=false]").waitFor();
  await page.screenshot({ path: "docs/screenshot.png" });
} finally {
  await browser.close();
  site.close();
}
