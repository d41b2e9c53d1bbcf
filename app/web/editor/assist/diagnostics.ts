// Turns a problem into CodeMirror's squiggle, gutter mark and hover card.

import type { Diagnostic } from "@codemirror/lint";
import type { Change, Problem } from "../../host/host.ts";
import { prose } from "./dom.ts";

export interface Squiggle extends Diagnostic {
  fixes: { label: string; apply(): void }[];
}

export function squiggle(problem: Problem, apply: (changes: Change[]) => void): Squiggle {
  const { range, severity, message, hints, fixes, rule } = problem;
  return {
    ...range,
    severity,
    message,
    fixes: fixes.map(({ label, changes }) => ({ label, apply: () => apply(changes) })),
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
