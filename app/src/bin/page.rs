//! The WebAssembly of the page. `app/web/page.ts` loads it.

/// `on_panic` is given the message of a panic, after which nothing here may be called again.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn start(
    root: web_sys::HtmlElement,
    host: toscope_app::page::Host,
    on_panic: js_sys::Function,
) {
    thread_local! {
        static ON_PANIC: std::cell::OnceCell<js_sys::Function> = const { std::cell::OnceCell::new() };
    }
    ON_PANIC.with(|cell| _ = cell.set(on_panic));
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        let message = panic.to_string().into();
        ON_PANIC.with(|cell| _ = cell.get().map(|tell| tell.call1(&Default::default(), &message)));
    }));
    toscope_app::page::mount(root, host);
}

fn main() {}
