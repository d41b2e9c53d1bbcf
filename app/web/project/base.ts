// Puts a project in the form in which a worker takes the old side of a comparison.

import type { ProjectData } from "../files/data.ts";
import type { Base } from "../generated/messages.ts";
import { fileStates } from "./integrity.ts";
import { Updates } from "./updates.ts";

export function baseOf(title: string, data: ProjectData): Base {
  const states = fileStates(data, { changed: [], removed: [], isNone: true });
  const files = new Updates().take(data.files, data.archive !== undefined, states);
  return { title, files, entry: data.entry };
}
