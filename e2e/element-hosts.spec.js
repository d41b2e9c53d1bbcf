// The manual's recipe for each host, and the snippets of the Share dialog.

import { execFile } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { serve } from "../scripts/static-server.mjs";
import { documented, expect, test } from "./embedding.js";
import { machines, VALID } from "./templates.js";

const ODD = VALID.replace("# Ours alone.", "# <b>Ours</b> & theirs.");
const fence = (text, opening = "tosca") => `\`\`\`${opening}\n${text}\`\`\`\n`;
const inHtml = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** Serves what `program` builds of the files that `sources` gives for the site's address. */
async function built(app, program, options, sources) {
  const folder = test.info().outputPath("docs");
  const site = await serve({ folder: join(folder, "site") });
  app.allowed.push(new RegExp(`^request: (blob:)?${site.url}`));
  for (const [path, content] of Object.entries(sources(site.url))) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  await promisify(execFile)(join(process.env.TOSCOPE_DOC_TOOLS ?? "", program), options, {
    cwd: folder,
  });
  // The whole Chromium asks for one, and logs its absence.
  await writeFile(join(folder, "site", "favicon.ico"), "");
  return site;
}

test("MkDocs Material, with instant navigation and its theme switch", async ({ host, page }) => {
  const { app } = host;
  const site = await built(app, "mkdocs", ["build", "--strict"], (url) => ({
    "mkdocs.yml": `site_name: Guide
site_url: ${url}
theme:
  name: material
  font: false
  features: [navigation.instant, content.code.copy]
  palette:
    - { scheme: default, toggle: { icon: material/brightness-7, name: To dark } }
    - { scheme: slate, toggle: { icon: material/brightness-4, name: To light } }
${documented("extra_javascript", host.toscope)}`,
    "docs/index.md": `# Start\n\n${fence(ODD)}\n${fence("plain: yaml\n", "yaml")}\n[Go on](play.md)\n`,
    "docs/play.md": `# Play\n\n${fence(machines(2), "{ .tosca .editable }")}`,
  }));
  await page.goto(site.url);
  await expect(app.node("dbms")).toBeVisible();
  expect(await host.value()).toBe(ODD);
  await expect(page.locator("pre.tosca")).toBeHidden();
  await expect(page.getByText("plain: yaml")).toBeVisible();
  await page.getByTitle("To dark").click();
  await expect(page.locator(".toscope")).toHaveCSS("color-scheme", "dark");

  await page.evaluate(() => Object.assign(window, { isSamePage: true }));
  await page.getByRole("link", { name: "Go on" }).click();
  await expect(app.node("vm1")).toBeVisible();
  await app.editor.click();
  await page.keyboard.press("ControlOrMeta+End");
  // Each of these letters is a shortcut of the theme.
  await page.keyboard.type("# snp/f");
  expect(await host.value()).toBe(`${machines(2)}# snp/f`);
  await page.goBack();
  await expect(app.node("dbms")).toBeVisible();
  await expect(host.elements).toHaveCount(1);
  expect(await page.evaluate(() => window.isSamePage)).toBe(true);
  site.close();
});

test("Sphinx, with line numbers, a caption and an included file", async ({ host, page }) => {
  const { app } = host;
  const site = await built(app, "sphinx-build", ["-W", ".", "site"], () => ({
    "conf.py": documented("html_js_files", host.toscope),
    "two.yaml": machines(2),
    "index.rst": `Guide
=====

.. code-block:: tosca
   :linenos:
   :caption: The database

${ODD.replace(/^(?=.)/gm, "   ")}
.. literalinclude:: two.yaml
   :language: tosca
   :class: editable
`,
  }));
  await page.goto(site.url);
  await expect(app.node("dbms")).toBeVisible();
  expect(await host.value()).toBe(ODD);
  await expect(page.getByText("The database")).toBeVisible();
  await host.elements.last().scrollIntoViewIfNeeded();
  await expect(app.line("vm1")).toBeVisible();
  await expect(host.elements).toHaveCount(2);
  site.close();
});

test("the markup of mdBook", async ({ host, page }) => {
  const buttons = '<div class="buttons"><button>Copy</button></div>';
  await host.show(`<p>Write <code class="language-tosca">imports</code>.</p>
    <pre>${buttons}<code class="language-tosca show-source hljs">${inHtml(ODD)}</code></pre>`);
  await expect(page.locator(".listing-code")).toHaveText(ODD);
  expect(await host.value()).toBe(ODD);
  await expect(host.elements).toHaveCount(1);
});

