// Gives an element the theme of its page, however that page switches: light text means dark.

export class Theme {
  readonly #box: HTMLElement;
  /** It inherits the page's colour, and has a transition that tells of each change. */
  readonly #probe = Object.assign(document.createElement("span"), { className: "theme-probe" });
  /**
   * No transition runs while an element is not displayed, but its size changes when it is again.
   */
  readonly #size = new ResizeObserver(() => this.#follow());
  #chosen: string | null = null;

  constructor(root: ShadowRoot, box: HTMLElement) {
    this.#box = box;
    root.append(this.#probe);
    this.#probe.addEventListener("transitionend", () => this.#follow());
    this.#size.observe(this.#probe);
  }

  /** Anything but `light` and `dark` follows the page. */
  choose(theme: string | null): void {
    this.#chosen = theme === "light" || theme === "dark" ? theme : null;
    this.#follow();
  }

  dispose(): void {
    this.#size.disconnect();
    this.#probe.remove();
  }

  #follow(): void {
    this.#box.dataset.theme = this.#chosen ?? (this.#lightnessOfText() > 55 ? "dark" : "light");
  }

  /** From 0 to 100, in whichever space the page gives its colours. */
  #lightnessOfText(): number {
    const computed = getComputedStyle(this.#probe);
    this.#probe.style.outlineColor = `lch(from ${computed.color} l 0 0)`;
    return Number(computed.outlineColor.match(/[\d.]+/)?.[0]);
  }
}
