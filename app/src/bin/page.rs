//! The WebAssembly of the page. `app/web/page.ts` loads it.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::*;

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen]
pub fn start(
    root: web_sys::HtmlElement,
    #[wasm_bindgen(unchecked_param_type = "import('./host/host.ts').Host")]
    host: toscope_app::page::Host,
    #[wasm_bindgen(unchecked_param_type = "(message: string) => void")] on_panic: js_sys::Function,
) {
    toscope_app::page::report_panics(on_panic);
    toscope_app::page::mount(root, host);
}

/// For `editors/vscode/src/webview/mount.ts`.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen(js_name = startDiagram)]
pub fn start_diagram(
    root: web_sys::HtmlElement,
    #[wasm_bindgen(unchecked_param_type = "import('./host/host.ts').DiagramHost")]
    host: toscope_app::page::Host,
    #[wasm_bindgen(unchecked_param_type = "(message: string) => void")] on_panic: js_sys::Function,
) {
    toscope_app::page::report_panics(on_panic);
    toscope_app::page::mount_diagram(root, host);
}

fn main() {}
