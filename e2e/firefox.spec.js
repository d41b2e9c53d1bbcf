// The main job in the Firefox that users have. Playwright needs a patched one, so Puppeteer drives it.

import { test as base, expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { serve } from "../scripts/static-server.mjs";
import { MISSPELT, VALID } from "./templates.js";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern.
  firefox: async ({}, use) => {
    const site = await serve({ base: "/tools/toscope/" });
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: process.env.TOSCOPE_FIREFOX,
      defaultViewport: { width: 1440, height: 860 },
    });
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use({ page, url: site.url });
    await browser.close();
    site.close();
    expect(errors).toEqual([]);
  },
});

const texts = (page, selector) =>
  expect.poll(() => page.$$eval(selector, (all) => all.map((it) => it.value ?? it.textContent)));

async function withControl(page, key) {
  const modifier = process.platform === "darwin" ? "Meta" : "Control";
  await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  await page.keyboard.up(modifier);
}

test("paste, fix, edit, undo and reload", async ({ firefox: { page, url } }) => {
  const hasText = (text) => texts(page, ".cm-line").toEqual(text.split("\n"));
  await page.goto(url);
  await page.waitForSelector("[data-node]");
  await page.click(".cm-content");
  await page.evaluate((text) => navigator.clipboard.writeText(text), MISSPELT);
  await withControl(page, "a");
  await withControl(page, "v");
  await texts(page, "[data-node] .dg-title").toEqual(["vm", "dbms", "monitor"]);
  await texts(page, "[data-edge][data-source=monitor][data-target=dbms]").toHaveLength(1);
  await texts(page, ".cm-lintRange-error").toEqual(["root_pasword"]);

  await page.locator("[data-problem] .problem-actions .link").click();
  await texts(page, "[role=status]").toEqual(["No problems"]);
  await hasText(VALID);

  await page.locator("[data-node=dbms] .dg-tile").click();
  await page.locator("[data-property=port] input").click();
  await withControl(page, "a");
  await page.keyboard.type("15432\n");
  await hasText(VALID.replace("5432", "15432"));
  await withControl(page, "z");
  await texts(page, "[data-property=port] input").toContain("5432");

  await page.reload();
  await hasText(VALID);
});

test("the element draws, and shows what is selected", async ({ firefox: { page, url } }) => {
  await page.goto(`${url}viewer.html`);
  await page.evaluate((value) => {
    document.body.replaceChildren(
      Object.assign(document.createElement("tosca-topology"), { value }),
    );
  }, VALID);
  const tile = "tosca-topology >>> .toscope:not(.is-starting) [data-node=dbms] .dg-tile";
  await texts(page, tile).toHaveLength(1);
  await page.click(tile);
  await texts(page, "tosca-topology >>> [data-property=port] dd").toContain("5432");
});
