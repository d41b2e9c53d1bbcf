// What the editor can ask about its text. app/src/page/assist.rs is its Rust side.

import { type EditorState, Facet } from "@codemirror/state";
import type {
  CompletionList,
  HoverCard,
  Location,
  References,
  Refusal,
  RenameCandidate,
} from "../../generated/messages.ts";
import { pathOf } from "../state/current-file.ts";

/** Each kind of query, with its result. app/src/protocol/queries/text.rs defines them. */
interface Results {
  completions: CompletionList;
  hover: HoverCard;
  definition: Location;
  references: References;
  prepareRename: RenameCandidate;
}

type Query = (kind: string, path: string, at: number, reply: (answer: never) => void) => void;
type Rename = (item: unknown, name: string, done: (refusal?: Refusal) => void) => void;

export class Assistant {
  /** Opens the tab of a place and puts the cursor there. */
  goTo: (place: Location, focus: boolean) => void = () => {};
  /** Tells the user why nothing happens. */
  notify: (message: string) => void = () => {};
  #query: Query | undefined;
  #rename: Rename | undefined;

  connect(
    query: Query,
    goTo: Assistant["goTo"],
    rename: Rename,
    notify: Assistant["notify"],
  ): void {
    this.#query = query;
    this.#rename = rename;
    this.goTo = goTo;
    this.notify = notify;
  }

  /** `undefined` where there is no answer, and `null` when the text has changed since. */
  query<Q extends keyof Results>(
    kind: Q,
    state: EditorState,
    at: number,
  ): Promise<Results[Q] | null | undefined> {
    return new Promise((resolve) => {
      if (this.#query) this.#query(kind, pathOf(state), at, resolve);
      else resolve(null);
    });
  }

  rename({ item }: RenameCandidate, name: string): Promise<Refusal | undefined> {
    return new Promise((resolve) => this.#rename?.(item, name, resolve));
  }
}

export const assistant = Facet.define<Assistant, Assistant>({
  combine: (all) => all[0] ?? new Assistant(),
});
