// The HTML of a webview, which loads only the extension's own files.

import * as vscode from "vscode";

interface Page {
  /** Of its script and its stylesheet in `out/`. */
  name: "diagram" | "package";
  /** The file that it shows, which it may read. */
  file?: vscode.Uri;
  /** The user may have an import fetched. */
  mayFetch?: boolean;
}

export function showPage(webview: vscode.Webview, out: vscode.Uri, page: Page): void {
  const folders = page.file ? [out, vscode.Uri.joinPath(page.file, "..")] : [out];
  webview.options = { enableScripts: true, localResourceRoots: folders };
  // A URI's own encoding leaves no character that HTML would read.
  const address = (uri: vscode.Uri) => `${webview.asWebviewUri(uri)}`;
  const own = (ending: string) => address(vscode.Uri.joinPath(out, page.name + ending));
  const nonce = crypto.getRandomValues(new Uint32Array(4)).join("");
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    `style-src ${webview.cspSource}`,
    "img-src data: blob:",
    `connect-src ${webview.cspSource} blob:${page.mayFetch ? " https:" : ""}`,
  ];
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
    <link rel="stylesheet" href="${own(".css")}">
    <script type="module" nonce="${nonce}" src="${own(".js")}"></script>
  </head>
  <body>
    <div id="app" data-file="${page.file ? address(page.file) : ""}"></div>
  </body>
</html>`;
}
