// The fixture of the element's tests: a page of another origin than toscope's.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test as base, expect } from "./app.js";

export { expect };

const MANUAL = readFileSync(new URL("../docs/embedding.md", import.meta.url), "utf8");
const TYPES = { html: "text/html; charset=utf-8", js: "text/javascript", css: "text/css" };

/** The code block of the manual that holds `words`, for the toscope at `url`. */
export function documented(words, url) {
  const blocks = MANUAL.split(/^```+\w*\n/m).filter((_, at) => at % 2);
  return blocks
    .find((block) => block.includes(words))
    .replaceAll("https://example.org/toscope/", url)
    .replaceAll("https://example.org", new URL(url).origin);
}

export const inline = (text, attributes = "") =>
  `<tosca-topology ${attributes}><script type="text/yaml">\n${text.replace(/^(?=.)/gm, "      ")}    </script></tosca-topology>`;

export const test = base.extend({
  host: async ({ closedApp, page, site }, use) => {
    const host = new Host(page, site.url, closedApp);
    const server = createServer(({ url }, response) => {
      const path = decodeURIComponent(url.split("?")[0]).slice(1);
      const type = TYPES[path.split(".").at(-1)] ?? "application/octet-stream";
      const headers = { "content-type": type, ...host.headers };
      response.writeHead(path in host.files ? 200 : 404, headers).end(host.files[path]);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    host.url = `http://127.0.0.1:${server.address().port}/`;
    closedApp.allowed.push(new RegExp(`^request: (blob:)?${host.url}`));
    await use(host);
    server.close().closeAllConnections();
  },
});

class Host {
  /** What it serves, by path. */
  files = { "favicon.ico": "" };
  headers = {};

  constructor(page, toscope, app) {
    this.page = page;
    this.toscope = toscope;
    this.app = app;
    this.elements = page.locator("tosca-topology");
    this.element = this.elements.first();
    this.selected = page.locator(".details-title");
    this.requests = [];
    page.context().on("request", (request) => this.requests.push(request.url()));
  }

  async open(body, { head = "", attributes = "" } = {}) {
    this.files["docs/page.html"] =
      `<!doctype html><html lang="en" ${attributes}><title>Guide</title>
      <script type="module" src="${this.toscope}embed.js"></script>${head}
      <body><main><h1>Guide</h1>${body}</main>`;
    await this.page.addInitScript(() => {
      window.received = [];
      for (const type of ["ready", "select", "change"])
        addEventListener(`toscope-${type}`, ({ detail }) => received.push([type, detail]));
    });
    await this.page.goto(`${this.url}docs/page.html`);
  }

  /** Opens it, and waits for the first element. */
  async show(body, options) {
    await this.open(body, options);
    await this.ready(1);
  }

  /** Waits until `toscope-ready` has come this often. */
  async ready(count) {
    await expect
      .poll(async () => (await this.received("ready")).length)
      .toBeGreaterThanOrEqual(count);
  }

  received(type) {
    return this.page.evaluate(
      (type) => received.filter(([it]) => it === type).map((it) => it[1]),
      type,
    );
  }

  /** Sets attributes of the first element; `null` removes one. */
  set(attributes) {
    return this.element.evaluate((element, attributes) => {
      for (const [name, value] of Object.entries(attributes))
        value === null ? element.removeAttribute(name) : element.setAttribute(name, value);
    }, attributes);
  }

  value() {
    return this.element.evaluate((element) => element.value);
  }

  setValue(text) {
    return this.element.evaluate((element, value) => void Object.assign(element, { value }), text);
  }

  loaded(pattern) {
    return this.requests.filter((url) => pattern.test(url));
  }
}
