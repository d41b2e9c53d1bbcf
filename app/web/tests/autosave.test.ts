// Autosave against an IndexedDB in memory: the journal, conflicts between tabs, and a full quota.
//
// The timers stand still, so a tab saves only when a test says so, and one that never does is
// closed.

import { afterEach, assert, beforeEach, expect, test, vi } from "vitest";
import { Project } from "../project/project.ts";
import { Autosave, type AutosaveObserver } from "../storage/autosave.ts";
import { transact } from "../storage/database.ts";
import { FORMAT, unpack } from "../storage/format.ts";
import * as journal from "../storage/journal.ts";
import { recoverAll } from "../storage/recovery.ts";
import * as store from "../storage/store.ts";

const PATH = "service.yaml";
const TEXT = "description: a shop\n".repeat(20);

const observer: AutosaveObserver = {
  changed: () => {},
  forked: ({ title }) => `${title} (copy)`,
  queuedEdits: () => undefined,
};

class Tab {
  readonly autosave: Autosave;
  readonly #project = new Project();

  constructor(autosave: Autosave) {
    this.autosave = autosave;
    autosave.showIn(this.#project);
  }

  static async withSavedProject(): Promise<Tab> {
    const tab = new Tab(new Autosave("Shop", { files: [{ path: PATH, text: "" }] }, observer));
    await tab.save(TEXT);
    return tab;
  }

  async duplicate(): Promise<Tab> {
    const loaded = await store.loadProject(this.autosave.id);
    assert(loaded);
    return new Tab(Autosave.load(loaded, observer).autosave);
  }

  /** Resolves once the edit is in the journal. */
  async type(text: string, blob?: Blob): Promise<void> {
    this.#project.put([{ path: PATH, text }, ...(blob ? [{ path: "disk.img", blob }] : [])]);
    this.autosave.edited();
  }

  async save(text: string, blob?: Blob): Promise<void> {
    await this.type(text, blob);
    await this.autosave.save();
  }
}

/** By title. */
async function storedTexts(): Promise<Record<string, string | undefined>> {
  const texts: Record<string, string | undefined> = {};
  for (const { id, title } of await store.listProjects()) {
    const loaded = await store.loadProject(id);
    texts[title] = loaded && unpack(loaded.packed).data.files[0]?.text;
  }
  return texts;
}

/** Makes writes to a store fail as they do over the quota. Returns the function that makes room. */
function fill(name: string): () => void {
  const { put } = IDBObjectStore.prototype;
  const full = vi.spyOn(IDBObjectStore.prototype, "put");
  full.mockImplementation(function (this: IDBObjectStore, ...record) {
    if (this.name === name) throw new DOMException("", "QuotaExceededError");
    return put.apply(this, record);
  });
  return () => full.mockRestore();
}

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const names = ["projects", "versions", "texts", "blobs", "unsaved"] as const;
  await transact([...names], "readwrite", (tx) =>
    Promise.all(names.map((name) => tx.objectStore(name).clear())),
  );
});

afterEach(() => {
  vi.clearAllTimers();
  vi.restoreAllMocks();
});

test("a project that was never edited is not stored", async () => {
  const tab = new Tab(new Autosave("Example", { files: [{ path: PATH, text: TEXT }] }, observer));
  await tab.autosave.save();
  expect(await storedTexts()).toEqual({});
});

test("steady typing is saved without a pause", async () => {
  const tab = await Tab.withSavedProject();
  const saved = vi.spyOn(tab.autosave, "save");
  for (const text of ["a", "ab", "abc"]) {
    await tab.type(text);
    vi.advanceTimersByTime(100);
  }
  await saved.mock.results[0]?.value;
  expect(await storedTexts()).toEqual({ Shop: "abc" });
  expect(journal.list()).toEqual([]);
});

test("the journal holds an edit as a difference, and the next page saves it", async () => {
  const tab = await Tab.withSavedProject();
  await tab.type(`${TEXT}# new`);
  expect(JSON.stringify(journal.list())).not.toContain("a shop");
  expect(await storedTexts()).toEqual({ Shop: TEXT });

  await recoverAll(observer);
  expect(await storedTexts()).toEqual({ Shop: `${TEXT}# new` });
  expect(journal.list()).toEqual([]);
});

