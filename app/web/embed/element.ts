// `<tosca-topology>`. It shows a placeholder, and loads the viewer when it nears the viewport.

import type { ToscaTopology } from "../api/toscope.d.ts";
import { explainFailure, watchCsp } from "./csp.ts";
import { dedent } from "./dedent.ts";
import { Placeholder } from "./placeholder.ts";
import type { ElementRuntime, ElementShell, Settings } from "./runtime-interface.ts";

export const TAG = "tosca-topology";

/** False where there is no page, as on a server. */
export function defineElement(): boolean {
  if (typeof customElements === "undefined") return false;
  if (!customElements.get(TAG)) {
    watchCsp();
    customElements.define(TAG, elementClass());
  }
  return true;
}

function elementClass(): CustomElementConstructor {
  return class extends HTMLElement implements ToscaTopology {
    static observedAttributes = [
      "src",
      "compare",
      "view",
      "topology",
      "direction",
      "focus",
      "layers",
      "hide-problems",
      "theme",
      "select",
      "show-source",
      "editable",
      "editor",
    ];

    readonly #root = this.attachShadow({ mode: "open" });
    readonly #placeholder = new Placeholder(this.#root);
    readonly #visibility = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.#activate(),
      { rootMargin: "300px" },
    );
    readonly #activate = (): void => {
      this.#isActive = true;
      this.#stopWaiting();
      this.#schedule();
    };
    #inline = "";
    /** What was set, fetched or typed. Without it, the text is the inline one. */
    #text: string | undefined;
    #isNew = true;
    #isActive = false;
    #isScheduled = false;
    #runtime: Promise<ElementRuntime> | undefined;

    constructor() {
      super();
      const changes = { childList: true, characterData: true, subtree: true };
      new MutationObserver(() => this.#readInline()).observe(this, changes);
    }

    get value(): string {
      return this.#text ?? (this.#src ? "" : this.#inline);
    }

    set value(value: string) {
      const text = String(value ?? "");
      if (text !== this.#text) this.#replace(text);
    }

    get topology(): string | null {
      return this.getAttribute("topology");
    }

    set topology(name: string | null) {
      if (name) this.setAttribute("topology", name);
      else this.removeAttribute("topology");
    }

    connectedCallback(): void {
      this.#readInline();
      // A value that was set before this class was defined hides its accessors.
      for (const name of ["value", "topology"].filter((it) => Object.hasOwn(this, it))) {
        const early: unknown = Reflect.get(this, name);
        Reflect.deleteProperty(this, name);
        Reflect.set(this, name, early);
      }
      this.#schedule();
      if (this.#isActive) return;
      this.#visibility.observe(this);
      addEventListener("beforeprint", this.#activate);
    }

    disconnectedCallback(): void {
      this.#stopWaiting();
      // An element that is only being moved keeps its picture.
      setTimeout(async () => {
        const runtime = await this.#runtime?.catch(() => {});
        if (this.isConnected) return;
        this.#isActive = false;
        runtime?.suspend();
        this.#placeholder.show(this.value, this.#src);
      });
    }

    attributeChangedCallback(name: string, old: string | null, value: string | null): void {
      if (name === "src" && old !== value) this.#replace(undefined);
      else this.#schedule();
    }

    get #src(): string | null {
      return this.getAttribute("src") || null;
    }

    #readInline(): void {
      const inline = dedent((this.querySelector("script") ?? this).textContent ?? "");
      if (inline === this.#inline) return;
      const isFirst = this.#inline === "";
      this.#inline = inline;
      if (!this.#src && !(isFirst && this.#text)) this.#replace(undefined);
    }

    #replace(text: string | undefined): void {
      this.#text = text;
      this.#isNew = true;
      this.#schedule();
    }

    #stopWaiting(): void {
      this.#visibility.disconnect();
      removeEventListener("beforeprint", this.#activate);
    }

    /** Changes that are made together take effect together. */
    #schedule(): void {
      if (this.#isScheduled) return;
      this.#isScheduled = true;
      queueMicrotask(() => {
        this.#isScheduled = false;
        if (this.#isNew) this.#placeholder.update(this.value, this.#src);
        if (this.#isActive) this.#update().catch((error) => this.#fail(error));
      });
    }

    async #update(): Promise<void> {
      this.#runtime ??= import("./runtime.ts").then(
        ({ start }) => start(this.#shell()),
        (error) => {
          this.#runtime = undefined;
          throw new Error(`Its code could not be loaded: ${error}`, { cause: [import.meta.url] });
        },
      );
      const runtime = await this.#runtime;
      if (!this.#isActive) return;
      const content = { src: this.#src, text: this.#src ? this.#text : this.value };
      const isNew = this.#isNew;
      this.#isNew = false;
      runtime.update(this.#settings(), isNew ? content : undefined);
    }

    #settings(): Settings {
      const readOnly = this.hasAttribute("show-source") ? "shown" : "hidden";
      return {
        src: this.#src,
        compare: this.getAttribute("compare") || null,
        view: this.getAttribute("view") || null,
        topology: this.topology || null,
        direction: this.getAttribute("direction")?.toLowerCase() || null,
        focus: this.getAttribute("focus") || null,
        layers: this.getAttribute("layers")?.toLowerCase() || null,
        hidesProblems: this.hasAttribute("hide-problems"),
        theme: this.getAttribute("theme")?.toLowerCase() || null,
        select: this.getAttribute("select") || null,
        editor: this.getAttribute("editor"),
        source: this.hasAttribute("editable") ? "editable" : readOnly,
      };
    }

    #shell(): ElementShell {
      return {
        root: this.#root,
        noteText: (text) => {
          if (!this.#isNew) this.#text = text;
        },
        emit: (type, detail) =>
          this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true })),
        reveal: () => this.#placeholder.hide(),
        fail: (error) => this.#fail(error),
      };
    }

    async #fail(error: unknown): Promise<void> {
      const cause = await explainFailure(error);
      if (!this.#root.querySelector(".toscope"))
        this.#placeholder.show(this.value, this.#src, cause);
    }
  };
}
