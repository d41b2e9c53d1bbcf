//! The engine for regular expressions, as WebAssembly of its own. `app/web/engines/` loads it on demand.

#[cfg(target_arch = "wasm32")]
mod exports {
    use toscope_app::engines;
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    pub fn answer(question: &[u8]) -> Vec<u8> {
        engines::serve(toscope_engines::answer_pattern, question)
    }
}

fn main() {}
