// What the tests of projects, links and releases do again and again.

import AxeBuilder from "@axe-core/playwright";
import { expect } from "./app.js";

export const banners = (app) => app.page.getByRole("region", { name: "Saving and updates" });
export const saveStatus = (app) => app.page.locator(".top-bar-state");
export const projectMenu = (app) => app.page.locator(".top-bar > .menu > button");

export async function saved(app) {
  await expect(saveStatus(app)).toHaveText("Saved in this browser");
}

export async function choose(app, item) {
  await projectMenu(app).click();
  await app.page.getByRole("menuitem", { name: item }).click();
}

export async function openExample(app, title) {
  await app.button("Examples").click();
  await app.page.getByRole("menuitem", { name: title }).click();
  await expect(projectMenu(app)).toHaveText(title);
  await app.settled();
}

export async function expectProjects(app, titles) {
  await choose(app, "All projects");
  await expect(app.page.locator(".project-name strong")).toHaveText(titles);
  await app.button("Close").click();
}

export async function append(app, text) {
  await app.editor.focus();
  await app.page.keyboard.press("ControlOrMeta+End");
  await app.page.keyboard.insertText(text);
  // A new line brings up the completions.
  await app.page.keyboard.press("Escape");
}

/** Another tab of the same browser. */
export async function newTab(app, url = app.url, context = app.page.context()) {
  const tab = new app.constructor(await context.newPage(), url);
  await tab.open();
  await tab.settled();
  return tab;
}

/** Of the dialog, the strip or the crash screen. The panes have tests of their own. */
export async function expectAccessible({ page }) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).include("dialog[open], .banner, .crash-screen");
    // The other mode opens a tab for each run, for the sake of frames, and there are none.
    const { violations } = await axe.setLegacyMode().analyze();
    expect(violations).toEqual([]);
  }
}

export async function downloadBy(app, button) {
  const started = app.page.waitForEvent("download");
  await app.button(button).click();
  return Buffer.concat(await (await (await started).createReadStream()).toArray());
}

/** Gives the app's origin a quota of `bytes`. Returns the function that lifts it. */
export async function limitStorage({ page, url }, bytes) {
  const browser = await page.context().newCDPSession(page);
  const setQuota = (quotaSize) =>
    browser.send("Storage.overrideQuotaForOrigin", { origin: new URL(url).origin, quotaSize });
  await setQuota(bytes);
  return () => setQuota(undefined);
}

/** Every record of a store of the app's database, as `[key, value]`, with a blob as its text. */
export function readStore(app, name) {
  return app.page.evaluate(async (name) => {
    const result = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await result(indexedDB.open("toscope"));
    const store = database.transaction(name).objectStore(name);
    const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    database.close();
    const plain = await Promise.all(values.map((it) => (it instanceof Blob ? it.text() : it)));
    return keys.map((key, index) => [key, plain[index]]);
  }, name);
}

/** Makes the database that `dump` describes, with no help from the app. */
export async function seedDatabase(app, dump) {
  const blank = `${app.url}blank.html`;
  const body = '<link rel="icon" href="icon.svg">';
  await app.page.route(blank, (route) => route.fulfill({ contentType: "text/html", body }));
  await app.page.goto(blank);
  await app.page.evaluate(
    ({ name, version, stores }) =>
      new Promise((resolve) => {
        const request = indexedDB.open(name, version);
        request.onupgradeneeded = () => {
          for (const [name, { keyPath, records }] of Object.entries(stores)) {
            const store = request.result.createObjectStore(name, { keyPath });
            for (const record of records) {
              if (keyPath) store.put(record);
              else store.put(name === "blobs" ? new Blob([record[1]]) : record[1], record[0]);
            }
          }
        };
        request.onsuccess = () => resolve(request.result.close());
      }),
    dump,
  );
}