test("the markup of Docusaurus, which React goes on changing", async ({ host, page }) => {
  const line = (text) =>
    `<div class="token-line"><span class="token plain">${inHtml(text)}</span><br></div>`;
  const lines = (text) => text.trimEnd().split("\n").map(line).join("");
  const block = `<div class="language-tosca theme-code-block"><div class="title">service.yaml</div>
    <div><pre class="prism-code language-tosca"><code>${lines(ODD)}</code></pre><button>Copy</button></div></div>`;
  await host.open(block, { attributes: 'data-has-hydrated="false"' });
  await page.waitForLoadState("networkidle");
  await expect(host.elements).toHaveCount(0);
  await page.evaluate(() => document.documentElement.setAttribute("data-has-hydrated", "true"));
  await host.ready(1);
  expect(await host.value()).toBe(ODD);

  const code = page.locator(".prism-code code");
  await code.evaluate((it, innerHTML) => Object.assign(it, { innerHTML }), lines(machines(2)));
  await expect(host.app.nodes).toHaveCount(2);
  await page.locator(".theme-code-block").evaluate((it) => it.remove());
  await expect(host.elements).toHaveCount(0);
});

test("the viewer page, in a frame and in a sandbox", async ({ host, page }) => {
  host.headers["access-control-allow-origin"] = "*";
  host.files["service.yaml"] = VALID;
  const frame = documented("<iframe", host.toscope).replace(
    "https://docs.example/service.yaml",
    `${host.url}service.yaml&select=dbms&theme=dark&editable=false`,
  );
  host.files["frames.html"] = frame + frame.replace("<iframe", '<iframe sandbox="allow-scripts"');
  host.app.allowed.push(/^request: blob:null/, /serviceWorker/);
  await page.goto(`${host.url}frames.html`);
  for (const element of await page.locator("iframe").all()) {
    const inside = element.contentFrame();
    await expect(inside.locator("[data-property=port]")).toContainText("5432");
    await expect(inside.locator(".toscope")).toHaveCSS("color-scheme", "dark");
    await expect(inside.locator(".viewer-text")).toHaveCount(0);
    expect((await inside.locator(".toscope").boundingBox()).height).toBe(480);
  }
  await page.goto(`${host.toscope}viewer.html`);
  await expect(page.getByText("No template is named")).toBeVisible();
});

test("each snippet of the Share dialog shows the project", async ({ host, page }) => {
  const { app } = host;
  const snippetOf = async (way) => {
    await app.button(way).click();
    await app.button("Copy snippet").click();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  await app.open();
  await app.settled();
  await app.paste(ODD);
  await app.button("Share").click();
  await expect(page.getByLabel("Snippet", { exact: true })).toHaveValue(/tosca-topology/);
  const snippets = [await snippetOf("Element"), await snippetOf("Iframe")];
  expect(await snippetOf("Code fence")).toBe(fence(ODD).trimEnd());
  expect(await snippetOf("Image")).toMatch(/^toscope render \S+\.yaml -o topology\.svg$/);

  // No script can hold this text, so the element is given the project as a link.
  await page.keyboard.press("Escape");
  const awkward = `${machines(2)}# </script> \`\`\`\n`;
  await app.paste(awkward);
  await app.button("Share").click();
  await expect(page.getByLabel("Snippet", { exact: true })).toHaveValue(/#project=/);
  expect(await snippetOf("Code fence")).toBe(`\`\`\`\`tosca\n${awkward}\`\`\`\``);
  snippets.push(await snippetOf("Element"));

  host.files["pasted.html"] = `<!doctype html>${snippets.join("\n")}`;
  await page.goto(`${host.url}pasted.html`);
  await expect(app.node("dbms")).toBeVisible();
  await expect(page.frameLocator("iframe").locator("[data-node=dbms]")).toBeVisible();
  await host.elements.last().scrollIntoViewIfNeeded();
  await expect(app.node("vm1")).toBeVisible();
  expect(await host.elements.evaluateAll((all) => all.map((it) => it.value))).toEqual([
    ODD,
    awkward,
  ]);
});
