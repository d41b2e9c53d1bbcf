// What scripts/bundling/ supply: wasm-bindgen's output for app/src/bin, and file names.

/** The worker's script, named after its content. */
declare const WORKER_FILE: string;
/** The files of the element and of the npm package, from the script that names them. */
declare const VIEWER_WASM: string;
declare const VIEWER_WORKER: string;
declare const PACKAGE_WASM: string;
/** Whether the app lies beside embed.js, as it does in the site and not in the npm package. */
declare const HAS_EDITOR: boolean;

declare module "toscope:page.js" {
  export default function init(options: { module_or_path: URL }): Promise<unknown>;
  export function start(
    root: HTMLElement,
    host: import("./host/host.ts").Host,
    onPanic: (message: string) => void,
  ): void;
}

declare module "toscope:worker.js" {
  export default function init(options: { module_or_path: URL }): Promise<unknown>;
  export class RequestHandler {
    renew(update: import("./generated/messages.ts").ProjectUpdate): Uint8Array<ArrayBuffer>;
    handle(request: Uint8Array): Uint8Array<ArrayBuffer>;
  }
}

declare module "toscope:viewer.js" {
  type ViewerHost = import("./embed/host.ts").ViewerHost;
  export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function reportPanics(listener: (message: string) => void): void;
  export function findMissing(
    host: Pick<ViewerHost, "openChannel">,
    files: { name: string; text: string }[],
    entry: string,
    then: (paths: string[]) => void,
  ): void;
  export class Viewer {
    constructor(root: HTMLElement, host: ViewerHost);
    /** Throws for a name that is no view's. */
    showView(name: string | undefined): void;
    select(node: string | undefined): void;
    /** Shows a notice, or takes it back. */
    warn(message: string | undefined): void;
    linkToEditor(address: string | undefined): void;
    print(isPrinting: boolean): void;
    free(): void;
  }
  export class RequestHandler {
    handle(request: Uint8Array): Uint8Array<ArrayBuffer>;
    free(): void;
  }
}

declare module "toscope:package.js" {
  export default function init(options: { module_or_path: BufferSource }): Promise<unknown>;
  export class Job {
    constructor(name: string, content: Uint8Array);
    addFile(path: string, content: Uint8Array): void;
    giveInput(name: string, json: string): void;
    missing(): string[];
    validate(): string;
    graph(): string;
    render(view: string | undefined, isFlat: boolean, isDark: boolean): string;
    free(): void;
  }
}

declare module "toscope:viewer.css" {
  const text: string;
  export default text;
}

declare module "*.wasm" {
  const relativeUrl: string;
  export default relativeUrl;
}

declare module "*.yaml" {
  const text: string;
  export default text;
}
