// What the glue takes from a browser and Node.js 20 lacks, apart from IndexedDB.

import { beforeEach, vi } from "vitest";

const STORAGE_QUOTA = 100_000;

/** As in a browser, its items are its enumerable properties. */
class MemoryStorage {
  getItem(key: string): string | null {
    return Object.hasOwn(this, key) ? String(Reflect.get(this, key)) : null;
  }

  setItem(key: string, value: string): void {
    if (Object.values({ ...this, [key]: value }).join("").length > STORAGE_QUOTA)
      throw new DOMException("", "QuotaExceededError");
    Reflect.set(this, key, value);
  }

  removeItem(key: string): void {
    Reflect.deleteProperty(this, key);
  }
}

Map.groupBy ??= <Key, Item>(items: Iterable<Item>, keyOf: (item: Item, index: number) => Key) => {
  const groups = new Map<Key, Item[]>();
  for (const [index, item] of [...items].entries()) {
    const key = keyOf(item, index);
    groups.set(key, [...(groups.get(key) ?? []), item]);
  }
  return groups;
};

Object.assign(File.prototype, { webkitRelativePath: "" });

beforeEach(() => {
  vi.stubGlobal("localStorage", new MemoryStorage());
  vi.stubGlobal("navigator", { onLine: true });
  vi.stubGlobal("location", new URL("https://example.org/toscope/"));
  vi.stubGlobal("document", { baseURI: location.href });
});
