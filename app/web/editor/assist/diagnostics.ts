// Turns a problem into a CodeMirror diagnostic: an underline, a gutter mark and a tooltip.

import type { Diagnostic } from "@codemirror/lint";
import type { Problem, TextEdit } from "../../generated/messages.ts";
import { withCodeSpans } from "./dom.ts";

export interface FixableDiagnostic extends Diagnostic {
  fixes: { label: string; apply(): void }[];
}

export function toDiagnostic(
  problem: Problem,
  apply: (changes: TextEdit[]) => void,
): FixableDiagnostic {
  const { range, severity, message, hints, fixes, rule } = problem;
  return {
    ...range,
    severity,
    message,
    fixes: fixes.map(({ label, changes }) => ({ label, apply: () => apply(changes) })),
    renderMessage() {
      const actions = withCodeSpans("div", "problem-actions", "");
      for (const { label, changes } of fixes) {
        const button = withCodeSpans("button", "link sentence", label);
        button.addEventListener("click", () => apply(changes));
        actions.append(button);
      }
      actions.append(withCodeSpans("span", "problem-rule", rule));
      const card = withCodeSpans("div", "problem-card", "");
      card.append(
        withCodeSpans("div", "problem-message sentence", message),
        ...hints.map((hint) => withCodeSpans("div", "problem-hint sentence", hint.message)),
        actions,
      );
      return card;
    },
  };
}
