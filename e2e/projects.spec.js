// Work is never lost: not to an example, a reload, a crash, another tab or storage that fails.

import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { expect, test } from "./app.js";
import { unzip, zip } from "./files-zip.js";
import {
  append,
  banners,
  choose,
  downloadBy,
  expectAccessible,
  expectProjects,
  limitStorage,
  newTab,
  openExample,
  projectMenu,
  readStore,
  saved,
  saveStatus,
  seedDatabase,
} from "./projects.js";
import { machines, SIZED, VALID } from "./templates.js";

const FORMAT_1 = JSON.parse(await readFile(new URL("fixtures/stored-1.json", import.meta.url)));

test("an example replaces no work, and is no project until it is edited", async ({ app, page }) => {
  await app.paste(VALID);
  await page.keyboard.insertText("# mine");
  await openExample(app, "Single server");
  await expect(app.button("Undo")).toBeDisabled();
  await app.button("Go back to it").click();
  await expect(app.node("monitor")).toBeVisible();
  expect(await app.text()).toBe(`${VALID}# mine`);
  await app.button("Undo").click();
  expect(await app.text()).toBe(VALID);

  await openExample(app, "Render farm");
  await page.reload();
  await expect(app.node("renderer")).toBeVisible();
  await expectProjects(app, ["Draft"]);
  await append(app, "# mine too");
  await openExample(app, "Single server");
  await openExample(app, "Render farm");
  await append(app, "# and this");
  await expectProjects(app, ["Render farm 2", "Render farm", "Draft"]);
});

test("projects outlive a reload at once, and are renamed and deleted", async ({ app, page }) => {
  const spelt = `\ufeff${VALID.replaceAll("\n", "\r\n")}`;
  await app.openFile("mine.yaml", spelt);
  await expect(app.node("monitor")).toBeVisible();
  await choose(app, "Rename");
  await expect(page.getByRole("textbox", { name: "Title" })).toBeFocused();
  await page.keyboard.type("<b>Mine</b>");
  await expectAccessible(app);
  await page.keyboard.press("Enter");
  await expect(projectMenu(app)).toHaveText("<b>Mine</b>");
  await page.keyboard.press("Escape");
  await expect(projectMenu(app)).toBeFocused();

  await choose(app, "New project");
  await expect(projectMenu(app)).toHaveText("Draft");
  await app.paste(machines(2));
  await saved(app);
  await append(app, "# last words");
  await page.reload();
  await expect(app.line("# last words")).toBeVisible();

  await choose(app, "All projects");
  await app.button("Delete Draft").click();
  await expectAccessible(app);
  await app.button("Delete").click();
  await expect(page.locator(".project-name strong")).toHaveText(["<b>Mine</b>"]);
  await app.button("Close").click();
  await expect(app.node("monitor")).toBeVisible();
  expect(await app.text()).toBe(spelt);
  expect((await readStore(app, "texts")).map(([, text]) => text)).toEqual([spelt]);
  expect(await readStore(app, "unsaved")).toEqual([]);
});

test("a page that is killed mid-edit comes back with its text, inputs and view", async ({
  app,
  page,
  context,
}) => {
  await app.paste(SIZED);
  await app.tryInput("cpus", "4");
  await app.button("Display").click();
  await page.getByRole("menuitemcheckbox", { name: "Legend" }).click();
  await page.keyboard.press("Escape");
  await saved(app);

  // The clock stands still but for these steps: a key every tenth of a second, with no pause.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await append(app, "# ");
  for (const key of "0123456789") {
    await page.keyboard.press(key);
    await page.clock.runFor(100);
  }
  await expect.poll(async () => String(await readStore(app, "texts"))).toContain("# 0");
  await page.clock.resume();
  const crashed = page.waitForEvent("crash");
  (await context.newCDPSession(page)).send("Page.crash").catch(() => {});
  await crashed;

  const again = await newTab(app);
  expect(await again.text()).toContain(`${SIZED}# 0`);

  await expect(again.page.getByRole("group", { name: "Legend" })).toBeVisible();
  await again.tab("Inputs").click();
  await expect(again.input("cpus").locator("input")).toHaveValue("4");
});

