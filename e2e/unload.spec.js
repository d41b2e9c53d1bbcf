// A page is reloaded or closed right after a gesture, with real timers and real storage.

import { readFile } from "node:fs/promises";
import { deflateSync } from "node:zlib";
import { expect, test } from "./app.js";
import { box, drag } from "./diagram.js";
import {
  append,
  choose,
  expectProjects,
  newTab,
  projectMenu,
  readStore,
  saved,
  seedDatabase,
} from "./projects.js";
import { VALID } from "./templates.js";

const fixture = async (name) =>
  JSON.parse(await readFile(new URL(`fixtures/${name}.json`, import.meta.url)));
const journal = (app) =>
  app.page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("journal")));

/** More than `localStorage` holds. */
const LARGE = `${VALID}${`# ${"filling ".repeat(125)}\n`.repeat(6000)}`;

for (const [setting, args] of [
  ["a private window", undefined],
  ["a profile on disk", []],
  ["a profile with IndexedDB in SQLite", ["--enable-features=IdbSqliteBackingStore"]],
]) {
  test(`nothing is lost at a reload or a close, in ${setting}`, async ({
    closedApp,
    playwright,
    launchOptions,
  }, info) => {
    const questions = [];
    const launch = async () => {
      const launched = args
        ? await playwright.chromium.launchPersistentContext(info.outputPath("profile"), {
            ...launchOptions,
            args,
          })
        : closedApp.page.context();
      return launched.on("dialog", (dialog) => {
        questions.push(dialog.type());
        return dialog.accept();
      });
    };
    let context = await launch();
    let app = await newTab(closedApp, closedApp.url, context);
    await app.paste(VALID);
    await app.page.reload();
    await app.select("dbms");
    await app.control("port").fill("1234");
    await app.page.reload();
    await expect(app.line("port: 1234")).toBeVisible();

    await app.select("dbms");
    await app.enter("port", "4321");
    await app.page.close();
    app = await newTab(closedApp, closedApp.url, context);
    await expect(app.line("port: 4321")).toBeVisible();

    const before = await box(app, "monitor");
    await drag(app.page, { x: before.x + 5, y: before.y + 5 }, -120, -30);
    await app.page.reload();
    await expect(app.button("Tidy")).toBeVisible();

    await app.openFile("large.yaml", LARGE);
    await expect(projectMenu(app)).toHaveText("large.yaml");
    await saved(app);
    await append(app, "# last word");
    await app.page.keyboard.press("s");
    await app.page.reload();
    await app.settled();
    expect((await app.text()) === `${LARGE}# last words`).toBe(true);

    // A browser that is told to quit like this sends its pages no event at all.
    if (args) {
      await append(app, " for no");
      await app.page.keyboard.press("w");
      await context.close();
      context = await launch();
      app = await newTab(closedApp, closedApp.url, context);
      expect((await app.text()) === `${LARGE}# last words for now`).toBe(true);
    }
    expect([questions, await journal(app)]).toEqual([[], []]);
    await context.close();
  });
}

test("a field's value makes a project of a link, and a new title lasts", async ({ app, page }) => {
  const json = JSON.stringify({ title: "Theirs", files: [{ path: "a.yaml", text: VALID }] });
  const data = deflateSync(json).toString("base64url");
  await page.goto(`${app.url}#project=1.${data.length}.${data}`);
  await app.select("dbms");
  await app.control("port").fill("1234");
  await page.reload();
  await expect(app.line("port: 1234")).toBeVisible();

  await choose(app, "Rename");
  await page.getByRole("textbox", { name: "Title" }).fill("Mine");
  await page.keyboard.press("Enter");
  await page.reload();
  await expectProjects(app, ["Mine"]);
});

test("with no room in the journal the browser asks first, and staying loses nothing", async ({
  app,
  page,
}) => {
  await app.paste(VALID);
  await saved(app);
  await page.evaluate(() => {
    for (let size = 2 ** 23, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  page.removeAllListeners("dialog");
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await app.select("dbms");
  await app.control("port").fill("1234");
  await page.evaluate(() => location.reload());
  await asked;
  await expect(app.line("port: 1234")).toBeVisible();
  await expect(app.control("port")).toBeFocused();
  await saved(app);
  await expect.poll(() => readStore(app, "unsaved")).toEqual([]);
});

test("the frozen journal is taken up, but for the record that a later save has outdated", async ({
  closedApp: app,
  page,
}) => {
  await seedDatabase(app, await fixture("stored-1"));
  await page.evaluate(
    (records) => {
      for (const [key, record] of records) localStorage.setItem(key, JSON.stringify(record));
    },
    Object.entries(await fixture("journal-1")),
  );
  await app.open();
  await expect(app.node("counter")).toBeVisible();
  await expect(app.status).toHaveText("No problems");
  await expect(app.notices).toContainText("before it could make your last change");
  await expectProjects(app, ["Zoë's café", "Interrupted"]);
  await expect.poll(() => journal(app)).toEqual([]);
});

test("what a closing page of format 1 left behind keeps its dragged nodes", async ({
  closedApp: app,
}) => {
  const dump = await fixture("stored-1");
  const moves = [{ sheet: "down nested", node: "rescued", by: { x: 150, y: 40 } }];
  dump.stores.unsaved.records[0].view = { diagram: { moves } };
  await seedDatabase(app, dump);
  await app.open();
  await expect(app.node("rescued")).toBeVisible();
  await app.page.reload();
  await expect(app.button("Tidy")).toBeVisible();
});
