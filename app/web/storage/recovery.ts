// Finishes the saves that closed pages have left behind.

import { Autosave, type AutosaveObserver } from "./autosave.ts";
import * as journal from "./journal.ts";
import { migrated } from "./migration.ts";
import * as store from "./store.ts";

export interface Recovered {
  autosave: Autosave;
  /** The files whose content was not in storage. */
  lost: string[];
}

export async function recoverAll(observer: AutosaveObserver): Promise<Recovered[]> {
  const recovered: Recovered[] = [];
  const records = journal.list();
  const edits = records.flatMap(([, it]) => ("contents" in it ? it : []));
  // A writer may have one in each place, if the later was too large for the journal.
  const all = [...edits, ...(await store.listUnsaved())];
  all.sort((a: journal.EditRecord, b: journal.EditRecord) => (a.edits ?? 0) - (b.edits ?? 0));
  for (const record of new Map(all.map((it) => [it.writer, it])).values()) {
    const found = await recover(migrated(record), observer);
    if (found) recovered.push(found);
    // What could not be saved now stands in the journal under its new writer, if it fits.
    if (found && !found.autosave.writeJournal()) continue;
    journal.remove(record.writer);
    await store.dropUnsaved(record.writer);
  }
  for (const [key, record] of records) {
    if ("change" in record && (await updateMetadata(record))) journal.remove(key);
  }
  return recovered;
}

async function recover(record: journal.EditRecord, observer: AutosaveObserver) {
  const stored = await store.loadProject(record.id);
  const { writer, revision = 0 } = stored?.record ?? {};
  if (writer === record.writer && revision > (record.latest ?? revision)) return undefined;
  const packed = await journal.contentsOf(record);
  return packed && Autosave.recover(record, packed, stored, observer);
}

/** False if it is to be tried again. */
function updateMetadata({ id, revision, change }: journal.MetadataChange): Promise<boolean> {
  const used = change.view && { used: Date.now() };
  return store.updateMetadata(id, { ...change, ...used }, revision).then(
    () => true,
    () => false,
  );
}
