// The design document: downloaded from the page, and read in a browser, on screen and on paper.

import { spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./app.js";
import { zip } from "./files-zip.js";
import { topology } from "./templates.js";

const SHOP = await readFile("static/examples/web-shop.yaml", "utf8");
const META =
  "TOSCA-Meta-File-Version: 1.0\nCSAR-Version: 1.1\nCreated-By: me\nEntry-Definitions: gateway.yaml\n";

async function openShop(app) {
  await app.openFile("web-shop.yaml", SHOP);
  await expect(app.page.getByRole("banner")).toContainText("web-shop");
  await app.settled();
}

function printed(format, path, input) {
  return String(
    spawnSync("target/debug/toscope", ["doc", path, "--format", format], { input }).stdout,
  );
}

test("both menus give the command's document", async ({ app }) => {
  await openShop(app);
  const path = "static/examples/web-shop.yaml";
  expect(await app.download(() => app.chooseDownload("Document as HTML"))).toEqual({
    name: "web-shop.html",
    text: printed("html", path),
  });
  await app.button("Export the picture").click();
  const item = app.page.getByRole("menuitem", { name: "Document as Markdown" });
  expect(await app.download(() => item.click())).toEqual({
    name: "web-shop.md",
    text: printed("markdown", path),
  });
});

test("a package has the command's document too, with each flavour", async ({ app }) => {
  const files = { "TOSCA-Metadata/TOSCA.meta": META };
  for (const path of ["gateway.yaml", "types.yaml", "flavours/ha.yaml", "flavours/scalable.yaml"])
    files[path] = await readFile(`static/examples/session-gateway/${path}`, "utf8");
  const archive = zip(files);
  await app.openFile("gateway.csar", archive);
  await expect(app.activeTab).toContainText("gateway.yaml");
  await app.settled();
  const { text } = await app.download(() => app.chooseDownload("Document as HTML"));
  expect(text.match(/<h2>Flavour /g)).toHaveLength(2);
  expect(text).toBe(printed("html", "-", archive));
});

test("it has a value that was still being typed", async ({ app }) => {
  await openShop(app);
  await app.select("shop");
  await app.control("context_root").fill("/outlet");
  const { text } = await app.download(() => app.chooseDownload("Document as Markdown"));
  expect(text).toContain("| `context_root` | `/outlet` |");
});

test("it asks for nothing, follows the theme, and fits a phone and a sheet of paper", async ({
  browser,
}) => {
  const long = "x".repeat(300);
  const nodes = Array.from(
    { length: 12 },
    (_, n) => `    n${n}: { type: Compute, requirements: [dependency: ${long}] }\n`,
  );
  const template = topology(
    `    ${long}: { type: Compute, description: <script>alert(1)</script> }\n${nodes.join("")}`,
  );
  const context = await browser.newContext({
    colorScheme: "dark",
    viewport: { width: 360, height: 700 },
  });
  const page = await context.newPage();
  const requests = [];
  await context.route("**", (route) => {
    requests.push(route.request().url());
    return route.fulfill({ contentType: "text/html", body: printed("html", "-", template) });
  });
  await page.goto("http://localhost/design.html");
  await expect(page.getByRole("cell", { name: "<script>alert(1)</script>" })).toBeVisible();
  const overflow = (selector) =>
    page
      .locator(selector)
      .evaluateAll((all) => Math.max(...all.map((it) => it.scrollWidth - it.clientWidth)));
  const box = page.locator("[data-node=n0] .dg-box");

  expect(await overflow("html")).toBe(0);
  await expect(box).toHaveCSS("fill", "rgb(30, 41, 59)");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  // The width of the text on A4.
  await page.setViewportSize({ width: 680, height: 990 });
  await page.emulateMedia({ media: "print" });
  expect(await overflow("html, .scrolls")).toBe(0);
  await expect(box).toHaveCSS("fill", "rgb(255, 255, 255)");
  await expect(page.locator("body")).toHaveCSS("color", "rgb(15, 23, 42)");
  expect(requests).toEqual(["http://localhost/design.html"]);
  await context.close();
});
