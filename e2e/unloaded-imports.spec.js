// An import that is not loaded: how the page and the element say so, and the ways to supply it.

import { once } from "node:events";
import { createServer } from "node:http";
import { upload } from "./app.js";
import { test as base, expect, inline } from "./embedding.js";
import { service, TYPES, VERSION } from "./files-templates.js";

const PARTLY = "Not fully checked: 1 error";
const SERVED = { "/v2/all.yaml": `${VERSION}imports: [cache.yaml]\n`, "/v2/cache.yaml": TYPES };

/** `origin` is a server whose `/latest/all.yaml` has moved. */
const test = base.extend({
  origin: async ({ closedApp }, use) => {
    const server = createServer(({ url }, response) => {
      response.setHeader("access-control-allow-origin", "*");
      if (url === "/latest/all.yaml") response.writeHead(302, { location: "/v2/all.yaml" }).end();
      else response.writeHead(url in SERVED ? 200 : 404).end(SERVED[url]);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const origin = `http://127.0.0.1:${server.address().port}`;
    closedApp.allowed.push(new RegExp(origin), /404/);
    await use(origin);
    server.close().closeAllConnections();
  },
});

async function add(app, name, text) {
  const chooser = app.page.waitForEvent("filechooser");
  await app.button("Add the file…").click();
  await (await chooser).setFiles(upload(name, text));
}

test("the imports of a redirected file start from its last URL", async ({ app, page, origin }) => {
  await app.paste(service(`${origin}/latest/all.yaml`));
  await expect(app.status).toHaveText(PARTLY);
  await expect(app.problems).toContainText("so Cache cannot be checked");
  await expect(app.node("cache")).toBeVisible();
  await expect(page.locator("g.has-error")).toHaveCount(0);
  await app.button("Fetch it").click();
  await expect(app.problems).toContainText(`${origin}/v2/cache.yaml`);
  await expect(app.status).toHaveText(PARTLY);
  await app.button("Fetch it").click();
  await expect(app.status).toHaveText("No problems");
  await expect(page.getByText("Saved in this browser")).toBeVisible();
  await page.reload();
  await expect(app.status).toHaveText("No problems");
});

test("a typo behind an import has its fix, and leaves a warning", async ({ app, origin }) => {
  const nodes = "topology_template:\n  node_templates:\n    vm: { type: tosca.nodes.Compoot }\n";
  await app.paste(`${VERSION}imports: [${origin}/a.yaml]\n${nodes}`);
  await expect(app.status).toHaveText(PARTLY);
  await app.button("Change to tosca.nodes.Compute").click();
  await expect(app.status).toHaveText("1 warning");
});

test("a file that is imported by name and version can be added", async ({ app }) => {
  await app.paste(service("caches:1.0"));
  await expect(app.status).toHaveText(PARTLY);
  await add(
    app,
    "any.yaml",
    `${TYPES}metadata: { template_name: caches, template_version: "1.0" }`,
  );
  await expect(app.status).toHaveText("No problems");
});

test("a limit leaves the text not fully checked", async ({ app }) => {
  await app.paste(`${VERSION}description: ${"[".repeat(200)}${"]".repeat(200)}\n`);
  await expect(app.problems).toHaveAttribute("data-problem", "limit-exceeded");
  await expect(app.status).toHaveText(PARTLY);
});

test("the reader of an element can fetch the file, or add it", async ({ host, origin }) => {
  const { app } = host;
  await host.show(inline(service(`${origin}/latest/all.yaml`)));
  expect(await host.received("ready")).toEqual([{ errors: 1, warnings: 0 }]);
  expect(host.loaded(/all\.yaml/)).toEqual([]);
  await app.button(PARTLY).click();
  await app.button("Fetch it").click();
  await expect(app.problems).toContainText(`${origin}/v2/cache.yaml`);
  await add(app, "copy.yaml", TYPES);
  await expect(app.button("No problems")).toBeVisible();
  expect(await host.received("change")).toEqual([]);
});

test("an element says why a file could not be fetched", async ({ host, origin }) => {
  const { app } = host;
  await host.show(inline(service(`${origin}/gone.yaml`)));
  await app.button(PARTLY).click();
  await app.button("Fetch it").click();
  await expect(app.notices).toContainText("the server answered 404");
  await expect(app.button(PARTLY)).toBeVisible();
});
