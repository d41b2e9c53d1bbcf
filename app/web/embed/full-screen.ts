// Lets an element fill the screen, or the window where a page may not have the screen.

const FULL = "is-full-screen";

export function fullScreenToggle(box: HTMLElement): () => void {
  const follow = () => {
    const isFull = box.matches(":fullscreen, :popover-open");
    box.classList.toggle(FULL, isFull);
    box.querySelector(".full-screen")?.setAttribute("aria-pressed", String(isFull));
    if (!isFull) box.popover = null;
  };
  box.addEventListener("fullscreenchange", follow);
  box.addEventListener("toggle", follow);
  const fillWindow = () => {
    box.popover = "auto";
    box.showPopover();
  };
  return () => {
    if (box.popover) box.hidePopover();
    else if (box.matches(":fullscreen")) void document.exitFullscreen();
    else if (document.fullscreenEnabled) box.requestFullscreen().catch(fillWindow);
    else fillWindow();
  };
}
