// Puts an element in the place of each code fence that is marked `tosca`, whenever one appears.
//
// The fence is hidden and not removed, since a framework such as React may own it.

import type { ToscaTopology } from "../api/toscope.d.ts";
import { TAG } from "./element.ts";

/** MkDocs; Sphinx; mdBook, Docusaurus and CommonMark. */
const MARKED = "pre.tosca,.highlight.tosca,.highlight-tosca,.language-tosca";
/** Line numbers and copy buttons. */
const NOT_TEXT = ".linenos,.buttons,.md-code__nav,button";
const OPTIONS = ["editable", "show-source"];

const shown = new Map<HTMLElement, { element: ToscaTopology; text: string }>();

export function watchFences(): void {
  let isScheduled = false;
  const schedule = () => {
    if (isScheduled) return;
    isScheduled = true;
    requestAnimationFrame(() => {
      isScheduled = false;
      // Docusaurus says when React has taken the page over. Until then, it must stay as it is.
      if (document.documentElement.dataset.hasHydrated !== "false") convert();
    });
  };
  const changes = { childList: true, subtree: true, characterData: true };
  new MutationObserver(schedule).observe(document, {
    ...changes,
    attributeFilter: ["data-has-hydrated"],
  });
  schedule();
}

function convert(): void {
  const fences = new Set<HTMLElement>();
  for (const marked of document.querySelectorAll<HTMLElement>(MARKED)) {
    const fence = marked.closest("pre") ?? marked;
    const isBlock = fence.matches("pre") || fence.querySelector("pre");
    if (isBlock && !fence.parentElement?.closest(`${MARKED},${TAG}`)) fences.add(fence);
  }
  for (const [fence, { element }] of shown) {
    if (fences.has(fence)) continue;
    element.remove();
    fence.style.removeProperty("display");
    shown.delete(fence);
  }
  for (const fence of fences) {
    const [known, text] = [shown.get(fence), textOf(fence).replace(/\n?$/, "\n")];
    const element = known?.element ?? elementFor(fence);
    if (text !== known?.text) element.value = text;
    shown.set(fence, { element, text });
  }
}

function elementFor(fence: HTMLElement): ToscaTopology {
  const element = document.createElement(TAG);
  for (const option of OPTIONS)
    element.toggleAttribute(
      option,
      !!fence.querySelector(`.${option}`) || fence.classList.contains(option),
    );
  fence.style.setProperty("display", "none", "important");
  fence.after(element);
  return element;
}

function textOf(node: Node): string {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  if (node.matches(NOT_TEXT)) return "";
  // Around the code there may be a title, and the white space of the markup.
  const children = node.closest("pre") ? [...node.childNodes] : [...node.children];
  const text = node.matches("br") ? "\n" : children.map(textOf).join("");
  return node.matches(".token-line") ? text.replace(/\n*$/, "\n") : text;
}
