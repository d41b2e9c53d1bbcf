// Turns a problem into CodeMirror's squiggle, gutter mark and hover card.

import type { Diagnostic } from "@codemirror/lint";
import type { Change, Problem } from "../host.ts";

export function squiggle(problem: Problem, apply: (changes: Change[]) => void): Diagnostic {
  const { range, severity, message, hints, fixes, rule } = problem;
  return {
    ...range,
    severity,
    message,
    renderMessage() {
      const actions = prose("div", "problem-actions", "");
      for (const { label, changes } of fixes) {
        const button = prose("button", "link sentence", label);
        button.addEventListener("click", () => apply(changes));
        actions.append(button);
      }
      actions.append(prose("span", "problem-rule", rule));
      const card = prose("div", "problem-card", "");
      card.append(
        prose("div", "problem-message sentence", message),
        ...hints.map((hint) => prose("div", "problem-hint sentence", hint.message)),
        actions,
      );
      return card;
    },
  };
}

/** An element that holds `text`, with what stands in backticks as code. */
function prose(tag: string, className: string, text: string): HTMLElement {
  const element = Object.assign(document.createElement(tag), { className });
  text.split("`").forEach((textContent, n) => {
    const part = Object.assign(document.createElement(n % 2 ? "code" : "span"), { textContent });
    if (textContent) element.append(part);
  });
  return element;
}
