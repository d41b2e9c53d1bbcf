// Shows two texts with their differences: side by side, or as one where there is no room for two.

import { getChunks, MergeView, unifiedMergeView } from "@codemirror/merge";
import { EditorState, type Extension } from "@codemirror/state";
import { Decoration, EditorView, lineNumbers } from "@codemirror/view";
import { highlighting } from "../editor/syntax-highlight.ts";
import type { ComparedText, Range, TextPair } from "../generated/messages.ts";
import type { Project } from "../project/project.ts";

const SETTLING_FRAMES = 6;
const MIN_WIDTH_FOR_TWO = 560;
/** Texts that follow typing wait for a pause in it. */
const PAUSE_MS = 250;
/** Past this time the differences are marked more coarsely. */
const diffConfig = { scanLimit: 20_000, timeout: 150 };
const subjectLine = Decoration.line({ class: "cm-subject" });

export class SideBySide {
  readonly #parent: HTMLElement;
  readonly #project: Project;
  readonly #resizes = new ResizeObserver(() => {
    if (this.#layout !== this.#wantedLayout) this.#draw(true);
  });
  #texts: TextPair | undefined;
  #view: MergeView | EditorView | undefined;
  #layout: "hidden" | "one" | "two" = "hidden";
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(parent: HTMLElement, project: Project) {
    this.#parent = parent;
    this.#project = project;
  }

  show(texts: TextPair | undefined): void {
    const key = (it: TextPair | undefined) => it && [it.subject, it.old.label, it.new.label].join();
    const isSameSubject = key(texts) === key(this.#texts);
    this.#texts = texts;
    clearTimeout(this.#pause);
    if (isSameSubject) this.#pause = setTimeout(() => this.#draw(false), PAUSE_MS);
    else this.#draw(true);
    if (texts) this.#resizes.observe(this.#parent);
    else this.#resizes.disconnect();
  }

  get #wantedLayout() {
    const width = this.#parent.clientWidth;
    if (width === 0) return "hidden";
    return width < MIN_WIDTH_FOR_TWO ? "one" : "two";
  }

  #draw(goesToSubject: boolean): void {
    const scrolled = this.#scroller?.scrollTop ?? 0;
    this.#view?.destroy();
    this.#view = undefined;
    this.#parent.replaceChildren();
    this.#layout = this.#wantedLayout;
    if (!this.#texts || this.#layout === "hidden") return;

    const { old, new: now } = this.#texts;
    const [a, b] = [this.#side(old), this.#side(now)];
    const head = document.createElement("p");
    head.className = "side-by-side-head";
    for (const { label } of [old, now])
      head.append(Object.assign(document.createElement("span"), { textContent: label }));
    const parent = this.#parent;
    parent.append(head);
    // A subject may lie in lines that are equal, so nothing is folded while there is one.
    const collapseUnchanged = old.range || now.range ? undefined : { margin: 3 };
    const options = { diffConfig, collapseUnchanged };
    const unified = () => unifiedMergeView({ ...options, original: a.doc, mergeControls: false });
    this.#view =
      this.#layout === "two"
        ? new MergeView({ ...options, a, b, parent })
        : new EditorView({ doc: b.doc, extensions: [b.extensions, unified()], parent });
    this.#whileSettling(() =>
      goesToSubject
        ? this.#reveal(old.range, now.range)
        : this.#scroller?.scrollTo({ top: scrolled }),
    );
  }

  /** Lines are measured and the two sides aligned only once they are in view, which moves them. */
  #whileSettling(scroll: () => void, frames = SETTLING_FRAMES, view = this.#view): void {
    if (view !== this.#view) return;
    scroll();
    if (frames > 0) requestAnimationFrame(() => this.#whileSettling(scroll, frames - 1, view));
  }

  get #scroller(): HTMLElement | undefined {
    return this.#view instanceof MergeView ? this.#view.dom : this.#view?.scrollDOM;
  }

  #reveal(before: Range | undefined, after: Range | undefined): void {
    const view = this.#view;
    const scroll = (side: EditorView, at: number) => {
      const place = Math.min(at, side.state.doc.length);
      side.dispatch({ effects: EditorView.scrollIntoView(place, { y: "start", yMargin: 48 }) });
    };
    if (view instanceof MergeView) {
      if (after) scroll(view.b, after.from);
      else if (before) scroll(view.a, before.from);
    } else if (view && after) scroll(view, after.from);
    else if (view && before) scroll(view, placeInNew(view.state, before.from));
  }

  #side({ label, path, text, range }: ComparedText): { doc: string; extensions: Extension } {
    const whole = path === undefined ? text : (this.#project.file(path)?.data.text ?? "");
    const subject = EditorView.decorations.compute([], ({ doc }) => {
      if (!range || range.to > doc.length) return Decoration.none;
      const [first, last] = [range.from, Math.max(range.from, range.to - 1)];
      const lines = [];
      for (let line = doc.lineAt(first).number; line <= doc.lineAt(last).number; line++)
        lines.push(subjectLine.range(doc.line(line).from));
      return Decoration.set(lines);
    });
    const extensions = [
      highlighting,
      lineNumbers(),
      subject,
      EditorView.lineWrapping,
      EditorState.readOnly.of(true),
      EditorView.contentAttributes.of({ "aria-label": label }),
    ];
    return { doc: whole.replace(/^\uFEFF/, ""), extensions };
  }
}

/** Where a place of the old text has come to lie. */
function placeInNew(state: EditorState, at: number): number {
  const chunk = getChunks(state)?.chunks.findLast(({ fromA }) => fromA <= at);
  if (!chunk) return at;
  return at < chunk.toA ? chunk.fromB : chunk.toB + at - chunk.toA;
}
