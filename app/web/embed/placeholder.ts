// What an element shows until its picture is there, or when it cannot be: the source.

// What is inside takes its width from the element. Where the element takes its own from what is
// inside, as in a flex row, the empty grid asks for one, and gives way on a narrow screen.
const STYLES = `
:host{display:block;position:relative;margin-block:1em}
:host::before{content:"";display:grid;grid-template-columns:minmax(160px,720px)}
:host([hidden]),[hidden]{display:none!important}
.placeholder{all:initial;visibility:inherit;color:inherit;display:flex;flex-direction:column;gap:8px;
contain:inline-size;box-sizing:border-box;height:100%;min-height:120px;padding:12px 16px;border:1px solid #8886;
border-radius:var(--toscope-radius,8px);font:13px/20px system-ui,sans-serif;overflow-wrap:anywhere}
.placeholder>*{margin:0;color:inherit}
.placeholder p{padding-left:12px;border-left:3px solid #e5484d}
.placeholder strong{display:block}
.placeholder :is(pre,code){font:12px/20px ui-monospace,Menlo,Consolas,monospace}
.placeholder pre{min-height:0;max-height:360px;overflow:auto}
@media print{.placeholder pre{max-height:none;white-space:pre-wrap}}`;

let sheet: CSSStyleSheet | undefined;

export class Placeholder {
  readonly #box = create("div");

  constructor(root: ShadowRoot) {
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(STYLES);
    }
    root.adoptedStyleSheets = [sheet];
    this.#box.className = "placeholder";
    root.append(this.#box);
  }

  /** `failure` has names in backticks. */
  show(text: string, src: string | null, failure?: string): void {
    this.#box.hidden = false;
    this.#box.replaceChildren();
    if (failure) {
      const parts = failure.split("`").map((part, at) => (at % 2 ? create("code", part) : part));
      const alert = create("p", create("strong", "The topology cannot be shown"), ...parts);
      this.#box.append(Object.assign(alert, { role: "alert" }));
    }
    if (text) this.#box.append(Object.assign(create("pre", text), { tabIndex: 0 }));
    else if (src) {
      const link = create("a", src.replace(/#.*/s, "") || "TOSCA template");
      link.href = src;
      if (!link.protocol.startsWith("http")) link.removeAttribute("href");
      this.#box.append(link);
    }
  }

  /** Follows a new text, unless it is hidden. */
  update(text: string, src: string | null): void {
    if (!this.#box.hidden) this.show(text, src);
  }

  hide(): void {
    this.#box.hidden = true;
    this.#box.replaceChildren();
  }
}

function create<T extends keyof HTMLElementTagNameMap>(
  tag: T,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[T] {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}
