// The editor, for the elements that are editable.

import { YamlEditor } from "../editor/index.ts";
import type { CreateDisplay } from "./host.ts";

export const createEditor: CreateDisplay = (...parts) => new YamlEditor(...parts);
