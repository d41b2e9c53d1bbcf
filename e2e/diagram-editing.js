// What the tests of editing on the diagram share: its parts, and drags between them.

import { expect } from "./app.js";

export class Builder {
  constructor(app) {
    this.app = app;
    this.page = app.page;
    this.pad = this.page.getByRole("toolbar", { name: "Edit the selection" });
    this.picker = this.page.locator(".picker");
    this.search = this.picker.getByRole("combobox");
    this.guide = this.page.locator(".drag-preview");
    this.dialog = this.page.getByRole("dialog");
  }

  option(title) {
    return this.picker
      .getByRole("option")
      .filter({ has: this.page.locator(`strong:text-is("${title}")`) });
  }

  padButton(name) {
    return this.pad.getByRole("button", { name, exact: true });
  }

  tile(node) {
    return this.app.node(node).locator(".dg-tile");
  }

  /** The names of the nodes that are lit as legal targets. */
  lit() {
    return this.page
      .locator("[data-node].is-lit")
      .evaluateAll((nodes) => nodes.map((node) => node.dataset.node).sort());
  }

  /** Presses on `from` and moves onto `to`, each once it has come to rest. The button stays down. */
  async pull(from, to) {
    await from.hover();
    await this.page.mouse.down();
    await this.over(to);
  }

  async over(to) {
    await this.page.evaluate(() =>
      Promise.allSettled(
        document
          .getAnimations()
          .filter((it) => it.effect.getTiming().iterations === 1)
          .map((it) => it.finished),
      ),
    );
    const box = await to.boundingBox();
    await this.page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 4 });
  }

  async drag(from, to) {
    await this.pull(from, to);
    await this.page.mouse.up();
  }

  /** Waits until an edit has ended with the keyboard's focus on `node`. */
  async arrived(node) {
    await expect(this.app.node(node)).toBeFocused();
    await this.app.settled();
  }
}
