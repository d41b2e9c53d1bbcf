//! The WebAssembly of the npm package's functions. `app/web/package/functions.ts` loads it.

#[cfg(target_arch = "wasm32")]
mod exports {
    use js_sys::Function;
    use toscope_app::{on_demand, package};
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    pub struct Job(package::Job);

    #[wasm_bindgen]
    impl Job {
        #[wasm_bindgen(constructor)]
        pub fn start(
            name: String,
            content: Vec<u8>,
            is_compared: bool,
            #[wasm_bindgen(unchecked_param_type = "import('./on-demand/parts.ts').Ask")]
            ask: Function,
        ) -> Self {
            console_error_panic_hook::set_once();
            on_demand::connect(ask);
            Self(package::Job::new(name, content, is_compared))
        }

        #[wasm_bindgen(js_name = addFile)]
        pub fn add_file(&mut self, path: &str, content: Vec<u8>) {
            self.0.add_file(path, content);
        }

        #[wasm_bindgen(js_name = giveInput)]
        pub fn give_input(&mut self, name: &str, json: String) {
            self.0.give_input(name, json);
        }

        pub fn outdate(&mut self) {
            self.0.outdate();
        }

        pub fn missing(&mut self) -> Vec<String> {
            self.0.missing()
        }

        pub fn validate(&mut self) -> String {
            self.0.validate().to_string()
        }

        pub fn graph(&mut self, topology: Option<String>) -> Result<String, JsError> {
            let graph = self.0.graph(topology.as_deref());
            graph.map(|it| it.to_string()).map_err(|it| JsError::new(&it))
        }

        pub fn document(&mut self, is_markdown: bool) -> String {
            self.0.document(is_markdown)
        }

        pub fn diff(&mut self, after: &mut Job, format: &str) -> String {
            self.0.diff(&mut after.0, format)
        }

        pub fn render(
            &mut self,
            topology: Option<String>,
            view: Option<String>,
            is_flat: bool,
            is_dark: bool,
        ) -> Result<String, JsError> {
            self.0
                .render(topology.as_deref(), view.as_deref(), is_flat, is_dark)
                .map_err(|it| JsError::new(&it))
        }
    }
}

fn main() {}