test("a large deletion makes a version, which is viewed and restored", async ({ app, page }) => {
  await app.paste(VALID);
  await saved(app);
  await append(app, "# precious");
  await saved(app);
  await app.paste(machines(1));
  await choose(app, "Earlier versions");
  const rows = page.getByRole("dialog").getByRole("listitem");
  await expect(rows).toHaveCount(2);
  await expect(rows.first()).toContainText(/service.yaml: brings back \d+ lines/);
  await expectAccessible(app);
  await rows.last().getByRole("button", { name: "View" }).click();
  await expect(projectMenu(app)).toHaveText("Draft (earlier)");
  expect(await app.text()).toBe(VALID);

  await app.button("Go back to it").click();
  await expect(app.nodes).toHaveCount(1);
  for (const text of [`${VALID}# precious`, machines(1)]) {
    await choose(app, "Earlier versions");
    await rows.first().getByRole("button", { name: "Restore" }).click();
    await expect.poll(() => app.text()).toBe(text);
  }
  await expectProjects(app, ["Draft"]);
});

test("two tabs on one project lose neither's edits", async ({ app }) => {
  await app.paste(VALID);
  await saved(app);
  const other = await newTab(app);
  await append(app, "# first\n");
  await expect(other.line("# first")).toBeVisible();

  await append(other, "# from the other\n");
  await expect(banners(app)).toContainText("Another tab has changed this project");
  await expectAccessible(app);
  await append(app, "# from this\n");
  await expect(app.notices).toContainText("saved as “Draft (copy)”");
  await saved(app);
  await saved(other);
  await Promise.all([app.page.reload(), other.page.reload()]);
  await Promise.all([app.settled(), other.settled()]);
  expect(await app.text()).toBe(`${VALID}# first\n# from this\n`);
  expect(await other.text()).toBe(`${VALID}# first\n# from the other\n`);

  await choose(app, "All projects");
  await app.button("Delete Draft").click();
  await app.button("Delete").click();
  await expect(other.notices).toContainText("was deleted outside this tab");
  await append(other, "# still wanted");
  await expect(app.page.locator(".project-name strong")).toHaveText(["Draft (copy)", "Draft"]);
});

test("with storage blocked the app goes on, says so and offers a download", async ({
  closedApp: app,
  page,
}) => {
  await page.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  });
  await app.open();
  await expect(banners(app)).toContainText("storage is blocked");
  await app.paste(VALID);
  await expect(saveStatus(app)).toHaveText("Not saved");
  await expectAccessible(app);
  await openExample(app, "Single server");
  await expect(app.notices).toContainText("“Draft” is not saved, and lasts only while");
  expect(String(await downloadBy(app, "Download a copy"))).toBe(VALID);
  await choose(app, "Draft");
  await expect(app.node("monitor")).toBeVisible();

  app.allowed.push(/dialog: beforeunload/);
  const asked = page.waitForEvent("dialog");
  await page.reload();
  expect((await asked).type()).toBe("beforeunload");
});

test("with storage full nothing stored is harmed, and saving resumes", async ({
  closedApp: app,
}) => {
  const liftLimit = await limitStorage(app, 200_000);
  await app.open();
  await app.paste(VALID);
  await saved(app);
  // Storage compresses, so the filling must not.
  const filling = `# ${randomBytes(400_000).toString("base64")}`;
  await append(app, filling);
  await expect(banners(app)).toContainText("storage is full");
  expect(String(await downloadBy(app, "Download a copy"))).toBe(VALID + filling);
  // The example is kept too, as the project was opened.
  const texts = (await readStore(app, "texts")).map(([, text]) => text);
  expect(texts.filter((it) => !it.includes("A shop in three tiers"))).toEqual([VALID]);

  await liftLimit();
  await app.button("Save again").click();
  await saved(app);
  await expect(banners(app)).toHaveText("");
});

