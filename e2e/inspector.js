// The gestures of the inspector's menus and questions.

import { expect } from "./app.js";

export const fieldIn = (place, name) => place.locator(`[data-field="${name}"]`).first();

/** The input that holds a field's own value. */
export const first = (field) => field.locator(".control").first();

export async function act(app, name, item) {
  await app.settled();
  await app.inspector.getByRole("button", { name: `Actions for ${name}`, exact: true }).click();
  await app.inspector.getByRole("menuitem", { name: item, exact: true }).click();
}

/** Types into the question that is open, which must have the focus. */
export async function reply(app, text, role = "textbox") {
  await expect(app.inspector.locator(".inline-prompt").getByRole(role)).toBeFocused();
  await app.page.keyboard.type(`${text}\n`);
}

export async function pick(app, search) {
  await reply(app, search, "combobox");
  await expect(app.inspector.locator(".inline-prompt")).toHaveCount(0);
}
