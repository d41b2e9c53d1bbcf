// The installed app: without a network, from one release to the next, and beside other sites.

import { cp, mkdtemp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { release } from "../scripts/bundling/offline.mjs";
import { serve } from "../scripts/static-server.mjs";
import { test as base, expect } from "./app.js";
import { append, banners, expectAccessible, newTab, openExample, projectMenu } from "./projects.js";
import { DESCRIPTOR, machines, PATTERNED, VALID } from "./templates.js";

const DIST = fileURLToPath(new URL("../dist/", import.meta.url));

const test = base.extend({
  /** A copy of the site on a server of its own, which a test may change and stop. */
  host: async ({ closedApp }, use) => {
    const folder = await mkdtemp(join(tmpdir(), "toscope-"));
    await cp(DIST, folder, { recursive: true });
    const server = await serve({ folder, base: "/deep/down/" });
    closedApp.url = server.url;
    closedApp.allowed.push(new RegExp(`^request: (blob:)?${new URL(server.url).origin}/`));
    await use({ ...server, folder });
    server.close();
    await rm(folder, { recursive: true });
  },
});

test.use({ serviceWorkers: "allow" });
// Each starts the app several times.
test.slow();

async function keptOffline(app) {
  const { page, url } = app;
  await app.settled();
  await expect
    .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.scriptURL))
    .toBe(`${url}service-worker.js`);
}

const cacheNames = (app) => app.page.evaluate(() => caches.keys());
const buildOf = (app) => app.page.locator("meta[name=toscope-build]").getAttribute("content");

/** Gives how the installation of what is now on the server ends. */
function lookForUpdate({ page }) {
  return page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    return installing.state;
  });
}

/** Turns the site in `folder` into its next release, in which every script has a new name. */
async function deriveRelease(folder) {
  const names = (await readdir(folder)).filter((name) => /-[A-Z0-9]{8}\./.test(name));
  const next = (text) =>
    names.reduce((all, name, index) => {
      const hash = `NEXT${String(index).padStart(4, "0")}`;
      return all.replaceAll(name, name.replace(/[A-Z0-9]{8}(?=\.)/, hash));
    }, text);
  for (const name of [...names, "index.html"]) {
    const path = join(folder, name);
    if (!name.endsWith(".wasm")) await writeFile(path, next(await readFile(path, "utf8")));
    await rename(path, join(folder, next(name)));
  }
  await release(folder);
}

test("after one visit all of it works with the server stopped", async ({
  closedApp: app,
  page,
  host,
}) => {
  await app.open();
  await app.paste(VALID);
  await keptOffline(app);
  host.close();

  await page.reload();
  await expect(app.node("monitor")).toBeVisible();
  // An engine, a profile, a second worker, an example and a page that the first visit did not use.
  await app.paste(PATTERNED);
  await expect(page.locator("[data-problem]")).toContainText(["must match"]);
  await app.paste(DESCRIPTOR);
  await expect(page.locator("[data-problem]")).toContainText(["SOL001 2.7.1"]);
  await app.paste(machines(70));
  await expect(app.node("vm1")).toBeAttached();
  const tab = await newTab(app, `${app.url}index.html?from=bookmark`);
  await openExample(tab, "Lending library");
  await expect(tab.status).toHaveText("No problems");
  await tab.page.goto(`${app.url}third-party-notices.txt`);
  await expect(tab.page.locator("body")).toContainText("leptos");

  const entries = await readdir(DIST, { recursive: true });
  const isOfApp = (name) => !/^(service-worker|viewer|embed)\b/.test(name);
  const files = entries.filter((name) => name.includes(".") && isOfApp(name));
  const sizes = await page.evaluate(
    (files) => Promise.all(files.map(async (name) => (await (await fetch(name)).blob()).size)),
    files,
  );
  expect(sizes).toEqual(
    await Promise.all(files.map(async (name) => (await readFile(join(DIST, name))).length)),
  );
});

test("a new release is offered when it is whole, and never mixes with the old", async ({
  closedApp: app,
  page,
  host,
}) => {
  await app.open();
  await keptOffline(app);
  const oldTab = await newTab(app);
  const first = await buildOf(app);

  await deriveRelease(host.folder);
  const wasm = (await readdir(host.folder)).find((name) => name.startsWith("worker_bg"));
  const whole = await readFile(join(host.folder, wasm));
  await writeFile(join(host.folder, wasm), whole.subarray(0, 1000));
  expect(await lookForUpdate(app)).toBe("redundant");
  await expect(banners(app)).toHaveText("");

  await writeFile(join(host.folder, wasm), whole);
  expect(await lookForUpdate(app)).toBe("installed");
  await expect(banners(app)).toContainText("A new release");
  await expectAccessible(app);
  host.close();
  await page.reload();
  await app.settled();
  expect(await buildOf(app)).toBe(first);

  const loaded = [];
  page.on("request", (request) => loaded.push(request.url()));
  await append(app, "# typed just before");
  await app.button("Reload to update").click();
  await expect(page.locator("meta[name=toscope-build]")).not.toHaveAttribute("content", first);
  await app.settled();
  expect(await app.text()).toContain("# typed just before");
  await expect(banners(app)).toHaveText("");
  const code = loaded.filter((url) => /\.(js|wasm|css)$/.test(url));
  expect(new Set(code.map((url) => url.includes("NEXT")))).toEqual(new Set([true]));

  // The old tab starts its second worker only now, when the server has stopped.
  const started = oldTab.page.waitForEvent("worker");
  await oldTab.paste(machines(70));
  await expect(oldTab.node("vm1")).toBeAttached();
  expect((await started).url()).not.toContain("NEXT");
  await expect(banners(oldTab)).toContainText("A new release");
  expect(await cacheNames(app)).toHaveLength(2);

  await oldTab.page.close();
  await page.reload();
  await expect.poll(() => cacheNames(app)).toEqual([`toscope ${app.url} ${await buildOf(app)}`]);
});