test("deleting versions makes room, and what was never saved is not said to be kept", async ({
  closedApp: app,
  page,
}) => {
  await limitStorage(app, 2_500_000);
  await app.open();
  // Storage compresses, so the filling must not.
  const filled = (bytes = 150_000) => `${VALID}# ${randomBytes(bytes).toString("base64")}`;
  let last;
  do {
    last = filled();
    await app.paste(last);
    await expect(saveStatus(app)).not.toHaveText("Saving…");
  } while ((await saveStatus(app).innerText()) !== "Not saved");
  await expect(banners(app)).toContainText("storage is full");
  await choose(app, "Earlier versions");
  const rows = page.getByRole("dialog").getByRole("listitem");
  await rows.first().getByRole("button", { name: "Restore" }).click();
  await expect(app.notices).toContainText("Nothing was restored");

  await choose(app, "Earlier versions");
  await expect(rows.nth(1)).toBeVisible();
  const revisions = async () => (await readStore(app, "versions")).map(([[, it]]) => it);
  const before = await revisions();
  const deleteNewest = async () => {
    await rows.first().getByRole("button", { name: "Delete" }).dblclick();
    await app.button("Delete").dblclick();
  };
  await deleteNewest();
  await expect.poll(revisions).not.toContain(before.at(-1));
  expect(await revisions()).toEqual(expect.arrayContaining(before.slice(0, -1)));
  // Chromium may have let one text too many in, and then the room of one version is not enough.
  await expect(saveStatus(app))
    .toHaveText("Saved in this browser", { timeout: 5000 })
    .catch(deleteNewest);
  await saved(app);
  await app.button("Close").click();
  expect((await readStore(app, "texts")).map(([, text]) => text)).toContain(last);

  await app.openFile("new.yaml", filled(600_000));
  await expect(banners(app)).toContainText("“new.yaml” is not saved");
  await choose(app, "Draft");
  await expect(app.notices).toContainText("“new.yaml” is not saved, and lasts only while");
  await app.button("Make room…").click();
  await app.button("Delete versions Draft").click();
  await expectAccessible(app);
  await app.button("Delete").click();
  await expect(banners(app)).toHaveText("");
  await page.reload();
  await expectProjects(app, ["Draft", "new.yaml"]);
  expect(await app.text()).toBe(last);
});

test("the browser is asked to keep an opened file, and the top bar has its answer", async ({
  app,
  page,
  context,
}) => {
  const caveat = app.button("(may be cleared)");
  // It only listens in.
  await page.evaluate(() => {
    const { persist } = StorageManager.prototype;
    StorageManager.prototype.persist = function () {
      window.wasAsked = true;
      return persist.call(this);
    };
  });
  await app.openFile("mine.yaml", VALID);
  await caveat.click();
  await expect(page.getByRole("dialog")).toContainText("may clear them");
  expect(await page.evaluate(() => window.wasAsked)).toBe(true);

  const browser = await context.newCDPSession(page);
  const { browserContextId } = (await browser.send("Target.getTargetInfo")).targetInfo;
  const session = await context.browser().newBrowserCDPSession();
  await session.send("Browser.grantPermissions", {
    permissions: ["durableStorage"],
    browserContextId,
  });
  await page.reload();
  await saved(app);
  await expect(caveat).toBeHidden();
});

async function storedTexts() {
  const result = (request) =>
    new Promise((done) => request.addEventListener("success", () => done(request.result)));
  const database = await result(indexedDB.open("toscope"));
  const texts = await result(database.transaction("texts").objectStore("texts").getAll());
  database.close();
  return texts;
}

