// Links that hold a project, and addresses that name one.

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { deflateSync, inflateSync } from "node:zlib";
import { expect, test } from "./app.js";
import { service, TYPES } from "./files-templates.js";
import { unzip, zip } from "./files-zip.js";
import {
  append,
  choose,
  downloadBy,
  expectAccessible,
  expectProjects,
  newTab,
  openExample,
  projectMenu,
  saved,
} from "./projects.js";
import { SIZED, VALID } from "./templates.js";

const frozen = async (version) =>
  (await readFile(new URL(`fixtures/link-${version}.txt`, import.meta.url), "utf8")).trim();
const [FORMAT_1, FORMAT_2] = [await frozen(1), await frozen(2)];

/** These two follow docs/formats.md, and share no code with the app. */
function fragment(json) {
  const data = deflateSync(typeof json === "string" ? json : JSON.stringify(json)).toString(
    "base64url",
  );
  return `#project=1.${data.length}.${data}`;
}

function unpack(link) {
  return JSON.parse(inflateSync(Buffer.from(link.split(".").at(-1), "base64url")));
}

async function copyLink(app) {
  await expect(app.page.getByRole("textbox", { name: "Link" })).toHaveValue(/#project=/);
  await app.button("Copy link").click();
  await expect(app.page.getByRole("dialog")).toContainText("Copied.");
  return app.page.evaluate(() => navigator.clipboard.readText());
}

test("a link carries the project to another browser, and tried values only on request", async ({
  app,
  page,
  browser,
}) => {
  const text = `${SIZED}# Zoë 🙂\n`.replaceAll("\n", "\r\n");
  await app.paste(text);
  await app.tryInput("zone", "confidential");
  await app.button("Share").click();
  await expect(page.getByRole("list", { name: "Contains" })).toContainText("service.yaml");
  await expect(page.getByRole("list", { name: "Leaves out" })).toContainText("tried for zone");
  const files = [{ path: "service.yaml", text }];
  expect(unpack(await copyLink(app))).toEqual({ title: "Draft", files, entry: "service.yaml" });
  await expectAccessible(app);

  await page.getByRole("checkbox", { name: "input values" }).check();
  await expect(page.getByRole("list", { name: "Contains" })).toContainText("tried for zone");
  const context = await browser.newContext({ serviceWorkers: "block" });
  const theirs = await newTab(app, await copyLink(app), context);
  await expect(theirs.notices).toContainText("1 file, with tried input values");
  expect(await theirs.text()).toBe(text);
  await theirs.tab("Inputs").click();
  await expect(theirs.input("zone").locator("input")).toHaveValue("confidential");
  await context.close();

  await app.button("Close").click();
  await append(app, `# ${randomBytes(60_000).toString("base64")}`);
  await app.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("too long for a link");
  await expect(app.button("Copy link")).toBeHidden();
});

test("the frozen link of format 1 opens beside the user's work", async ({ app, page }) => {
  await app.paste(VALID);
  // As it is pasted from the end of a sentence.
  await page.goto(`${app.url}${FORMAT_1}).`);
  await expect(app.node("till")).toBeVisible();
  await expect(app.notices).toContainText("Opened “Café” from a link: 2 files");
  await page.reload();
  await expect(app.status).toHaveText("No problems");
  await app.tab("Outputs").click();
  await expect(app.output("sign").locator(".evaluated span")).toHaveText("Zoë: 12");
  await expectProjects(app, ["Draft"]);

  await append(app, "# mine now");
  await saved(app);
  expect(page.url()).toBe(app.url);
  await choose(app, "Draft");
  await expect(app.node("monitor")).toBeVisible();
  expect(await app.text()).toBe(VALID);
});

test("a link holds an import from above, also where version 1 was made of it", async ({
  app,
  page,
}) => {
  await app.paste(service("../types.yaml"));
  await app.openFile("types.yaml", TYPES, "Add the file…");
  await expect(app.status).toHaveText("No problems");
  await app.button("Share").click();
  const link = await copyLink(app);
  expect(link).toContain("#project=2.");
  for (const address of [link, link.replace("=2.", "=1.")]) {
    const theirs = await newTab(app, address);
    await expect(theirs.notices).toContainText("from a link: 2 files");
    await expect(theirs.status).toHaveText("No problems");
    const names = Object.keys(unzip(await downloadBy(theirs, "Download")));
    expect(names.filter((it) => it.endsWith(".yaml"))).toEqual([
      "Definitions/service.yaml",
      "types.yaml",
    ]);
    await theirs.page.close();
  }
  await page.goto(link.replace("#", "viewer.html#"));
  await expect(app.node("cache")).toBeVisible();
  await expect(app.button("No problems")).toBeVisible();
});

test("a link holds the scripts of a CSAR, and both sides are told what it leaves out", async ({
  app,
  page,
}) => {
  const logo = Buffer.from([0, 1, 2]);
  await app.openFile("a.csar", zip({ "a.yaml": VALID, "run.sh": "echo é\r\n", "logo.png": logo }));
  await expect(app.node("monitor")).toBeVisible();
  await app.button("Share").click();
  await expect(page.getByRole("list", { name: "Contains" })).toContainText("text files: run.sh");
  await expect(page.getByRole("list", { name: "Leaves out" })).toContainText("not text: logo.png");
  const link = await copyLink(app);
  await page.getByRole("checkbox", { name: "scripts" }).uncheck();
  await expect(page.getByRole("list", { name: "Leaves out" })).toContainText("run.sh");
  expect(unpack(await copyLink(app)).files).toHaveLength(1);

  // By way of the frame, and its link to the editor.
  await page.goto(link.replace("#", "viewer.html#"));
  await page.goto(await page.getByRole("link", { name: "Open in editor" }).getAttribute("href"));
  await expect(app.notices).toContainText("It leaves out 1 file of the sender's: logo.png");
  expect(String(unzip(await downloadBy(app, "Download"))["run.sh"].bytes)).toBe("echo é\r\n");
});

test("the frozen link of format 2 opens", async ({ closedApp: app, page }) => {
  await page.goto(app.url + FORMAT_2);
  await expect(app.node("till")).toBeVisible();
  await expect(app.status).toHaveText("No problems");
  await expect(app.notices).toContainText(
    "leaves out 2 files of the sender's, among them logo.png",
  );
  const { bytes } = unzip(await downloadBy(app, "Download"))["Definitions/open.bat"];
  expect(bytes).toEqual(Buffer.from("echo caf\xe9\r\n", "latin1"));
});

test("a link that is cut, damaged or hostile says so, and harms nothing", async ({ app, page }) => {
  await app.paste(VALID);
  const project = (path, text) => fragment({ title: "x", files: [{ path, text }] });
  const middle = FORMAT_1.length >> 1;
  for (const [link, message] of [
    [FORMAT_1.slice(0, -1), "cut short: it has"],
    [`${FORMAT_1.slice(0, middle)}AAAA${FORMAT_1.slice(middle + 4)}`, "damaged"],
    ["#project=1.4", "cut short"],
    ["#project=1.4.%%%%", "damaged"],
    [FORMAT_1.replace("=1.", "=3."), "newer toscope"],
    [fragment("[1, 2"), "damaged"],
    [project("a.yaml", " ".repeat(100 * 2 ** 20)), "over 20 MB"],
    [project("../a/../../b.yaml", VALID), "damaged"],
    [project("a.yaml", 7), "damaged"],
  ]) {
    await page.goto(app.url + link);
    await expect(app.notices).toContainText(message);
    await app.button("Dismiss").click();
  }
  await page.reload();
  await expect(app.notices).toContainText("damaged");
  expect(await app.text()).toBe(VALID);
});

test.describe("with another origin", () => {
  const VERSION = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
  const FILES = {
    "/repo/my shop/service.yaml": `${VERSION}imports: [../types/all.yaml]
topology_template: { node_templates: { far: { type: Far } } }\n`,
    "/repo/types/all.yaml": `${VERSION}imports: [far.yaml]\n`,
    "/repo/types/far.yaml": `${VERSION}imports: [all.yaml]
node_types: { Far: { derived_from: tosca.nodes.Root } }\n`,
    "/closed.yaml": VALID,
    "/packed.csar": zip({ "main.yaml": SIZED, "notes.txt": "Packed" }),
  };
  let server;
  let origin;
  let asked;

  test.beforeEach(async () => {
    asked = [];
    server = createServer((request, response) => {
      const path = decodeURIComponent(request.url);
      asked.push(path);
      if (path !== "/closed.yaml") response.setHeader("access-control-allow-origin", "*");
      response.writeHead(FILES[path] ? 200 : 404).end(FILES[path]);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    origin = `http://127.0.0.1:${server.address().port}`;
  });

  test.afterEach(() => server.close().closeAllConnections());

  test("?url= opens a template with its imports, or an archive, or says why not", async ({
    app,
    page,
  }) => {
    app.allowed.push(new RegExp(origin), /404|ERR_FAILED/);
    await app.paste(VALID);
    await saved(app);
    await page.goto(
      `${app.url}?url=${encodeURIComponent(`${origin}/repo/my%20shop/service.yaml`)}`,
    );
    await expect(app.node("far")).toBeVisible();
    await expect(app.status).toHaveText("No problems");
    await expect(app.notices).toContainText("with 2 imports");
    expect(asked).toEqual(Object.keys(FILES).slice(0, 3));
    await app.button("Share").click();
    expect(unpack(await copyLink(app)).entry).toBe("my shop/service.yaml");

    await page.goto(`${app.url}?url=${origin}/packed.csar`);
    await expect(app.activeTab).toContainText("main.yaml");
    await expect(app.node("vm")).toBeVisible();

    for (const [url, message] of [
      [`${origin}/nothing.yaml`, "the server answered 404"],
      [`${origin}/closed.yaml`, "CORS"],
      ["index.html", "is a web page"],
      ["data:text/plain,a", "not an http or https address"],
    ]) {
      await page.goto(`${app.url}?url=${encodeURIComponent(url)}`);
      await expect(app.notices).toContainText(message);
      await expect(projectMenu(app)).toHaveText("Draft");
    }
  });

  test("no request leaves the origin unless the user asks for it", async ({
    app,
    page,
    context,
  }) => {
    const requests = [];
    context.on("request", (request) => requests.push(request.url()));
    const text = `${VERSION}description: <img src="${origin}/picture.png">
metadata: { icon: ${origin}/icon.png }
repositories: { theirs: ${origin}/repo/ }
imports:
  - ${origin}/repo/types/all.yaml
  - { file: types/far.yaml, repository: theirs }
topology_template:
  node_templates:
    vm: { type: Compute, artifacts: { image: ${origin}/disk.iso } }\n`;
    await page.goto(app.url + fragment({ title: origin, files: [{ path: "a.yaml", text }] }));
    await app.select("vm");
    await append(app, "# edited");
    await saved(app);
    await page.reload();
    await expect(page.locator("[data-problem=import-not-loaded]").first()).toBeVisible();
    await app.button("Share").click();
    await copyLink(app);
    await app.button("Close").click();
    await openExample(app, "Lending library");
    expect(requests).toContain(app.url);
    expect(requests.filter((url) => !url.startsWith(app.url))).toEqual([]);
    expect(asked).toEqual([]);

    app.allowed.push(new RegExp(origin));
    await page.goto(`${app.url}?url=${origin}/repo/types/all.yaml`);
    await expect(app.notices).toContainText("with 1 import");
    expect(asked).toEqual(["/repo/types/all.yaml", "/repo/types/far.yaml"]);
  });
});
