// Patterns and schemas, whose engines are loaded when a template first needs them.

import { expect, test } from "./embedding.js";
import { PATTERNED, VALID, WITH_SCHEMA } from "./templates.js";

const ENGINE = /(patterns|schemas)-\w+\.wasm$/;

const problems = (page) => page.locator("[data-problem]");

test("each engine is loaded once, by the first template that needs it", async ({
  app,
  page,
  context,
}) => {
  const loaded = [];
  context.on("request", (request) => loaded.push(...(request.url().match(ENGINE)?.slice(1) ?? [])));
  await app.paste(VALID);
  await page.reload();
  await expect(app.status).toHaveText("No problems");
  expect(loaded).toEqual([]);

  await app.paste(PATTERNED);
  await expect(problems(page)).toContainText(["must match"]);
  await app.select("account");
  await expect(app.control("shell").locator("option")).toContainText(["bash", "zsh"]);
  await expect(app.control("shell")).not.toContainText("csh");
  await app.enter("user", "Zoë");
  await expect(app.status).toHaveText("No problems");
  expect(loaded).toEqual(["patterns"]);

  await app.paste(WITH_SCHEMA);
  await expect(problems(page)).toContainText(["does not fit its schema"]);
  expect(loaded).toEqual(["patterns", "schemas"]);
});

test("there is no verdict while an engine loads, and an error if it fails", async ({
  app,
  page,
  context,
}) => {
  app.allowed.push(/Failed to (fetch|load)/);
  await app.paste(VALID);
  const held = [];
  await context.route(ENGINE, (route) => held.push(route));
  const sound = PATTERNED.replace("user: root", "user: ada");
  await app.pasteWithoutWaiting(sound);
  await expect.poll(() => held.length).toBe(1);
  await expect(app.status).toHaveText("Checking…");
  await expect(app.node("account")).toHaveCount(0);

  await context.route(ENGINE, (again) => again.abort());
  await held[0].abort();
  await expect(problems(page)).toContainText(["no pattern is checked"]);
  await expect(app.node("account")).toBeVisible();

  await context.unroute(ENGINE);
  await app.paste(`${sound}\n`);
  await expect(app.status).toHaveText("No problems");
});

test("an element loads an engine only for a template that needs it", async ({ host, page }) => {
  Object.assign(host.files, {
    "docs/plain.yaml": VALID,
    "docs/pattern.yaml": PATTERNED,
    "docs/schema.yaml": WITH_SCHEMA,
  });
  await host.show('<tosca-topology src="plain.yaml"></tosca-topology>');
  expect(host.loaded(ENGINE)).toEqual([]);
  await host.set({ src: "pattern.yaml" });
  await expect(problems(page)).toContainText(["must match"]);
  expect(host.loaded(ENGINE)).toHaveLength(1);
  await host.set({ src: "schema.yaml" });
  await expect(problems(page)).toContainText(["does not fit its schema"]);
});
