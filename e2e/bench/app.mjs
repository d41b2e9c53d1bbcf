// What the browser benchmarks share: the site in Chromium, and ways to put a project into it.

import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { chromium } from "@playwright/test";
import { serve } from "../../scripts/static-server.mjs";
import { zip } from "../files-zip.js";

/** Runs `measure` with what opens the app in a new page. */
export async function withApp(measure, flags = []) {
  const site = await serve();
  const browser = await chromium.launch({
    executablePath: process.env.TOSCOPE_CHROMIUM,
    args: flags,
  });
  const open = async (prepare) => {
    const viewport = { width: 1440, height: 860 };
    const page = await browser.newPage({ viewport, serviceWorkers: "block" });
    await prepare?.(page);
    await page.goto(site.url);
    await page.locator("[data-node]").first().waitFor();
    return page;
  };
  console.log(`\nChromium ${browser.version()}`);
  try {
    await measure(open);
  } finally {
    await browser.close();
    site.close();
  }
}

/** Opens one text, or several as an archive, and waits until the workers rest. */
export async function openFiles(page, files, timeout = 60_000) {
  const [[name, content], ...others] = Object.entries(files);
  const file = others.length > 0 ? ["package.csar", zip(files)] : [name, Buffer.from(content)];
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open", exact: true }).click();
  await (await chooser).setFiles({ name: file[0], buffer: file[1], mimeType: "application/zip" });
  await page
    .getByRole("banner")
    .getByText(file[0])
    .or(page.locator(".notice"))
    .first()
    .waitFor({ timeout });
  await settled(page, timeout);
}

export async function settled(page, timeout = 60_000) {
  // Between an analysis and its picture, the workers rest for an instant.
  for (let round = 0; round < 2; round++) {
    await page.locator(".toscope[data-busy=false]").waitFor({ timeout });
    await page.waitForTimeout(100);
  }
}

export function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((it) => it.isFile()).map((it) => join(it.parentPath, it.name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path)]));
}

export const quantile = (numbers, share) =>
  numbers.toSorted((a, b) => a - b)[Math.floor((numbers.length - 1) * share)];

export const verdict = (isMet) => (isMet ? "met" : "MISSED");
