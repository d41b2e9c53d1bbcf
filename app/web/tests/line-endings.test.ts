// The editor gives back a file's line endings and byte order mark, through edits and undo.

import { history, undo } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { expect, test } from "vitest";
import { load, patch, replaceAll, serialize } from "../editor/state/line-endings.ts";

function stateOf(file: string): EditorState {
  const { doc, extension } = load(file);
  return EditorState.create({ doc, extensions: [history(), extension] });
}

function undone(state: EditorState): string {
  let text = "";
  undo({ state, dispatch: (transaction) => (text = serialize(transaction.state)) });
  return text;
}

test.each(["", "a\nb", "a\r\nb\r\n", "a\rb\r", "\ufeffa\r\nb\nc\rd\r\n", "\ufeff"])(
  "%j is given back as it was",
  (file) => expect(serialize(stateOf(file))).toBe(file),
);

test("a typed line ends as most do, and the others stay", () => {
  const { state } = stateOf("a\r\nb\nc\r\n").update({ changes: { from: 0, insert: "new\n" } });
  expect(serialize(state)).toBe("new\r\na\r\nb\nc\r\n");
});

test("a patch brings its own line endings", () => {
  const before = stateOf("a\nb\n");
  const changes = [
    { path: "", from: 4, to: 4, insert: "d\r" },
    { path: "", from: 0, to: 1, insert: "x\r\ny" },
  ];
  expect(serialize(before.update(patch(before, changes)).state)).toBe("x\r\ny\nb\nd\r");
});

test("a CR and an LF that come to meet stay two line endings", () => {
  const { state } = stateOf("a\rb\nc\n").update({ changes: { from: 2, to: 3 } });
  expect(load(serialize(state)).doc).toBe("a\n\nc\n");
});

test("undo restores a deleted line's ending", () => {
  const file = "a\nb\r\nc\n";
  expect(undone(stateOf(file).update({ changes: { from: 2, to: 4 } }).state)).toBe(file);
});

test("a file that replaces another brings its own conventions, until it is undone", () => {
  const before = stateOf("\ufeffa\r\nb\nc\r\n");
  const { state } = before.update(replaceAll(before, "x\ny\r\nz\n"));
  expect([serialize(state), undone(state)]).toEqual(["x\ny\r\nz\n", "\ufeffa\r\nb\nc\r\n"]);
});
