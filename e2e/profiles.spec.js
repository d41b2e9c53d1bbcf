// The types of ETSI SOL001 and of Cloudify, which are loaded when a template first imports them.

import { readFile } from "node:fs/promises";
import { expect, test } from "./embedding.js";
import { DESCRIPTOR, VALID } from "./templates.js";

const FACTS = /sol001-\w+\.txt$/;
const NOTE = "the types of ETSI SOL001 2.7.1 are built in";

test("they are loaded once, and serve the forms, completion and navigation", async ({
  app,
  page,
  context,
}) => {
  const loaded = [];
  context.on("request", (request) => loaded.push(...(request.url().match(FACTS) ?? [])));
  await app.paste(VALID);
  await page.reload();
  await expect(app.status).toHaveText("No problems");
  expect(loaded).toEqual([]);

  await app.paste(DESCRIPTOR);
  await expect(app.problems).toContainText([NOTE]);
  await expect(page.locator(".file-head")).toContainText("TOSCA 1.2 · ETSI SOL001 2.7.1");
  await app.line("description: Forwards").click();
  await expect(app.control("description")).toHaveValue("Forwards packets");

  await page.keyboard.press("End");
  await page.keyboard.type("\nnfvi_c");
  await expect(page.getByRole("listbox", { name: "Completions" })).toContainText(
    "nfvi_constraints",
  );
  await page.keyboard.press("Escape");

  await app.paste(DESCRIPTOR.replace("boot_order: true", "boot_order: [disk]"));
  await expect(page.locator(".file-head")).toContainText("ETSI SOL001 2.6.1");
  await app.line("type: tosca.nodes.nfv").click();
  await page.keyboard.press("F12");
  await expect(app.activeTab).toContainText("etsi_nfv_sol001_vnfd_types.yaml");
  await expect(app.line("tosca.nodes.nfv.Vdu.Compute:")).toBeVisible();
  await expect(app.editor).toHaveAttribute("aria-readonly", "true");
  expect(loaded).toHaveLength(1);
});

test("there is no verdict while they load, and an error if that fails", async ({
  app,
  context,
}) => {
  app.allowed.push(/Failed to (fetch|load)/);
  await app.paste(VALID);
  const held = [];
  await context.route(FACTS, (route) => held.push(route));
  await app.pasteWithoutWaiting(DESCRIPTOR);
  await expect.poll(() => held.length).toBe(1);
  await expect(app.status).toHaveText("Checking…");
  await expect(app.problems).toHaveCount(0);

  await context.route(FACTS, (again) => again.abort());
  await held[0].abort();
  await expect(app.problems).toContainText(["ETSI SOL001 could not be loaded"]);
  await expect(app.node("router")).toBeVisible();

  await context.unroute(FACTS);
  await app.paste(`${DESCRIPTOR}\n`);
  await expect(app.problems).toContainText([NOTE]);
});

test("a descriptor without imports gets the import in one click", async ({ app }) => {
  await app.paste(DESCRIPTOR.replace(/imports:\n.*\n\n/, ""));
  await app.problems.getByRole("button", { name: /^Import etsi_nfv_sol001_vnfd/ }).click();
  await expect(app.problems).toContainText([NOTE]);
  expect(await app.text()).toBe(DESCRIPTOR);
});

test("an element loads them only for a descriptor", async ({ host }) => {
  host.app.allowed.push(/status of 404/);
  Object.assign(host.files, { "docs/plain.yaml": VALID, "docs/vnfd.yaml": DESCRIPTOR });
  await host.show('<tosca-topology src="plain.yaml"></tosca-topology>');
  expect(host.loaded(FACTS)).toEqual([]);
  await host.set({ src: "vnfd.yaml" });
  await host.ready(2);
  expect((await host.received("ready"))[1]).toMatchObject({ errors: 0, warnings: 0 });
  expect(host.loaded(FACTS)).toHaveLength(1);
});

test("an element loads Cloudify's base types only for a blueprint", async ({ host }) => {
  const baseTypes = /cloudify-\w+\.txt$/;
  const blueprint = await readFile("static/examples/photo-archive.yaml", "utf8");
  host.app.allowed.push(/status of 404/);
  Object.assign(host.files, { "docs/plain.yaml": VALID, "docs/blueprint.yaml": blueprint });
  await host.show('<tosca-topology src="plain.yaml"></tosca-topology>');
  expect(host.loaded(baseTypes)).toEqual([]);
  await host.set({ src: "blueprint.yaml" });
  await host.ready(2);
  expect((await host.received("ready"))[1]).toMatchObject({ errors: 0, warnings: 0 });
  expect(host.loaded(baseTypes)).toHaveLength(1);
  expect(host.loaded(FACTS)).toEqual([]);
});
