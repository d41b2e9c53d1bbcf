// The fixture of every test: the site under a sub-path, and a page to drive as a user does.
//
// A test fails if the page logs anything, opens a browser dialog, or asks another origin.

import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { serve } from "../scripts/static-server.mjs";

export { expect };

export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern.
    async ({}, use) => {
      const site = await serve({ base: "/tools/toscope/" });
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],

  /** Not yet opened, for tests that prepare the page first. */
  closedApp: async ({ page, site }, use) => {
    const unexpected = [];
    page.on("console", (message) => unexpected.push(`${message.type()}: ${message.text()}`));
    page.on("pageerror", (error) => unexpected.push(`uncaught: ${error.stack}`));
    page.on("dialog", (dialog) => {
      unexpected.push(`dialog: ${dialog.type()}`);
      return dialog.accept();
    });
    page.context().on("request", (request) => {
      if (
        !request
          .url()
          .replace(/^blob:/, "")
          .startsWith(site.url)
      )
        unexpected.push(`request: ${request.url()}`);
    });
    const app = new App(page, site.url);
    await use(app);
    const allowed = [/Service Worker registration blocked by Playwright/, ...app.allowed];
    expect(unexpected.filter((line) => !allowed.some((pattern) => pattern.test(line)))).toEqual([]);
  },

  app: async ({ closedApp }, use) => {
    await closedApp.open();
    await closedApp.settled();
    await use(closedApp);
  },
});

class App {
  constructor(page, url) {
    this.page = page;
    this.url = url;
    /** Patterns of the logged lines and the requests that a test expects. */
    this.allowed = [];
    this.editor = page.locator(".cm-content");
    this.nodes = page.locator("[data-node]");
    this.problems = page.locator("[data-problem]");
    this.status = page.getByRole("status");
    this.inspector = page.getByRole("region", { name: "Inspector" });
    this.inspected = this.inspector.getByRole("heading", { level: 3 });
    this.canvas = page.locator(".canvas");
    this.scene = page.locator(".scene");
    this.activeTab = page.locator("[data-tab].is-active");
    this.notices = page.getByRole("region", { name: "Notices" });
  }

  async open() {
    await this.page.goto(this.url);
  }

  /** Waits until the workers have nothing left to do. */
  async settled() {
    await expect(this.page.locator(".toscope")).toHaveAttribute("data-busy", "false");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  node(name) {
    return this.page.locator(`[data-node=${JSON.stringify(name)}]`);
  }

  edge(source, target) {
    return this.page.locator(`[data-edge][data-source="${source}"][data-target="${target}"]`);
  }

  /** A node's own property comes before a capability's of the same name. */
  field(name) {
    return this.page.locator(`[data-property="${name}"]`).first();
  }

  control(name) {
    return this.field(name).locator("input, select, textarea").first();
  }

  tab(name) {
    return this.inspector.getByRole("tab", { name });
  }

  input(name) {
    return this.page.locator(`[data-input="${name}"]`);
  }

  output(name) {
    return this.page.locator(`[data-output="${name}"]`);
  }

  async tryInput(name, value) {
    await this.tab("Inputs").click();
    await this.input(name).locator("input").fill(value);
    await this.page.keyboard.press("Enter");
    await this.settled();
  }

  /** What axe finds wrong with the page. */
  async violations() {
    const { violations } = await new AxeBuilder({ page: this.page }).analyze();
    return violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
  }

  line(text) {
    return this.editor.locator(".cm-line", { hasText: text });
  }

  async select(name) {
    await this.node(name).locator(".dg-tile").click();
    await expect(this.inspected).toHaveText(name);
  }

  async selectEdge(source, target) {
    await this.edge(source, target).locator(".dg-label").click();
    await expect(this.inspector.getByRole("heading", { level: 2 })).toHaveText("Relationship");
  }

  async enter(name, value) {
    await this.control(name).fill(value);
    await this.control(name).press("Enter");
  }

  /** Through the real clipboard, into whatever has focus. */
  async pasteHere(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("ControlOrMeta+V");
  }

  async pasteWithoutWaiting(text) {
    await this.editor.focus();
    await this.page.keyboard.press("ControlOrMeta+A");
    await (text ? this.pasteHere(text) : this.page.keyboard.press("Delete"));
  }

  /** Replaces the whole text. */
  async paste(text) {
    await this.pasteWithoutWaiting(text);
    await this.settled();
  }

  /** The exact text in front, with every edit that was asked for, as a download gives it. */
  async text() {
    const hasOneFile = (await this.button("Download").getAttribute("title")).includes("the file");
    return (await (hasOneFile ? this.download() : this.downloadFile())).text;
  }

  /** The project, or what `start` downloads. */
  async download(start = () => this.page.keyboard.press("ControlOrMeta+S")) {
    const { name, path } = await this.downloaded(start);
    return { name, text: await readFile(path, "utf8") };
  }

  downloadFile() {
    return this.download(() => this.chooseDownload("Just the file in front"));
  }

  async chooseDownload(name) {
    await this.button("This file, a CSAR or a document").click();
    await this.page.getByRole("menuitem", { name }).click();
  }

  /** The name of what `start` downloads, and its path on disk. */
  async downloaded(start) {
    const started = this.page.waitForEvent("download", { timeout: 0 });
    await start();
    const download = await started;
    return { name: download.suggestedFilename(), path: await download.path() };
  }

  /** Answers the picker that a click on `control` opens. */
  async pick(control, files) {
    const chooser = this.page.waitForEvent("filechooser");
    await control.click();
    await (await chooser).setFiles(files);
  }

  async openFile(name, content, button = "Open") {
    await this.pick(this.button(button), upload(name, content));
  }

  /** Opens `{path: content}` as a folder, and waits until it is shown. */
  async openFiles(files) {
    const folder = base.info().outputPath("project");
    await rm(folder, { recursive: true, force: true });
    for (const [path, content] of Object.entries(files)) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), content);
    }
    await this.button("Files or a folder").click();
    await this.pick(this.page.getByRole("menuitem", { name: "A folder" }), folder);
    await expect(this.page.getByRole("banner")).toContainText("project");
    await expect(this.activeTab).toBeVisible();
    await this.settled();
  }

  /** A row of the file tree. That of a folder ends in `/`. */
  file(path) {
    return this.page.locator(`[data-file=${JSON.stringify(path)}]`);
  }
}

export function upload(name, content) {
  return { name, mimeType: "application/yaml", buffer: Buffer.from(content) };
}