test("an archive outlives a reload, and one that does not fit costs no text", async ({
  closedApp: app,
  page,
}) => {
  await limitStorage(app, 1_000_000);
  await app.open();
  const image = randomBytes(50_000);
  await app.openFile("small.csar", zip({ "main.yaml": VALID, "disk.img": image }));
  await saved(app);
  await page.reload();
  await expect(app.node("monitor")).toBeVisible();
  expect(unzip(await downloadBy(app, "Download"))["disk.img"].bytes).toEqual(image);

  const large = zip({ "main.yaml": machines(1), "disk.img": randomBytes(3_000_000) });
  await app.openFile("large.csar", large);
  await expect(banners(app)).toContainText("full. Only the text of “large.csar” is saved");
  // An archive has no file in front until the worker has found its entry.
  await expect(app.node("vm0")).toBeVisible();
  await append(app, "# still saved");
  await expect(app.line("# still saved")).toBeVisible();
  await expect
    .poll(() => page.evaluate(storedTexts))
    .toContainEqual(expect.stringContaining("# still saved"));
  app.allowed.push(/dialog: beforeunload/);
  await page.reload();
  await expect(app.notices).toContainText("did not keep disk.img");
  await expect(app.line("# still saved")).toBeVisible();
});

test("a crash of the UI leaves a plain screen that hands over the text", async ({ app, page }) => {
  app.allowed.push(/panicked|unreachable|broken on purpose/);
  await app.paste(VALID);
  await append(app, "# just typed");
  // The UI panics when it cannot make an element.
  await page.evaluate(() => {
    const createElement = document.createElement;
    document.createElement = () => {
      document.createElement = createElement;
      throw new Error("broken on purpose");
    };
    document.querySelector(".top-bar .menu > button").click();
  });
  await expect(page.getByRole("heading", { level: 1 })).toContainText("toscope has crashed");
  await expect(page.getByRole("textbox")).toHaveValue(`${VALID}# just typed`);
  await expect(page.getByRole("status")).toContainText("It is saved");
  expect(String(await downloadBy(app, "Download"))).toBe(`${VALID}# just typed`);
  await expectAccessible(app);

  app.allowed.push(/ERR_FAILED|preload/);
  await page.route(/page_bg.*\.wasm/, (route) => route.abort(), { times: 2 });
  await app.button("Reload").click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("could not start");
  await expect(page.getByRole("textbox")).toHaveValue(`${VALID}# just typed`);
});

test("the frozen database of format 1 opens, and its blob is not written again", async ({
  closedApp: app,
  page,
}) => {
  await seedDatabase(app, FORMAT_1);
  await page.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    window.written = [];
    IDBObjectStore.prototype.put = function (...record) {
      written.push(this.name);
      return put.apply(this, record);
    };
  });
  await app.open();
  await expect(projectMenu(app)).toHaveText("Interrupted");
  await expect(app.node("rescued")).toBeVisible();

  await choose(app, "Café");
  await expect(app.node("till")).toBeVisible();
  await expect(app.status).toHaveText("No problems");
  expect(await app.text()).toBe(FORMAT_1.stores.texts.records[1][1]);
  await app.tab("Outputs").click();
  await expect(app.output("sign").locator(".evaluated span")).toHaveText("Zoë: 12");

  await page.evaluate(() => written.splice(0));
  await append(app, "# new");
  await saved(app);
  const stores = await page.evaluate(() => written.filter((name) => name !== "projects"));
  expect(stores).toEqual(["texts", "versions"]);
  expect(await readStore(app, "blobs")).toEqual(FORMAT_1.stores.blobs.records);

  await choose(app, "Earlier versions");
  await page.getByRole("button", { name: "Restore" }).last().click();
  await expect(app.node("cash_box")).toBeVisible();
});

test("a record of a newer format is left untouched", async ({ closedApp: app, page }) => {
  const newer = { format: 1000, id: "next", title: "From the future", used: 4e12, tree: ["?"] };
  const dump = structuredClone(FORMAT_1);
  dump.stores.projects.records = [newer];
  dump.stores.texts.records = [[["next", "t"], "its text"]];
  dump.stores.unsaved.records = [];
  await seedDatabase(app, dump);
  await app.open();
  await expect(app.notices).toContainText("“From the future” was saved by a newer toscope");
  await app.paste(VALID);
  await saved(app);
  await choose(app, "All projects");
  const row = page.getByRole("listitem").filter({ hasText: "From the future" });
  await expect(row.getByRole("button")).toBeDisabled();
  expect(await readStore(app, "projects")).toContainEqual(["next", newer]);
  expect(await readStore(app, "texts")).toContainEqual(dump.stores.texts.records[0]);
});
