// The picture outside the page, read back by the tools that it is meant for.

import { execFileSync, spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { expect, test } from "./app.js";
import { choose, chooseByKeys } from "./diagram.js";
import { topology } from "./templates.js";

const NAMES = [
  'say "hi"',
  "<img src=x onerror=alert(1)>",
  "a & b; #35; &amp; it's",
  "数据库 сервер",
  "back\\slash \\N",
  "end",
  "direction LR",
  "*`[x](y)`* | %% _z_",
];
const quoted = NAMES.map((name) => JSON.stringify(name));
const ODD = topology(
  quoted
    .map((name, n) => {
      const needs = n % 2 ? `host: ${quoted[n - 1]}` : `dependency: ${quoted[(n + 3) % 8]}`;
      return `    ${name}: { type: ${n % 2 ? "DBMS" : "Compute"}, requirements: [ ${n === 6 ? "" : needs} ] }\n`;
    })
    .join(""),
);

async function exported(app, format, pick = choose) {
  const started = app.page.waitForEvent("download");
  await pick(app, "Export the picture", format);
  return readFile(await (await started).path());
}

/** The texts that `selector` finds in an SVG, read in a page without the site's policy. */
async function textsIn(browser, svg, selector) {
  const page = await browser.newPage();
  await page.goto(`data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`);
  const texts = await page.locator(selector).allTextContents();
  await page.close();
  return texts;
}

test("the SVG is the command line's, and names stay text in it and in the page", async ({
  app,
  browser,
}) => {
  await app.paste(ODD);
  await expect(app.scene.locator(".dg-title")).toHaveText(NAMES);
  await expect(app.scene.locator("img, foreignObject")).toHaveCount(0);
  const svg = String(await exported(app, "SVG"));
  expect(await textsIn(browser, svg, ".dg-title")).toEqual(NAMES);
  expect(svg).toBe(String(execFileSync("target/debug/toscope", ["render", "-"], { input: ODD })));
});

test("the PNG and the copied image have the page's theme, at twice its size", async ({
  app,
  page,
}) => {
  app.allowed.push(/^request: blob:/);
  await page.emulateMedia({ colorScheme: "dark" });
  const [, width] = String(await exported(app, "SVG")).match(/width="(\d+)"/);
  const png = await exported(app, "PNG", chooseByKeys);
  expect(png.readUInt32BE(16)).toBe(2 * width);

  await choose(app, "Export the picture", "Copy as image");
  await expect(page.getByText("Copied the picture.")).toBeVisible();
  const copied = await page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    const image = await createImageBitmap(await item.getType("image/png"));
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(image, 0, 0);
    return [image.width, ...context.getImageData(0, 0, 1, 1).data];
  });
  expect(copied).toEqual([2 * width, 0x0d, 0x13, 0x20, 255]);
});

test("Mermaid draws the export, with every name as it is", async ({ app, page, browser }) => {
  await app.paste(ODD);
  const source = String(await exported(app, "Mermaid"));
  await choose(app, "Export the picture", "Copy as Mermaid");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(source);

  const other = await browser.newPage();
  await other.addScriptTag({ path: "node_modules/mermaid/dist/mermaid.min.js" });
  await other.evaluate(async (source) => {
    document.body.innerHTML = (await mermaid.render("chart", source)).svg;
  }, source);
  // It wraps lines at spaces.
  const bare = (text) => text.replaceAll(" ", "");
  const labels = await other.locator(".node, .cluster").allTextContents();
  expect(labels.map((it) => bare(it).replace(/(·Compute|DBMS)$/, "")).sort()).toEqual(
    NAMES.map(bare).sort(),
  );
  await expect(other.locator("img")).toHaveCount(0);
  await other.close();
});

test("Graphviz draws the export, with every name as it is", async ({ app, browser }) => {
  test.skip(Boolean(spawnSync("dot", ["-V"]).error), "Graphviz is not installed");
  await app.paste(ODD);
  const { stdout, stderr } = spawnSync("dot", ["-Tsvg"], {
    input: await exported(app, "Graphviz DOT"),
  });
  expect(String(stderr)).not.toMatch(/error|syntax/i);
  expect((await textsIn(browser, String(stdout), ".node text:first-of-type")).sort()).toEqual(
    NAMES.toSorted(),
  );
});
