// The text that is written inside an element.

import { expect, test } from "vitest";
import { dedent } from "../embed/dedent.ts";

test.each([
  ["\n    a:\n      b: 1\n  ", "a:\n  b: 1\n"],
  ["\r\n\t\ta: 1\r\n\r\n\t\tb: 2", "a: 1\n\nb: 2\n"],
  ["\n  # further out\n    a: 1", "# further out\na: 1\n"],
  [" a: 1\n    b: 2", "a: 1\nb: 2\n"],
  [" \n ", ""],
])("%j is %j", (written, text) => expect(dedent(written)).toBe(text));
