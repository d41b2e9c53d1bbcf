//! The WebAssembly of the page. `app/web/page.ts` loads it.

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn start(
    root: web_sys::HtmlElement,
    host: toscope_app::page::Host,
    on_panic: js_sys::Function,
) {
    toscope_app::page::report_panics(on_panic);
    toscope_app::page::mount(root, host);
}

fn main() {}
