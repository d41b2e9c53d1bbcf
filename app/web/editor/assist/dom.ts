// Builds the elements of cards and lists. Text from a file only ever becomes text.

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** An element that holds `text`, with what stands in backticks as code. */
export function withCodeSpans<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  text: string,
): HTMLElementTagNameMap[Tag] {
  const parts = text
    .split("`")
    .map((part, n) => part && element(n % 2 ? "code" : "span", "", part));
  return element(tag, className, ...parts.filter(Boolean));
}

/** Moves the focus among `items` as the arrow keys, Home and End say. Gives the one that has it. */
export function moveFocus(items: HTMLElement[], event: KeyboardEvent): HTMLElement | undefined {
  const now = items.indexOf(event.target as HTMLElement);
  const moves: Record<string, number> = { ArrowDown: now + 1, ArrowUp: now - 1, Home: 0, End: -1 };
  const index = moves[event.key];
  if (index === undefined) return undefined;
  event.preventDefault();
  const next = items.at(index % items.length);
  next?.focus();
  return next;
}
