// Makes a double click, or a held Enter, act once.
//
// The first click may remove a row or close a menu, and the second would then reach whatever has
// taken its place.

const CONTROLS = "button, a, summary, input:is([type=checkbox], [type=radio]), [role=option]";
/** Those that people press in quick succession on purpose. */
const REPEATING = [
  "[data-repeats]",
  "[aria-pressed]",
  "[aria-expanded]:not([aria-haspopup])",
  "summary",
  "input",
  ".cm-panel button",
].join();

export function ignoreRepeatedClicks(root: HTMLElement): void {
  const controlOf = ({ target }: Event) => (target as Element).closest(CONTROLS);
  const ignore = (event: Event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  let first: Element | null = null;
  const click = (event: MouseEvent) => {
    const control = controlOf(event);
    if (event.detail <= 1) first = control;
    else if (control && !(control === first && control.matches(REPEATING))) ignore(event);
  };
  const keyDown = (event: KeyboardEvent) => {
    const isHeld = event.repeat && event.key === "Enter";
    if (isHeld && controlOf(event)?.matches(REPEATING) === false) ignore(event);
  };
  root.addEventListener("click", click, { capture: true });
  root.addEventListener("keydown", keyDown, { capture: true });
}
