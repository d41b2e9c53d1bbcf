// Shows the text of the active file, only to be read. It takes the editor's place at a fiftieth
// of its weight.

import type { Problem, Range } from "../generated/messages.ts";
import type { Display, OnChange, OnCursor } from "../host/host.ts";
import type { Project } from "../project/project.ts";
import { highlightYaml } from "./syntax-highlight.ts";

/** As in static/styles/listing.css. */
const LINE_HEIGHT = 20;

export class Listing implements Display {
  readonly project: Project;
  readonly #scroller = create("div", "listing");
  readonly #numbers = create("pre", "listing-numbers");
  readonly #code = create("pre", "listing-code");
  readonly #band = create("div", "listing-band");
  readonly #marks = create("div", "listing-marks");
  #text: string | undefined;
  /** Where each line starts. Empty until it is attached. */
  #starts: number[] = [];

  constructor(onChange: OnChange, onCursor: OnCursor, project: Project) {
    this.project = project;
    this.#numbers.ariaHidden = "true";
    Object.assign(this.#scroller, { tabIndex: 0, role: "group", ariaLabel: "Template in YAML" });
    this.#scroller.append(this.#band, this.#numbers, this.#code, this.#marks);
    this.#code.addEventListener("click", ({ clientY }) => {
      const line = Math.floor((clientY - this.#code.getBoundingClientRect().top) / LINE_HEIGHT);
      const end = (this.#starts[line + 1] ?? (this.#text?.length ?? 0) + 1) - 1;
      if (project.active) onCursor(project.active.path, end);
    });
    project.subscribe((_change, isStructural) => {
      if (!isStructural) return;
      this.#follow();
      onChange(false, false);
    });
  }

  attach(parent: HTMLElement): void {
    parent.append(this.#scroller);
    this.#follow();
  }

  annotate(problems: Problem[]): void {
    const marks = new Map<number, HTMLElement>();
    for (const { severity, message, range } of problems) {
      const line = this.#lineAt(range.from);
      const mark = marks.get(line) ?? create("span", `mark mark-${severity}`);
      if (severity === "error") mark.className = "mark mark-error";
      mark.title = `${mark.title}\n${message}`.trim();
      mark.style.top = `${line * LINE_HEIGHT}px`;
      marks.set(line, mark);
    }
    this.#marks.replaceChildren(...marks.values());
  }

  highlight(path: string, range: Range | undefined): void {
    const isHere = range && path === this.project.active?.path;
    const { top, height } = isHere ? this.#extent(range) : { top: 0, height: 0 };
    Object.assign(this.#band.style, { top: `${top}px`, height: `${height}px` });
  }

  reveal(path: string, range: Range): void {
    if (!this.project.openTab(path)) return;
    const { top, height } = this.#extent(range);
    const { scrollTop, clientHeight } = this.#scroller;
    if (top < scrollTop || top + height > scrollTop + clientHeight)
      this.#scroller.scrollTop = top - Math.max((clientHeight - height) / 2, LINE_HEIGHT);
  }

  #follow(): void {
    if (!this.#scroller.parentNode) return;
    const written = this.project.active?.data.text ?? "";
    const text = written
      .replace(/^\ufeff/, "")
      .replace(/\r\n?/g, "\n")
      .replace(/\n$/, "");
    if (text === this.#text) return;
    this.#text = text;
    this.#starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
    this.#numbers.textContent = this.#starts.map((_, line) => line + 1).join("\n");
    this.#code.replaceChildren(highlightYaml(text));
    this.#marks.replaceChildren();
    this.#band.style.height = "0";
  }

  #extent({ from, to }: Range): { top: number; height: number } {
    const [first, last] = [this.#lineAt(from), this.#lineAt(Math.max(from, to - 1))];
    return { top: first * LINE_HEIGHT, height: (last - first + 1) * LINE_HEIGHT };
  }

  #lineAt(offset: number): number {
    return Math.max(
      this.#starts.findLastIndex((start) => start <= offset),
      0,
    );
  }
}

function create(tag: string, className: string): HTMLElement {
  return Object.assign(document.createElement(tag), { className });
}
