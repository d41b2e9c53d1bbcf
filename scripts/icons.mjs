// Draws the PNG icons in static/icons/ from static/icon.svg. Run it when that file changes.

import { readFile } from "node:fs/promises";
import { chromium } from "@playwright/test";

const svg = await readFile("static/icon.svg", "utf8");
const colour = svg.match(/<rect [^>]*fill="([^"]+)"/)[1];

/** A system crops a full-bleed icon to a shape of its own, so the drawing keeps to the middle. */
const ICONS = [
  { name: "192", size: 192, background: "none", scale: 1 },
  { name: "512", size: 512, background: "none", scale: 1 },
  { name: "maskable", size: 512, background: colour, scale: 0.8 },
  { name: "apple", size: 180, background: colour, scale: 0.9 },
];

const browser = await chromium.launch({ executablePath: process.env.TOSCOPE_CHROMIUM });
try {
  const page = await browser.newPage();
  for (const { name, size, background, scale } of ICONS) {
    await page.setViewportSize({ width: size, height: size });
    await page.setContent(
      `<style>body { margin: 0; background: ${background} } svg { display: block; scale: ${scale} }</style>${svg}`,
    );
    await page.screenshot({ path: `static/icons/${name}.png`, omitBackground: true });
  }
} finally {
  await browser.close();
}
