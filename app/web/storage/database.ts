// The connection to IndexedDB: its stores, its transactions, and its failures in plain words.

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB, unwrap } from "idb";
import type { DiskLink } from "../files/data.ts";
import type { ProjectRecord, UnsavedRecord, VersionRecord } from "./format.ts";

interface Schema extends DBSchema {
  projects: { key: string; value: ProjectRecord };
  versions: { key: [project: string, revision: number]; value: VersionRecord };
  texts: { key: [project: string, key: string]; value: string };
  /**
   * Apart from the texts, so that no save of a text waits for a large archive, or fails with it.
   */
  blobs: { key: [project: string, key: string]; value: Blob };
  disks: { key: string; value: DiskLink };
  unsaved: { key: string; value: UnsavedRecord };
}

type Store = "projects" | "versions" | "texts" | "blobs" | "disks" | "unsaved";
export type Transaction<Mode extends IDBTransactionMode> = IDBPTransaction<Schema, Store[], Mode>;

export const STORAGE_FULL = "The browser's storage is full.";

/** A browser may never answer, and the app must start all the same. */
const OPEN_TIMEOUT_SECONDS = 15;

let opening: Promise<IDBPDatabase<Schema>> | undefined;
let opened: IDBPDatabase<Schema> | undefined;

/** All of `work` is done, or none. It may await nothing but the transaction's own requests. */
export async function transact<Mode extends IDBTransactionMode, Result>(
  stores: Store[],
  mode: Mode,
  work: (transaction: Transaction<Mode>) => Promise<Result>,
): Promise<Result> {
  const transaction = (await connect()).transaction(stores, mode);
  const done = transaction.done;
  done.catch(() => {});
  try {
    const result = await work(transaction);
    await done;
    return result;
  } catch (error) {
    try {
      transaction.abort();
    } catch {
      // It has ended already.
    }
    throw transaction.error ?? error;
  }
}

/**
 * For what is too large for the journal. A closing page hears no answers, so this is one write that
 * reads nothing and commits at once. The browser may drop it all the same.
 */
export function writeUnsaved(record: UnsavedRecord): void {
  try {
    const transaction = opened && unwrap(opened).transaction("unsaved", "readwrite");
    transaction?.objectStore("unsaved").put(record);
    transaction?.commit();
  } catch {
    // The user is asked before leaving.
  }
}

/** The keys of one project in `versions`, `texts` or `blobs`. An array sorts after all else. */
export function keysOfProject(project: string): IDBKeyRange {
  return IDBKeyRange.bound([project], [project, []]);
}

/** A sentence for the user on why storage failed. */
export function explainStorageError(error: unknown): string {
  switch (error instanceof Error || error instanceof DOMException ? error.name : "") {
    case "QuotaExceededError":
      return STORAGE_FULL;
    case "VersionError":
      return "The browser's storage now belongs to a newer toscope, and is left untouched.";
    case "TimeoutError":
      return "The browser's storage does not answer.";
    default:
      return "The browser's storage is blocked or unavailable.";
  }
}

function connect(): Promise<IDBPDatabase<Schema>> {
  opening ??= Promise.race([open(), timeOut()]).catch((error) => {
    opening = undefined;
    throw error;
  });
  return opening;
}

async function open(): Promise<IDBPDatabase<Schema>> {
  const close = () => {
    database.close();
    opening = opened = undefined;
  };
  const database = await openDB<Schema>("toscope", 1, {
    upgrade(fresh) {
      fresh.createObjectStore("projects", { keyPath: "id" });
      fresh.createObjectStore("versions", { keyPath: ["project", "revision"] });
      fresh.createObjectStore("texts");
      fresh.createObjectStore("blobs");
      fresh.createObjectStore("disks");
      fresh.createObjectStore("unsaved", { keyPath: "writer" });
    },
    blocking: close,
    terminated: close,
  });
  opened = database;
  return database;
}

function timeOut(): Promise<never> {
  return new Promise((_, reject) => {
    setTimeout(() => reject(new DOMException("", "TimeoutError")), OPEN_TIMEOUT_SECONDS * 1000);
  });
}
