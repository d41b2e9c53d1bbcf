// Runs the packaged extension in code-server, and has the gestures of VS Code.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { expect } from "@playwright/test";

const VSIX = resolve(
  import.meta.dirname,
  "..",
  process.env.CARGO_TARGET_DIR ?? "target",
  "toscope.vsix",
);
const SETTINGS = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "window.autoDetectColorScheme": true,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export class CodeServer {
  #home = mkdtempSync(join(tmpdir(), "toscope-code-"));
  #process;
  #url;

  /** `files` are in the folder that it opens. Unless `isTrusted`, it starts in Restricted Mode. */
  async start(files, { isTrusted = true } = {}) {
    for (const [path, content] of Object.entries(files)) this.write(path, content);
    this.write("../user-data/User/settings.json", JSON.stringify(SETTINGS));
    // With no gallery, it opens no connection of its own.
    const env = { ...process.env, HOME: this.#home, EXTENSIONS_GALLERY: "{}" };
    // Its own Node.js lies beside it.
    env.PATH = `${dirname(process.env.TOSCOPE_CODE_SERVER)}${delimiter}${env.PATH}`;
    const folders = ["user-data", "extensions"].map((it) => `--${it}-dir=${join(this.#home, it)}`);
    const program = process.env.TOSCOPE_CODE_SERVER;
    execFileSync(program, [...folders, "--install-extension", VSIX], { env, stdio: "pipe" });
    const options = ["--auth=none", "--bind-addr=127.0.0.1:0", "--disable-telemetry"];
    options.push("--disable-update-check", ...(isTrusted ? ["--disable-workspace-trust"] : []));
    this.#process = spawn(program, [...folders, ...options], { env, detached: true });
    for await (const line of createInterface(this.#process.stdout)) {
      this.#url = line.match(/listening on (http\S+)/)?.[1];
      if (this.#url) return void this.#process.stdout.resume();
    }
    throw new Error("code-server did not start");
  }

  async open(page) {
    await page.goto(`${this.#url}?folder=${encodeURIComponent(this.#path(""))}`);
    await page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
    return new Workbench(page);
  }

  write(path, content) {
    mkdirSync(dirname(this.#path(path)), { recursive: true });
    writeFileSync(this.#path(path), content);
  }

  read(path) {
    return readFileSync(this.#path(path), "utf8");
  }

  async stop() {
    if (this.#process?.exitCode === null) {
      process.kill(-this.#process.pid, "SIGKILL");
      await once(this.#process, "exit");
    }
    rmSync(this.#home, { recursive: true, force: true, maxRetries: 5 });
  }

  #path(path) {
    return join(this.#home, "shop", path);
  }
}

class Workbench {
  constructor(page) {
    this.page = page;
    this.text = page.locator(".editor-group-container .monaco-editor .view-lines").first();
    this.problems = page.locator("#status\\.problems a");
    this.webview = page.frameLocator("iframe.webview.ready:visible").frameLocator("#active-frame");
  }

  async openFile(name) {
    await this.page.getByRole("treeitem", { name, exact: true }).dblclick();
    await expect(this.page.locator(".tab.active", { hasText: name }).first()).toBeVisible();
  }

  async run(command) {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${command}`);
    await this.page
      .locator(".quick-input-list .label-name")
      .getByText(command, { exact: true })
      .first()
      .click();
  }

  async paste(text) {
    await this.text.click();
    await this.page.evaluate((it) => navigator.clipboard.writeText(it), text);
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  word(text) {
    return this.text.getByText(text).last();
  }

  async expectErrors(count) {
    const label = count === 0 ? /No Problems/ : new RegExp(`Errors: ${count}\\b`);
    await expect(this.problems).toHaveAttribute("aria-label", label);
  }
}
