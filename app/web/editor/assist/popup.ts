// A small form at a place in the text, which has the focus until it is left or the text changes.

import { StateEffect, StateField } from "@codemirror/state";
import { type EditorView, showTooltip, type Tooltip } from "@codemirror/view";

const setPopup = StateEffect.define<Tooltip | null>();

export const popup = StateField.define<Tooltip | null>({
  create: () => null,
  update(shown, { effects, docChanged }) {
    const set = effects.findLast((effect) => effect.is(setPopup));
    if (set) return set.value;
    return docChanged ? null : shown;
  },
  provide: (field) => showTooltip.from(field),
});

interface Options {
  at: number;
  dom: HTMLElement;
  focused: HTMLElement;
  /** From its place under the line. */
  offset?: { x: number; y: number };
}

export function openPopup(view: EditorView, { at, dom, focused, offset }: Options): void {
  const tooltip = { pos: at, create: () => ({ dom, ...(offset && { offset }) }) };
  dom.addEventListener("keydown", (event) => {
    // The page's own keys, undo among them, are not for a field in here.
    event.stopPropagation();
    if (event.key !== "Escape" && event.key !== "Tab") return;
    event.preventDefault();
    closePopup(view);
  });
  // Later, as it also loses the focus in the middle of the update that takes it away.
  dom.addEventListener("focusout", () =>
    setTimeout(() => {
      const isLeft = view.state.field(popup) === tooltip && !dom.contains(view.root.activeElement);
      if (isLeft) view.dispatch({ effects: setPopup.of(null) });
    }),
  );
  view.dispatch({ effects: setPopup.of(tooltip) });
  focused.focus({ preventScroll: true });
}

export function closePopup(view: EditorView): void {
  view.dispatch({ effects: setPopup.of(null) });
  view.focus();
}
