// Gets CodeMirror's styles past the Content-Security-Policy, which refuses its `<style>` element.
//
// The rules go in through the CSSOM instead, at the start of the page's stylesheet, so that the
// page's own rules still win a tie. An adopted sheet would come last. In a shadow root CodeMirror
// adopts a sheet by itself, ahead of the others.

import { StyleModule } from "style-mod";

export function mountEditorStylesIn(sheet: CSSStyleSheet): void {
  const mountInShadowRoot = StyleModule.mount;
  let mounted: StyleModule[] = [];
  sheet.insertRule("@media all {}", 0);

  StyleModule.mount = (root, modules, options) => {
    if (!(root instanceof Document)) return mountInShadowRoot(root, modules, options);
    const wanted = [modules].flat();
    if (wanted.every((module) => mounted.includes(module))) return;
    mounted = [...mounted.filter((module) => !wanted.includes(module)), ...wanted];
    // Inside one outer rule, a selector meant for another browser is skipped and does not throw.
    sheet.deleteRule(0);
    sheet.insertRule(`@media all { ${mounted.map((module) => module.getRules()).join("\n")} }`, 0);
  };
}