test("it leaves other files, other caches and another copy of itself alone", async ({
  closedApp: app,
  page,
  host,
}) => {
  await cp(DIST, join(host.folder, "beta"), { recursive: true });
  await deriveRelease(join(host.folder, "beta"));
  await writeFile(join(host.folder, "other.html"), "<link rel=icon href=icon.svg>A neighbour");
  await app.open();
  await keptOffline(app);
  await page.evaluate(async () =>
    (await caches.open("theirs")).put("index.html", new Response("!")),
  );
  const beta = await newTab(app, `${app.url}beta/`);
  await keptOffline(beta);
  const builds = [await buildOf(app), await buildOf(beta)];
  expect(builds[0]).not.toBe(builds[1]);

  await beta.page.goto(`${app.url}other.html`);
  const response = await beta.page.reload();
  expect([await response.text(), response.fromServiceWorker()]).toEqual([
    expect.stringContaining("A neighbour"),
    false,
  ]);

  host.close();
  for (const tab of [app, beta]) {
    await tab.open();
    await expect(tab.node("shop")).toBeVisible();
  }
  expect([await buildOf(app), await buildOf(beta)]).toEqual(builds);
  expect(await cacheNames(app)).toEqual([
    `toscope ${app.url} ${builds[0]}`,
    "theirs",
    `toscope ${beta.url} ${builds[1]}`,
  ]);
});

test("Chromium finds the app installable, with its file handlers", async ({ playwright, site }) => {
  // Nothing can be installed from the headless shell, or the private windows of the other tests.
  const context = await playwright.chromium.launchPersistentContext("", {
    executablePath: process.env.TOSCOPE_CHROMIUM,
  });
  try {
    const page = await context.newPage();
    const browser = await context.newCDPSession(page);
    const errors = async () =>
      (await browser.send("Page.getInstallabilityErrors")).installabilityErrors;
    await page.goto(`${site.url}third-party-notices.txt`);
    expect(await errors()).not.toEqual([]);
    await page.goto(site.url);
    expect(await errors()).toEqual([]);
    const { manifest, data, errors: faults } = await browser.send("Page.getAppManifest");
    expect(faults).toEqual([]);
    expect([manifest.scope, manifest.startUrl]).toEqual([site.url, site.url]);
    const [{ accept }] = JSON.parse(data).file_handlers;
    expect(Object.values(accept).flat()).toEqual([".yaml", ".yml", ".csar"]);
  } finally {
    await context.close();
  }
});

test.describe(() => {
  test.use({ serviceWorkers: "block" });

  test("a file that the system hands over opens as a project", async ({ closedApp: app, page }) => {
    await page.addInitScript((text) => {
      LaunchQueue.prototype.setConsumer = async (consume) => {
        const folder = await navigator.storage.getDirectory();
        const handle = await folder.getFileHandle("handed.yaml", { create: true });
        await new Blob([text]).stream().pipeTo(await handle.createWritable());
        consume({ files: [] });
        consume({ files: [handle] });
      };
    }, VALID);
    await app.open();
    await expect(app.node("monitor")).toBeVisible();
    await expect(projectMenu(app)).toContainText("handed");
  });

  test("the policy refuses inline and foreign code", async ({ app, page }) => {
    app.allowed.push(/Content.Security.Policy/, /data:text\/javascript/);
    await page.evaluate(() => {
      window.refused = [];
      addEventListener("securitypolicyviolation", (event) =>
        refused.push(event.effectiveDirective),
      );
      const add = (tag, properties) =>
        document.body.append(Object.assign(document.createElement(tag), properties));
      add("script", { textContent: "window.ran = true" });
      add("script", { src: "data:text/javascript,window.ran=true" });
      add("style", { textContent: "body { display: none }" });
      document.body.setAttribute("style", "display: none");
    });
    await expect
      .poll(() => page.evaluate(() => refused.sort()))
      .toEqual(["script-src-elem", "script-src-elem", "style-src-attr", "style-src-elem"]);
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
    await expect(page.locator(".cm-scroller")).toHaveCSS("display", "flex");
  });
});
