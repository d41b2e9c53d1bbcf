// What the editor can ask about its text. app/src/page/assist.rs is its Rust side.

import { type EditorState, Facet } from "@codemirror/state";
import type { Range } from "../../files/edit.ts";
import { pathOf } from "../state/current-file.ts";

/** Each question, with its reply. app/src/protocol/queries/text.rs defines them. */
interface Replies {
  completions: Choices;
  card: Card;
  definition: Place;
  uses: Uses;
  identity: Identity;
}

export interface Choices {
  range: Range;
  items: Choice[];
  /** Any other word would do too. */
  open: boolean;
  /** Words that are right without being listed. */
  synonyms: string[];
}

export interface Choice {
  label: string;
  kind: string;
  detail?: string;
  description?: string;
  required: boolean;
  /** What is inserted before the cursor, and after it. */
  before: string;
  after: string;
}

export interface Card {
  range: Range;
  title: string;
  what: string;
  description?: string;
  facts: { label: string; text: string }[];
}

export interface Place {
  path: string;
  range: Range;
  position: { line: number; column: number };
}

export interface Uses {
  listed: Use[];
  count: number;
}

export interface Use {
  place: Place;
  isDefinition: boolean;
  line: [before: string, name: string, after: string];
}

export interface Identity {
  range: Range;
  symbol: { name: string };
  what: string;
}

export interface Refusal {
  message: string;
  hint?: string;
}

type Ask = (question: string, path: string, at: number, reply: (answer: never) => void) => void;
type Rename = (symbol: unknown, name: string, done: (refusal?: Refusal) => void) => void;

export class Assistant {
  /** Opens the tab of a place and puts the cursor there. */
  goTo: (place: Place, focus: boolean) => void = () => {};
  /** Tells the user why nothing happens. */
  say: (message: string) => void = () => {};
  #ask: Ask | undefined;
  #rename: Rename | undefined;

  connect(ask: Ask, goTo: Assistant["goTo"], rename: Rename, say: Assistant["say"]): void {
    this.#ask = ask;
    this.#rename = rename;
    this.goTo = goTo;
    this.say = say;
  }

  /** `undefined` where there is no answer, and `null` when the text has changed since. */
  ask<Q extends keyof Replies>(
    question: Q,
    state: EditorState,
    at: number,
  ): Promise<Replies[Q] | null | undefined> {
    return new Promise((resolve) => {
      if (this.#ask) this.#ask(question, pathOf(state), at, resolve);
      else resolve(null);
    });
  }

  rename({ symbol }: Identity, name: string): Promise<Refusal | undefined> {
    return new Promise((resolve) => this.#rename?.(symbol, name, resolve));
  }
}

export const assistant = Facet.define<Assistant, Assistant>({
  combine: (all) => all[0] ?? new Assistant(),
});
