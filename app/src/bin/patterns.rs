//! The engine for regular expressions, as WebAssembly of its own. `app/web/on-demand/` loads it on demand.

#[cfg(target_arch = "wasm32")]
mod exports {
    use toscope_app::on_demand;
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    pub fn answer(question: &[u8]) -> Vec<u8> {
        on_demand::serve(toscope_engines::answer_pattern, question)
    }
}

fn main() {}
