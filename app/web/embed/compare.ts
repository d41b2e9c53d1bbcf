// Loads what the attribute `compare` asks for: the old side, and a worker that can compare.

import type { Base } from "../generated/messages.ts";
import { errorMessage } from "../platform/message-format.ts";
import { baseOf } from "../project/base.ts";
import { isLink } from "../sharing/link.ts";
import { openContent } from "./content.ts";
import type { ViewerModule } from "./viewer-module.ts";

/** With a `failure`, the element shows the new side alone, and says why. */
export type Compared =
  | { base: Base; openChannel: ViewerModule["openChannel"]; failure?: undefined }
  | { base?: undefined; openChannel?: undefined; failure: string };

export async function loadCompared(src: string, loading: Promise<ViewerModule>): Promise<Compared> {
  try {
    const [{ title, data }, openChannel] = await Promise.all([
      openContent({ src, text: undefined }, undefined, loading, () => {}),
      loading.then((it) => it.loadComparer()),
    ]);
    const isNamed = !isLink(src.replace(/^[^#]*/, "")) && src.length <= 40 && !src.includes("@");
    return { base: baseOf(isNamed ? src : title, data), openChannel };
  } catch (error) {
    return { failure: `No changes are shown, since \`compare\` failed. ${errorMessage(error)}` };
  }
}
