// Keeps the user's names from reordering the page: each bidi control that is about to be drawn
// becomes a visible mark. No style can switch such a character off, and names reach the page in
// many places, so it is done once, where they all arrive. Data, values and hooks keep the real
// name.

/** `is_bidi_control` of the core has the same. */
export const BIDI_CONTROLS = /[\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f]/g;

/**
 * The editor marks them itself, the text of some controls is their value, and prose may need them
 * and is a paragraph of its own.
 */
const EXEMPT = ".cm-content, textarea, option:not([value]), p.description";

/** The observer goes with `root`. It is told of a change before the browser draws it. */
export function markBidiControls(root: Element): void {
  const observer = new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) {
      if (type === "childList") addedNodes.forEach(markAll);
      else mark(target);
    }
  });
  observer.observe(root, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["title", "placeholder"],
  });
}

function markAll(top: Node): void {
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  for (let node: Node | null = top; node; node = walker.nextNode()) mark(node);
}

function mark(node: Node): void {
  if (node instanceof Text) {
    const marked = node.data.replace(BIDI_CONTROLS, "\ufffd");
    if (marked !== node.data && !node.parentElement?.closest(EXEMPT)) node.data = marked;
  } else if (node instanceof HTMLElement) {
    for (const name of ["title", "placeholder"]) {
      const text = node.getAttribute(name) ?? "";
      if (text.search(BIDI_CONTROLS) >= 0)
        node.setAttribute(name, text.replace(BIDI_CONTROLS, "\ufffd"));
    }
  }
}
