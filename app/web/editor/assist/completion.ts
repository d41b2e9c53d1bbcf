// The list of what may be typed. Enter takes an item only while one is marked, and none is marked
// unasked unless the typed word could not stay as it is.

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  currentCompletions,
  pickedCompletion,
  selectedCompletionIndex,
  setSelectedCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec, type Text } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { CompletionItem, CompletionList, Range } from "../../generated/messages.ts";
import { assistant } from "./assistant.ts";
import { isFinished, matches } from "./completion-ranking.ts";
import { element, withCodeSpans } from "./dom.ts";

interface Option extends Completion {
  choice: CompletionItem;
  match: readonly number[];
  /** What the list says of its first option: that Enter takes it, or that Tab does. */
  isMarked: boolean;
  isBegun: boolean;
}

/** While the word is like this, the same choices hold. A digit may start a number with a unit. */
const SAME_WORD = /^(?:[\p{L}_$][\p{L}\d_$./-]*)?$/u;

/** The texts that taking an item has led to. */
const completed = new WeakSet<Text>();

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  const isBlank = state.sliceDoc(state.doc.lineAt(pos).from, pos).trim() === "";
  // A new line, or its indentation, does not open the list.
  if (state.readOnly || (isBlank && !explicit && !completed.has(state.doc))) return null;
  // A query is cancelled when the text changes. This makes CodeMirror ask again.
  context.addEventListener("abort", () => {}, { onDocChange: true });

  const choices = await state.facet(assistant).query("completions", state, pos);
  return choices ? narrowed(choices, choices.range, context) : null;
}

function narrowed(
  choices: CompletionList,
  range: Range,
  context: CompletionContext,
): CompletionResult {
  const { state, pos, explicit } = context;
  const typed = state.sliceDoc(range.from, pos);
  const isDone = isFinished(choices, state.sliceDoc(range.from, range.to));
  const found = matches(choices, typed, explicit);
  const isBegun = typed !== "";
  const isMarked = !isDone && (explicit || (isBegun && !choices.open));
  const addsNothing = isDone && !explicit && found.length === 1;
  const options = found.map(({ choice, at }) => ({
    ...option(choice),
    match: isBegun ? [at, at + typed.length] : [],
    isMarked,
    isBegun,
  }));
  return {
    ...range,
    options: addsNothing ? [] : options,
    filter: false,
    getMatch: (option) => (option as Option).match,
    update(_current, from, to, next) {
      const isSame = SAME_WORD.test(next.state.sliceDoc(from, next.pos));
      return isSame ? narrowed(choices, { from, to }, next) : null;
    },
  };
}

function option(choice: CompletionItem): Completion & { choice: CompletionItem } {
  const { label, kind, detail, description, before, after } = choice;
  return {
    choice,
    label,
    type: kind.toLowerCase(),
    ...(detail && { detail }),
    ...(description && { info: () => withCodeSpans("div", "assist-description", description) }),
    apply(view, completion, from, to) {
      view.dispatch({
        changes: { from, to, insert: before + after },
        selection: { anchor: from + before.length },
        annotations: pickedCompletion.of(completion),
        userEvent: "input.complete",
        scrollIntoView: true,
      });
      completed.add(view.state.doc);
    },
  };
}

function firstOption(view: EditorView): Option | undefined {
  return currentCompletions(view.state)[0] as Option | undefined;
}

const marking = EditorView.updateListener.of(({ view, state, startState }) => {
  const first = firstOption(view);
  if (!first || first === currentCompletions(startState)[0]) return;
  const wanted = first.isMarked ? 0 : -1;
  if ((selectedCompletionIndex(state) ?? -1) !== wanted)
    view.dispatch({ effects: setSelectedCompletion(wanted) });
});

/**
 * A list that scrolls has to be focusable. Its keys are the editor's, so it hands the focus back.
 */
const reachable = EditorView.updateListener.of(({ view }) => {
  const list = view.dom.querySelector<HTMLElement>(".cm-tooltip-autocomplete > ul:not([tabindex])");
  list?.setAttribute("tabindex", "0");
  list?.addEventListener("focus", () => view.focus());
});

/** Before a word is begun, Tab indents. */
function acceptByTab(view: EditorView): boolean {
  if (selectedCompletionIndex(view.state) === null && firstOption(view)?.isBegun)
    view.dispatch({ effects: setSelectedCompletion(0) });
  return acceptCompletion(view);
}

export const completion: Extension = [
  autocompletion({
    override: [complete],
    selectOnOpen: false,
    interactionDelay: 0,
    activateOnTypingDelay: 50,
    // A key leads on to its value.
    activateOnCompletion: (option) => /[\s[{]$/.test((option as Option).choice.before),
    addToOptions: [
      {
        position: 70,
        render: (option) =>
          (option as Option).choice.required
            ? element("span", "assist-required", "required")
            : null,
      },
    ],
  }),
  marking,
  reachable,
  Prec.high(keymap.of([{ key: "Tab", run: acceptByTab }])),
];
