// All that the editor does beyond editing: it completes, explains, finds, renames, fixes and folds.

import type { Extension } from "@codemirror/state";
import { type Assistant, assistant } from "./assistant.ts";
import { completion } from "./completion.ts";
import { definition } from "./definition.ts";
import { folding } from "./folding.ts";
import { hover } from "./hover.ts";
import { indentation } from "./indentation.ts";
import { popup } from "./popup.ts";
import { fixes } from "./quick-fixes.ts";
import { references } from "./references.ts";
import { rename } from "./rename.ts";
import { searchPanel } from "./search.ts";

export { Assistant } from "./assistant.ts";

export function assist(source: Assistant): Extension {
  return [
    assistant.of(source),
    completion,
    hover,
    definition,
    references(),
    popup,
    rename,
    fixes,
    folding,
    searchPanel,
    indentation,
  ];
}
