// Converts the page's places, in which a line end is one unit and a byte order mark none.

import type { Range, TextEdit } from "../../../../app/web/generated/messages.ts";
import type { Position, Span } from "../protocol.ts";

interface Line {
  place: number;
  /** Of its start in the text. */
  index: number;
}

export class Lines {
  readonly #text: string;
  readonly #lines: [Line, ...Line[]];

  constructor(text: string) {
    this.#text = text;
    let line = { place: 0, index: text.startsWith("\ufeff") ? 1 : 0 };
    this.#lines = [line];
    for (const { 0: end, index } of text.matchAll(/\r\n?|\n/g)) {
      line = { place: line.place + index - line.index + 1, index: index + end.length };
      this.#lines.push(line);
    }
  }

  place({ line, character }: Position): number {
    return this.#line(Math.min(line, this.#lines.length - 1)).place + character;
  }

  span({ from, to }: Range): Span {
    return { start: this.#position(from), end: this.#position(to) };
  }

  /** `changes` do not overlap. */
  patched(changes: readonly TextEdit[]): string {
    let [result, done] = ["", 0];
    for (const { from, to, insert } of changes.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
      result += this.#text.slice(done, this.#index(from)) + insert;
      done = this.#index(to);
    }
    return result + this.#text.slice(done);
  }

  #index(place: number): number {
    const { line, character } = this.#position(place);
    return this.#line(line).index + character;
  }

  #position(place: number): Position {
    let [line, after] = [0, this.#lines.length];
    while (after - line > 1) {
      const middle = (line + after) >> 1;
      if (this.#line(middle).place <= place) line = middle;
      else after = middle;
    }
    return { line, character: place - this.#line(line).place };
  }

  #line(number: number): Line {
    return this.#lines[number] ?? this.#lines[0];
  }
}