test("a journal record does not undo a later save of its tab", async () => {
  const tab = await Tab.withSavedProject();
  await tab.type("old");
  const records = journal.list();
  await tab.save("new");
  for (const [key, record] of records) journal.write(key, record);
  await recoverAll(observer);
  expect(await storedTexts()).toEqual({ Shop: "new" });
});

test("an edit that is too large for the journal is recovered from the database", async () => {
  const tab = await Tab.withSavedProject();
  const large = "x".repeat(200_000);
  await tab.type(large);
  const makeRoom = fill("texts");
  expect(tab.autosave.flushForUnload()).toBe(false);
  await tab.autosave.save();
  makeRoom();
  await recoverAll(observer);
  expect(await storedTexts()).toEqual({ Shop: large });
  expect(await store.listUnsaved()).toEqual([]);
});

test("of two tabs that edit one project, the later goes on in a copy", async () => {
  const first = await Tab.withSavedProject();
  const second = await first.duplicate();
  await first.save("first");
  await second.save("second");
  await second.save("second, again");
  expect(await storedTexts()).toEqual({ Shop: "first", "Shop (copy)": "second, again" });
});

test("a closed tab's edit becomes a copy if another tab has saved since", async () => {
  const closed = await Tab.withSavedProject();
  const other = await closed.duplicate();
  await closed.type(`${TEXT}# closed`);
  await other.save("other");
  await recoverAll(observer);
  expect(await storedTexts()).toEqual({ Shop: "other", "Shop (copy)": `${TEXT}# closed` });
});

test("a record of a newer format is never written to", async () => {
  const tab = await Tab.withSavedProject();
  await store.updateMetadata(tab.autosave.id, { format: FORMAT + 1 });
  const [newer] = await store.listProjects();
  await tab.save("mine");
  expect(await store.listProjects()).toContainEqual(newer);
  expect(await storedTexts()).toMatchObject({ "Shop (copy)": "mine" });
});

test("over the quota the stored text stays whole, and a retry saves the edit", async () => {
  const tab = await Tab.withSavedProject();
  const makeRoom = fill("projects");
  await tab.save("new");
  expect(tab.autosave.saveError).toBe("The browser's storage is full. “Shop” is not saved.");
  expect(tab.autosave.mayLoseData).toBe(true);
  expect(await storedTexts()).toEqual({ Shop: TEXT });

  makeRoom();
  tab.autosave.retry();
  await tab.autosave.save();
  expect(tab.autosave.isFullySaved).toBe(true);
  expect(await storedTexts()).toEqual({ Shop: "new" });
});

test("a blob that does not fit does not keep the text from being saved", async () => {
  const tab = await Tab.withSavedProject();
  fill("blobs");
  await tab.save("new", new Blob(["image"]));
  await vi.waitFor(() =>
    expect(tab.autosave.saveError).toMatch("Only the text of “Shop” is saved."),
  );
  await tab.save("newer");
  expect(await storedTexts()).toEqual({ Shop: "newer" });
});

test("a large deletion keeps the text before it as a version", async () => {
  const tab = await Tab.withSavedProject();
  await tab.save(`${TEXT}a`);
  await tab.save(`${TEXT}ab`);
  await tab.save("");
  const { id } = tab.autosave;
  const versions = await store.listVersions(id);
  const loaded = await Promise.all(versions.map((it) => store.loadContents(id, it.contents)));
  expect(loaded.map((it) => unpack(it).data.files[0]?.text)).toEqual([`${TEXT}ab`, TEXT]);
});

test("a project that is first stored with an edit keeps what it was, and lists no version of it", async () => {
  const tab = new Tab(new Autosave("Shop", { files: [{ path: PATH, text: TEXT }] }, observer));
  await tab.save(`${TEXT}# one\n`);
  const { id } = tab.autosave;
  expect(await store.listVersions(id)).toEqual([]);
  expect((await store.countVersions()).has(id)).toBe(false);

  await tab.save(`${TEXT}# two\n`);
  await store.deleteUnreferenced(id);
  const original = await store.loadOriginal(id);
  assert(original);
  expect(unpack(original).data.files).toMatchObject([{ path: PATH, text: TEXT }]);
});
