// Keeps an element's keys from the page's shortcuts, and says why the wheel does not zoom.

const HINT_MS = 1200;

export function isolateEvents(box: HTMLElement): void {
  // Documentation themes turn pages on the arrow keys, and search on a letter.
  for (const type of ["keydown", "keypress", "keyup"] as const) {
    box.addEventListener(type, (event) => {
      const isTyped = (event.target as Element).closest(".cm-editor");
      if (event.defaultPrevented || isTyped) event.stopPropagation();
    });
  }
  let timer: number | undefined;
  const hint = ({ target, defaultPrevented }: WheelEvent) => {
    if (defaultPrevented || !(target as Element).closest(".canvas")) return;
    box.classList.add("is-hinting");
    clearTimeout(timer);
    timer = setTimeout(() => box.classList.remove("is-hinting"), HINT_MS);
  };
  box.addEventListener("wheel", hint, { passive: true });
}
